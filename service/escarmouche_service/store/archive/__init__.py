"""Finished games, compressed in place: the stream keeps its key, and its readers see the same entries."""

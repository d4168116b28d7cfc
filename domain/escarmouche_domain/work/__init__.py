"""Counting work, and the bounds on it."""

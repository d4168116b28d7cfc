"""Patrol cards, sentinels and hostiles."""

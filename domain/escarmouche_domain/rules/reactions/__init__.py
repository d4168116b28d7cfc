"""Indirect orders: when they are offered, and how they resolve."""

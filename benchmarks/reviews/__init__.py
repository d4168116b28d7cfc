"""Checks that a review means what it says. Run `python -m benchmarks.reviews`."""

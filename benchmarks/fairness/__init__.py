"""What one client can do to another. Run `python -m benchmarks.fairness`."""

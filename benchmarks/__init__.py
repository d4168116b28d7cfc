"""Escarmouche measured beside its peers, on loopback: `python -m benchmarks`."""

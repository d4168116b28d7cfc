"""The private Redis-protocol server that runs when the operator names none."""

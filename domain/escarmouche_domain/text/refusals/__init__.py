"""The sentence of each refusal."""

"""Cards, activations, scoring and the end of the game."""

"""All that reads a game. What leaves here holds only what the caller may see."""

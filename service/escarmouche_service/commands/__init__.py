"""All that appends to a game, or opens one."""

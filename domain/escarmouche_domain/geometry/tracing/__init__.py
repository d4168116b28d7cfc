"""Following a given path over the terrain."""

"""From the pieces as they were drawn to the terrain that is exposed, however it was cut or ordered."""

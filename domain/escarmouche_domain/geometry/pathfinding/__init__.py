"""Finding a way across the table. docs/geometry.md shows how these modules fit together."""

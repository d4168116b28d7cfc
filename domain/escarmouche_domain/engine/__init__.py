"""What the rules are written with: the table that they read, the referee that records, chance and the fold."""

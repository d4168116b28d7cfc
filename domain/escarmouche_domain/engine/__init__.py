"""What the rules are written with: the table to read, the referee that records, chance and the fold."""

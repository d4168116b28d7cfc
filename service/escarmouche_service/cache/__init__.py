"""This worker's copies of games and packs, folded from the store."""

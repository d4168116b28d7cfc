"""Rule packs: every number and all the content of the game, as data."""

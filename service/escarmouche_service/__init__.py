"""Running games: the Redis store, command handling, the live feed and deadlines."""

"""Games in Redis. docs/storage.md describes the keys and the entries, which are a stored format."""

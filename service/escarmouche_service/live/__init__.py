"""The live feed: what watchers get, and when."""

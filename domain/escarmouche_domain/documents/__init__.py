"""Reading the TOML and JSON that people write, and saying where their mistakes are."""

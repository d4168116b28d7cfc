"""Setting up: bands, the table, the mission and deployment."""

"""Setting a table: generating its terrain, and placing figures and objectives on it."""

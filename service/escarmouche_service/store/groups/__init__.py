"""What is stored of a group: its record, its notices and the listing of its games."""

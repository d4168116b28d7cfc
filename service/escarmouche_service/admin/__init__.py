"""What an operator does to the store. All of it is safe while the service runs."""

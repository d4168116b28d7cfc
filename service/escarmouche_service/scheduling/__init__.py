"""What the service does by itself: clocks and bots."""

"""Where a figure may go, and what the ground and heights do to it."""

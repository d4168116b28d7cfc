"""What happens beside play: undo, resigning and the host's powers."""

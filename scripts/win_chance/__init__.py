"""Learns the win chance from games between bots, and measures it: `python -m scripts.win_chance`."""

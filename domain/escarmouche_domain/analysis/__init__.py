"""Who is winning and why: standings, win chances, the best plans, hints and reviews."""

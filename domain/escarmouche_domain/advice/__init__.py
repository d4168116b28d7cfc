"""What a front end or a bot needs to choose well: options, previews and odds, from a view alone."""

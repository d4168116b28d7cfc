"""What the commands are given: games, files and stores."""

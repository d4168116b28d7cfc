"""From the file that a designer wrote to a pack that can be played."""

"""Bounds on what arrives. Those on files stand beside their readers, and those on fields in their types."""

MAX_HEAD_BYTES = 32 * 1024
MAX_BODY_BYTES = 1024 * 1024
MAX_COMMAND_BYTES = 64 * 1024
"""For a command or a preview, and for any frame on the socket."""
MAX_BODY_SECONDS = 120
MAX_ARRIVING_BYTES = 256 * 1024 * 1024
"""For all the bodies that one worker is still receiving."""
MAX_NESTING = 32
MAX_EVENTS_PER_PAGE = 5000
MAX_UPDATES_PER_PAGE = 1000
MAX_GAMES_PER_PAGE = 100

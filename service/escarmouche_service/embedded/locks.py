"""File locks, which the system releases however their holder ends."""

import time
from pathlib import Path
from typing import BinaryIO


def lock(path: Path, *, patience: float = 0) -> BinaryIO:
    """Held until every copy of the file is closed. Raises `BlockingIOError` when patience runs out."""
    import fcntl  # Windows has none, and can still use the service with a Redis of its own.

    file = path.open("ab")
    deadline = time.monotonic() + patience
    while True:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return file
        except BlockingIOError:
            if time.monotonic() >= deadline:
                file.close()
                raise
            time.sleep(0.02)

"""Which server a program is, and which one wrote a data folder.

Valkey 9 and Redis 7.4 or later each write snapshots that the other cannot read.
"""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

# The last snapshot version that the two have in common.
_SHARED_SNAPSHOT = 11

_BASE_FILE = re.compile(r"^file (\S+) .*\btype b\b", re.MULTILINE)
_SNAPSHOT = re.compile(rb"(?:REDIS|VALKEY)(\d{3,4}).*?(redis|valkey)-ver.(\d+)\.(\d+)", re.DOTALL)


class Build(NamedTuple):
    product: str
    version: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.product} {self.version[0]}.{self.version[1]}"

    def succeeds(self, other: "Build") -> bool:
        """Whether it is the same server or a later one, and so reads all that the other wrote."""
        return self.product == other.product and self.version >= other.version


class FolderWriter(NamedTuple):
    build: Build
    snapshot: int

    @property
    def is_portable(self) -> bool:
        return self.snapshot <= _SHARED_SNAPSHOT


def build_of(program: Path) -> Build | None:
    """None if it does not run, or is too old."""
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    version = re.search(r"\bv=(\d+)\.(\d+)", said)
    if not version or int(version[1]) < 7:
        return None
    # Valkey 7 calls itself "Server", and systems install Valkey under Redis's name too.
    return Build("Redis" if said.startswith("Redis") else "Valkey", (int(version[1]), int(version[2])))


def writer_of(folder: Path) -> FolderWriter | None:
    """From the snapshot that its append-only file starts with. None for a new or an unreadable folder."""
    files = folder / "appendonlydir"
    try:
        base = _BASE_FILE.search((files / "appendonly.aof.manifest").read_text(errors="replace"))
        if base is None:
            return None
        with (files / base[1]).open("rb") as file:
            header = _SNAPSHOT.match(file.read(256))
    except OSError:
        return None
    if header is None:
        return None
    return FolderWriter(Build(header[2].decode().title(), (int(header[3]), int(header[4]))), int(header[1]))

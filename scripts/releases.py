"""What has been released. The files in tests/frozen that belong to these are never written again."""

from typing import NamedTuple


class Release(NamedTuple):
    version: str
    format: int
    rules: int


RELEASES = (Release("1.0.0", format=1, rules=1),)

RELEASED_FORMATS = sorted({release.format for release in RELEASES})

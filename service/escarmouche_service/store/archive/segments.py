"""How an archive lies in its stream. This is a stored format.

The entries `0-1`, `0-2`… are chunks of compressed segments, in their field `z`. The last entry has the
game's last seq as its id, so every read of the game finds it and nothing else. It has the last commit id,
`a`, the list of segments, `s`, and the hold on the pack, `p`.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec

from escarmouche_service.errors import CorruptGame
from escarmouche_service.store.archive.compression import compress
from escarmouche_service.store.entries import StreamEntry, check_format, seq_of

# A read decompresses only the segments that it needs. Most games have one.
SEGMENT_EVENTS = 4096

# Redis rounds each block of a stream up to its allocator's next size, and gives the last 4 KiB at least. So
# chunks stop just short of 8 KiB, and the last leaves room for the last entry in those 4 KiB.
_CHUNK = 8100
_LAST_CHUNK = 3600


class Segment(NamedTuple):
    """The events `first` to `last`, in `chunks` entries from `0-chunk` on."""

    first: int
    last: int
    chunk: int
    chunks: int
    digest: str


class Contents(NamedTuple):
    """What an archive's last entry says."""

    last: int
    commit: bytes
    segments: tuple[Segment, ...]
    hold: bytes


_decode_segments = msgspec.json.Decoder(tuple[Segment, ...]).decode


def is_archive(entries: Sequence[StreamEntry]) -> bool:
    return bool(entries) and b"a" in entries[0][1]


def contents_of(entry: StreamEntry) -> Contents:
    id, fields = entry
    try:
        check_format(fields)
        return Contents(seq_of(id), fields[b"a"], _decode_segments(fields[b"s"]), fields[b"p"])
    except (KeyError, ValueError, msgspec.DecodeError) as error:
        raise CorruptGame(1) from error


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def segmented(entries: Sequence[StreamEntry]) -> tuple[list[Segment], list[bytes]]:
    """The segments of a whole stream, and all their chunks."""
    segments: list[Segment] = []
    chunks: list[bytes] = []
    for start in range(0, len(entries), SEGMENT_EVENTS):
        part = entries[start : start + SEGMENT_EVENTS]
        data = compress(part, start + 1)
        body = data[:-_LAST_CHUNK]
        cut = [*(body[at : at + _CHUNK] for at in range(0, len(body), _CHUNK)), data[-_LAST_CHUNK:]]
        segments.append(Segment(start + 1, start + len(part), len(chunks) + 1, len(cut), digest_of(data)))
        chunks += cut
    return segments, chunks

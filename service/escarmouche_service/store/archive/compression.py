"""A run of stream entries as a few bytes, and back. This is a stored format.

The entries become lines of text. What would spoil the compressor's matches is first taken out of them: event
numbers become distances, and times and random ids go to columns of their own.
"""

import re
from collections.abc import Sequence

import msgspec

from escarmouche_service.store.entries import StreamEntry

_FIELDS = (b"v", b"h", b"e", b"c")
_NUMBER = re.compile(rb'("(?:seq|id|decision)":)(-?\d{1,9})(?=[,}])')
_TIME = re.compile(rb'"\d{4}-\d\d-\d\dT[\d:.]+Z"')
_HEX = re.compile(rb'"((?:[0-9a-f]{16}){1,2})"')

# JSON has no raw control characters, so these can stand for what was taken out.
_A_TIME, _THE_COMMIT = b"\x01", b"\x02"
_HEX_MARKS = {8: b"\x03", 16: b"\x04"}
_HEX_SIZES = {mark: size for size, mark in _HEX_MARKS.items()}
_COMMIT_ID = slice(len('{"id":"'), len('{"id":"') + 16)

_decode_parts = msgspec.msgpack.Decoder(tuple[bytes, bytes]).decode


class NotCompressible(Exception):
    """The entries would not come back byte for byte, so they are not what the service wrote."""


def compress(entries: Sequence[StreamEntry], first: int) -> bytes:
    import lzma  # Some builds of Python lack it, and can still do all but this.

    lines, commit = [], b""
    for seq, (_, fields) in enumerate(entries, first):
        version, header, event, end = (fields.get(name, b"") for name in _FIELDS)
        commit = header[_COMMIT_ID] or commit
        lines.append(
            b"\t".join((version, header, _mirrored(event, seq), _THE_COMMIT if end == commit else end))
        )
    text = b"\n".join(lines)
    times, text = _TIME.findall(text), _TIME.sub(_A_TIME, text)
    ids = bytes.fromhex(b"".join(_HEX.findall(text)).decode())
    text = _HEX.sub(lambda found: _HEX_MARKS[len(found[1]) // 2], text)
    # On games, these give 3% less than the default settings, in about the same time.
    search = {"dict_size": 1 << 20, "pb": 0, "mf": lzma.MF_HC4, "nice_len": 273, "depth": 24}
    packed = lzma.compress(text + b"\n" + b" ".join(times), filters=[{"id": lzma.FILTER_LZMA2, **search}])
    data = msgspec.msgpack.encode((packed, ids))
    try:
        if decompress(data, first) == list(entries):
            return data
    except (ValueError, StopIteration):
        pass
    raise NotCompressible


def decompress(data: bytes, first: int) -> list[StreamEntry]:
    import lzma

    packed, ids = _decode_parts(data)
    text, _, column = lzma.decompress(packed).rpartition(b"\n")
    times, position = iter(column.split()), 0

    def next_id(mark: re.Match[bytes]) -> bytes:
        nonlocal position
        start, position = position, position + _HEX_SIZES[mark[0]]
        return b'"%s"' % ids[start:position].hex().encode()

    text = re.sub(_A_TIME, lambda _: next(times), re.sub(b"[\x03\x04]", next_id, text))
    entries, commit = [], b""
    for seq, line in enumerate(text.split(b"\n"), first):
        version, header, event, end = line.split(b"\t")
        commit = header[_COMMIT_ID] or commit
        fields = {b"e": _mirrored(event, seq), b"v": version, b"h": header}
        fields[b"c"] = commit if end == _THE_COMMIT else end
        entries.append((b"%d-0" % seq, {name: value for name, value in fields.items() if value}))
    return entries


def _mirrored(event: bytes, seq: int) -> bytes:
    """Each event number as its distance from `seq`. Doing it twice gives the event back."""
    return _NUMBER.sub(lambda found: b"%s%d" % (found[1], seq - int(found[2])), event)

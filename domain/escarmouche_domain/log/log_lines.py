"""From bytes to commits: the file's encoding, its lines and their order."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import msgspec

from escarmouche_domain.documents.wording import complaint, worded
from escarmouche_domain.engine.commits import FORMAT, Commit
from escarmouche_domain.events import Event
from escarmouche_domain.log.format import (
    FORMAT_NAME,
    MAX_LOG_BYTES,
    CommitLine,
    End,
    LogError,
    LogHeader,
)
from escarmouche_domain.text.narration import printable
from escarmouche_domain.work.meter import charge

T = TypeVar("T")

LogLine = LogHeader | CommitLine | End | Event
Admission = Callable[[CommitLine, int, int], None]
"""Sees each commit line, its number and the events read so far, and may refuse to read on."""

_decode_line = msgspec.json.Decoder(LogLine).decode
_FILLED_LINE = re.compile(rb"\S[^\r\n]*")
_ESCAPE = re.compile(r"\\\\|\\u(?!00[0-9]|d[89a-f])([0-9a-f]{4})", re.IGNORECASE)
_LONGEST_CAUSE = 300


class LoggedCommit(NamedTuple):
    """A commit, the line that opens it, and the line of each of its events."""

    commit: Commit
    line: int
    event_lines: tuple[int, ...]


def as_saved_or_composed(data: bytes, read: Callable[[bytes], T]) -> T:
    """Some programs save "é" as "e" and an accent, which changes the hashes of the pack and of the entropy.

    The file is tried as it is first, since a player may have typed that form.
    """
    try:
        return read(data)
    except LogError as error:
        composed = None if error.too_large else _composed(data)
        if composed is None:
            raise
        try:
            return read(composed)
        except LogError as other:
            raise max(error, other, key=lambda each: each.line) from None


def _composed(data: bytes) -> bytes | None:
    """None if that would change nothing."""
    charge(len(data))
    try:
        text = _as_utf8(data).decode()
    except UnicodeDecodeError:
        return None
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else found[0], text)
    return None if unicodedata.is_normalized("NFC", text) else unicodedata.normalize("NFC", text).encode()


def entries(data: bytes, admit: Admission | None = None) -> Iterator[LoggedCommit]:
    lines = _filled_lines(_as_utf8(data))
    last, text = next(lines, (1, b""))
    _check_header(last, text)
    seq = 0
    for last, text in lines:
        match line := _decoded(last, text):
            case CommitLine():
                if admit:
                    admit(line, last, seq)
                entry = _entry(line, last, seq, lines)
                yield entry
                seq, last = line.seq, entry.event_lines[-1]
            case End():
                _check_end(line, last, seq, lines)
                return
            case _:
                raise LogError(
                    last, worded("expected a commit line after event {}, but found {}", seq, _name(line))
                )
    raise LogError(last, worded("the file is truncated: it stops after event {}, without its end line", seq))


def _entry(head: CommitLine, opening: int, seq: int, lines: Iterator[tuple[int, bytes]]) -> LoggedCommit:
    if head.seq <= seq:
        raise LogError(
            opening, worded("out of order: this commit ends at event {}, but {} has been read", head.seq, seq)
        )
    events: list[Event] = []
    numbers = [opening]
    for due in range(seq + 1, head.seq + 1):
        number, text = next(lines, (numbers[-1], b""))
        if not text:
            raise LogError(
                number, worded("the file is truncated: it stops before event {}, within a commit", due)
            )
        line = _decoded(number, text)
        if isinstance(line, LogHeader | CommitLine | End) or line.seq != due:
            raise LogError(
                number,
                worded("a line is missing or out of order: expected event {}, found {}", due, _name(line)),
            )
        events.append(line)
        numbers.append(number)
    commit = Commit(
        id=head.id,
        time=head.time,
        sender=head.sender,
        command=head.command,
        rules=head.rules,
        events=tuple(events),
    )
    return LoggedCommit(commit, opening, tuple(numbers[1:]))


def _check_header(number: int, text: bytes) -> None:
    if not text:
        raise LogError(number, "the file is empty")
    if text.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        raise LogError(number, "the file is compressed: unpack it first")
    try:
        header = msgspec.json.decode(text, type=LogHeader)
    except (msgspec.DecodeError, ValueError, RecursionError):
        header = None
    if header is None or header.format != FORMAT_NAME:
        example = msgspec.json.encode(LogHeader(FORMAT_NAME, FORMAT)).decode()
        raise LogError(
            number, worded("this is not the start of an Escarmouche log, whose first line is {}", example)
        )
    if header.version > FORMAT:
        raise LogError(
            number,
            worded(
                "this log is in format {}, and this release reads up to format {}: upgrade Escarmouche",
                header.version,
                FORMAT,
            ),
        )


def _check_end(end: End, number: int, seq: int, lines: Iterator[tuple[int, bytes]]) -> None:
    if end.seq != seq:
        raise LogError(
            number, worded("the end line announces {} events, but {} come before it", end.seq, seq)
        )
    if not seq:
        raise LogError(number, "the log holds no game")
    if extra := next(lines, None):
        raise LogError(extra[0], worded("the log ended on line {}, and a file holds only one", number))


def _decoded(number: int, text: bytes) -> LogLine:
    try:
        line: LogLine = _decode_line(text)
    except RecursionError:
        raise LogError(number, "this line is nested too deeply") from None
    except (UnicodeError, msgspec.DecodeError) as error:
        raise LogError(number, _cause(text, str(error))) from None
    return line


def _cause(text: bytes, error: str) -> str:
    if error == "Input data was truncated":
        return worded("this line is truncated")
    try:
        text.decode()
    except UnicodeError:
        return worded("this line is not UTF-8: save the file as UTF-8")
    return complaint(printable(error)[:_LONGEST_CAUSE])


def _name(line: LogLine) -> str:
    match line:
        case LogHeader():
            return worded("another header")
        case CommitLine():
            return worded("a commit line")
        case End():
            return worded("the end line")
    return worded("event {}", line.seq)


def _as_utf8(data: bytes) -> bytes:
    if len(data) > MAX_LOG_BYTES:
        line = data.count(b"\n", 0, MAX_LOG_BYTES) + 1
        raise LogError(line, worded("a log holds at most {} MiB", MAX_LOG_BYTES >> 20), too_large=True)
    # Windows PowerShell writes UTF-16 when a download is redirected to a file.
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            return data.decode("utf-16").encode()
        except UnicodeDecodeError as error:
            line = data[: error.start].decode("utf-16").count("\n") + 1
            raise LogError(line, "this line is truncated, or is not UTF-16 like the rest") from None
    return data.removeprefix(codecs.BOM_UTF8)


def _filled_lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    newline = b"\n" if b"\n" in data else b"\r"
    number, counted = 1, 0
    for line in _FILLED_LINE.finditer(data):
        number += data.count(newline, counted, line.start())
        counted = line.end()
        charge(100 + len(line[0]) // 2)
        yield number, line[0]

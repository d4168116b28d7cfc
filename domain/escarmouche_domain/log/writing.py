"""Writing a game's log."""

from collections.abc import Iterable, Iterator

from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.engine.commits import FORMAT, Commit
from escarmouche_domain.log.format import FORMAT_NAME, CommitLine, End, LogHeader
from escarmouche_domain.views import exported


def write_log(commits: Iterable[Commit], viewer: int | None, *, finished: bool) -> Iterator[bytes]:
    """The file, a commit at a time, without what the viewer may not see."""
    yield _lines([LogHeader(FORMAT_NAME, FORMAT)])
    seq = 0
    for stored in commits:
        commit = exported(stored, viewer, finished=finished)
        seq = commit.seq
        line = CommitLine(
            seq=seq,
            id=commit.id,
            time=commit.time,
            sender=commit.sender,
            command=commit.command,
            rules=commit.rules,
        )
        yield _lines([line, *commit.events])
    yield _lines([End(seq)])


def _lines(values: Iterable[object]) -> bytes:
    return b"".join(encode_stored(value) + b"\n" for value in values)

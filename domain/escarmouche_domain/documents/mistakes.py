"""What is wrong with a file that someone wrote, and where."""

import re
from collections.abc import Iterable

from msgspec import Struct

from escarmouche_domain.documents.wording import said, worded
from escarmouche_domain.values import Language

KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

Finding = tuple[KeyPath, str]

MAX_MISTAKES = 100

_BARE = r"[A-Za-z0-9_-]{1,48}"
# French punctuation's no-break spaces, and the joiners inside emoji and some scripts.
_HARMLESS = "\u00a0\u202f\u200c\u200d"


class FileMistake(Struct, frozen=True):
    """`place` is empty when the whole file is at fault. `wording` gives the French of a message."""

    place: str
    message: str
    line: int | None = None

    def __str__(self) -> str:
        return self.say("en")

    def say(self, language: Language) -> str:
        parts = [worded("line {}", self.line) if self.line else "", worded("{}", self.place), self.message]
        return (" : " if language == "fr" else ": ").join(said(part, language) for part in parts if part)


class FileError(ValueError):
    """A file that cannot be used, with every mistake found in it."""

    def __init__(self, mistakes: Iterable[FileMistake]) -> None:
        found = tuple(mistakes)
        if len(found) > MAX_MISTAKES:
            found = (
                *found[:MAX_MISTAKES],
                FileMistake("", worded("there are more than these {} mistakes", MAX_MISTAKES)),
            )
        super().__init__(found)
        self.mistakes = found

    def __str__(self) -> str:
        return self.detail()

    def detail(self, language: Language = "en") -> str:
        return "\n".join(mistake.say(language) for mistake in self.mistakes)


class PackError(FileError):
    """A pack file that cannot be played with."""


def printable(text: str) -> str:
    """Spell out control characters, so that a file's text cannot drive a terminal."""
    return "".join(char if char.isprintable() or char in _HARMLESS else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    return f'"{printable(text[:40])}{"…" if len(text) > 40 else ""}"'


def place_of(path: KeyPath) -> str:
    """As in `spells.mend.effects[0].amount`."""
    parts = (
        f"[{part}]" if isinstance(part, int) else f".{part if re.fullmatch(_BARE, part) else quoted(part)}"
        for part in path
    )
    return "".join(parts).removeprefix(".")

"""A grid of text, whichever file it came from, and how to point at its cells."""

from msgspec import Struct

from escarmouche_domain.documents.mistakes import FileError, FileMistake, printable
from escarmouche_domain.documents.wording import worded

MAX_ROWS = 2000
MAX_COLUMNS = 200

Row = list[str]

MERGED = "\0"
"""Starts a cell that repeats the one above, with which a workbook merges it. No text file holds it."""


class Sheet(Struct, tag="sheet"):
    """One of a workbook's. With a `fault`, it cannot be read as a band, and `rows` is only its top."""

    rows: list[Row]
    fault: str | None = None
    is_list: bool = False
    """It is too large for all that it holds, and not for a stray cell, so it was never meant as a band."""


class BandError(FileError):
    """A file that cannot be read as a band."""


def unreadable(cause: str, place: str = "") -> BandError:
    return BandError([FileMistake(place, cause)])


def cell_place(row: int, column: int, title: str = "") -> str:
    """As a spreadsheet shows it: rows count from 1, and `column` 0 is A."""
    return worded("row {}, {}", row, column_place(column, title))


def column_place(column: int, title: str = "") -> str:
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return worded("column {}", letters + (f" ({printable(title[:40])})" if title else ""))

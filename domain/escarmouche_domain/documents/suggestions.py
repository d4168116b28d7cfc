"""Guessing what a misspelt name meant."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from escarmouche_domain.documents.mistakes import printable
from escarmouche_domain.documents.wording import worded

_LISTED = 8
_COMPARED = 500
"""More than any section of a pack may hold."""


def closest(word: str, names: Iterable[str]) -> str | None:
    by_lower_case = {name[:60].lower(): name for name in islice(names, _COMPARED)}
    matches = get_close_matches(word[:60].lower(), by_lower_case, n=1, cutoff=0.65)
    return by_lower_case[matches[0]] if matches else None


def hint(word: str, names: Iterable[str]) -> str:
    """The end of a sentence about an unknown `word`: the likely name, or else the possible ones."""
    known = [printable(name[:60]) for name in islice(names, _COMPARED)]
    if match := closest(word, known):
        return worded('; did you mean "{}"?', match)
    if not known:
        return worded("; there are none")
    return worded("; expected one of {}{}", ", ".join(known[:_LISTED]), ", …" if len(known) > _LISTED else "")

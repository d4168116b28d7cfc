"""Guessing what a misspelt name meant."""

from collections.abc import Iterable
from difflib import get_close_matches

_LISTED = 8


def closest(word: str, names: Iterable[str]) -> str | None:
    by_lower_case = {name.lower(): name for name in names}
    matches = get_close_matches(word[:60].lower(), by_lower_case, n=1, cutoff=0.65)
    return by_lower_case[matches[0]] if matches else None


def hint(word: str, names: Iterable[str]) -> str:
    """The end of a sentence about an unknown `word`: the likely name, or else the possible ones."""
    known = list(names)
    if match := closest(word, known):
        return f'; did you mean "{match}"?'
    if not known:
        return "; there are none"
    return f"; expected one of {', '.join(known[:_LISTED])}{', …' if len(known) > _LISTED else ''}"

"""What one cell means. Each reader raises a `BadCell` that gives the cause."""

import re
import unicodedata
from decimal import Decimal

from escarmouche_domain.documents.mistakes import quoted
from escarmouche_domain.documents.suggestions import hint
from escarmouche_domain.documents.wording import worded
from escarmouche_service.bands.words import plain

_NOTHING = {"n/a", "n.a.", "na", "s/o", "none", "null", "nan", "aucun", "aucune", "néant", "sans"}
_NUMBER = re.compile(
    r"[x×]? ?(?P<digits>[-+]?(?:\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:e[-+]?\d\d?)?) ?(?P<unit>\D*)",
)
CENTIMETRES = {
    **dict.fromkeys(("cm", "cms", "centimetre", "centimetres", "centimeter", "centimeters"), Decimal(1)),
    **dict.fromkeys(("mm", "millimetre", "millimetres", "millimeter", "millimeters"), Decimal("0.1")),
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), Decimal(100)),
}
INCHES = {"in", "inch", "inches", "po", "pouce", "pouces", '"', "″", "”", "''"}
_COUNTED = {"", "x", "×", "pv", "hp", "pt", "pts", "point", "points", "d", "de", "dé", "des", "dés", "dice"}
_CONTACT = {"contact", "au contact", "melee", "cac", "c a c", "cc", "corps a corps", "close", "touch"}
_YES = {"yes", "y", "oui", "o", "true", "vrai", "x", "1", "1.0", "1,0", "✓", "✔", "☑", "leader", "chef"}
NO = {"no", "n", "non", "false", "faux", "0", "0.0", "0,0", "☐"}
KINDS = {
    "infantry": ("infantry", "infanterie", "inf", "fantassin"),
    "cavalry": ("cavalry", "cavalerie", "cav", "cavalier"),
    "animal": ("animal", "animaux", "animals", "ani"),
    "machine": ("machine", "machines", "mach"),
}


class BadCell(ValueError):
    """A cell that cannot be read, and why."""


def is_blank(cell: str) -> bool:
    return not cell.strip("-‐‑‒–—―−/Øø∅") or cell.lower() in _NOTHING


def name(cell: str) -> str:
    if "\ufffd" in cell:
        raise BadCell(worded("{} lost a letter when the file was converted; type it again", quoted(cell)))
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in cell):
        raise BadCell(worded("{} holds a control character", quoted(cell)))
    return cell


def whole(cell: str) -> int:
    number, unit = _measure(cell)
    if unit not in _COUNTED or number != number.to_integral_value():
        raise BadCell(worded("{} is not a whole number", quoted(cell)))
    return int(number)


def length(cell: str, column_unit: str = "cm") -> float:
    number, unit = _measure(cell)
    unit = unit or column_unit
    if unit in INCHES:
        # Players take an inch for 2, 2.5 or 2.54 cm.
        raise BadCell(worded("{} is in inches; give it in centimetres", quoted(cell)))
    if plain(unit) not in CENTIMETRES:
        raise BadCell(worded("{} is not a length in centimetres", quoted(cell)))
    return float(number * CENTIMETRES[plain(unit)])


def reach(cell: str, column_unit: str = "cm") -> float | None:
    """A weapon's range, or None for a melee weapon."""
    return None if plain(cell) in _CONTACT else length(cell, column_unit) or None


def _measure(cell: str) -> tuple[Decimal, str]:
    match = _NUMBER.fullmatch(cell.lower().replace("−", "-"))
    if not match:
        raise BadCell(worded("{} is not a number", quoted(cell)))
    return Decimal(match["digits"].replace(",", ".")), match["unit"].strip(" .")


def yes_or_no(cell: str) -> bool:
    word = cell.lower().rstrip("\ufe0f.")
    if word not in _YES | NO:
        raise BadCell(worded("{} is neither yes nor no", quoted(cell)))
    return word in _YES


def kind(cell: str) -> str:
    for each, words in KINDS.items():
        if plain(cell) in words:
            return each
    spellings = [*KINDS, "infanterie", "cavalerie"]
    raise BadCell(worded("{} is not a kind of fighter{}", quoted(cell), hint(cell, spellings)))

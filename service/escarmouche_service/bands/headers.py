"""Finding a sheet's header, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from escarmouche_domain.documents.mistakes import FileMistake
from escarmouche_domain.documents.wording import worded
from escarmouche_service.bands.cells import CENTIMETRES, INCHES
from escarmouche_service.bands.sheets import MAX_COLUMNS, BandError, Row, cell_place, column_place
from escarmouche_service.bands.words import plain, tidy

TITLES = {
    "name": "name, nom, fighter, combattant, fighter name, nom du combattant, figurine",
    "profile": "profile, profil, profile id",
    "kind": "kind, type, genre, fighter type, type de combattant",
    "rank": "rank, rang",
    "move": "m, move, movement, mouvement, mvt, mouv, mov, deplacement",
    "combat": "c, combat, combativite, combativity, combativeness, cbt, comb",
    "endurance": "e, endurance, end",
    "defence": "d, defence, defense, def",
    "will": "v, w, will, volonte, willpower, vol",
    "health": "pv, hp, health, pdv, points de vie, point de vie, hit points, health points, vie, sante",
    "weapon": "weapon, weapons, arme, armes, weapon name, nom de l arme, armement",
    "range": "range, portee, rng, weapon range",
    "burst": "r, burst, rafale, raf, weapon burst",
    "power": "p, power, puissance, pow, pui, puis, weapon power",
    "spells": "spells, spell, sorts, sort, sortileges, sortilege",
    "abilities": "abilities, ability, special abilities, capacites, capacite, capacites speciales",
    "weapon abilities": "weapon abilities, weapon ability, capacites de l arme, capacite de l arme, "
    "capacites d arme, capacite d arme",
    "count": "count, nombre, nb, nbr, nbre, number, quantity, quantite, qty, qte, effectif",
    "leader": "leader, chef, meneur, chef de bande, is leader",
    "base": "base, socle",
    "height": "height, hauteur",
}
WEAPON_FIELDS = ("weapon", "range", "burst", "power", "weapon abilities")
LISTS = ("spells", "abilities")
"""A fighter may have several cells of these, and several names in a cell."""
_FIELDS = {title.replace(" ", ""): field for field, titles in TITLES.items() for title in titles.split(", ")}
_LOOKALIKES = {"cout", "couts", "armure", "armee", "sorte", "source", "country", "county", "bande"}
_LOOKALIKES |= {"agility", "agilite", "capacity", "mobility", "stability"}
# Beside a plainer title for the same field, these head an extra column.
_VAGUE = {"figurine", "fighter", "combattant", "genre", "number", "effectif", "armement", "vie", "end", "vol"}
_TITLE_ROWS = 100


@dataclass(frozen=True)
class Column:
    """`slot` tells a fighter's weapons apart, and `unit` is that of lengths given without one."""

    position: int
    title: str
    field: str
    slot: int | None = None
    unit: str = "cm"


@dataclass(frozen=True)
class HeaderRow:
    row: int
    columns: tuple[Column, ...]

    @property
    def fields(self) -> set[str]:
        return {column.field for column in self.columns}


def find_header(rows: Sequence[Row]) -> HeaderRow | None:
    """The first row that plainly is a header, or else the one most like it. Rows above are a title."""
    best = None
    for number, row in enumerate(rows[:_TITLE_ROWS], 1):
        titles = [tidy(cell[:200]) for cell in row[:MAX_COLUMNS]]
        header = HeaderRow(number, tuple(filter(None, map(_column, range(len(titles)), titles))))
        known = len(header.fields)
        if known >= 6 or (known >= 3 and 2 * known > sum(map(bool, titles))):
            return header
        if header.fields & {"name", "profile"} and (best is None or known > len(best.fields)):
            best = header
    return best


def _column(position: int, title: str) -> Column | None:
    """Reads "Move", "M (cm)", "Mouvement (M)", "Move / Mouvement", "Arme 2" and "P2"."""
    words = plain(re.sub(r"(?<=\D)(?=\d)", " ", title)).split()
    slots = [word for word in words[1:] if re.fullmatch("[0-9]", word)]
    units = [word for word in words[1:] if word not in ("m", "in") and word in CENTIMETRES.keys() | INCHES]
    if re.search(r'\bin\W*$|["″]\W*$', title.lower()):
        units.append("in")
    words = [word for word in words if word not in (*slots, *units, "en", "in")]
    field = _FIELDS.get("".join(words)) or _said_twice(words)
    if field is None or (slots and field not in (*WEAPON_FIELDS, *LISTS)):
        return None
    if field != "move" and words[1:] == ["m"]:
        units.append("m")
    return Column(position, title, field, int(slots[0]) if slots else None, units[0] if units else "cm")


def _said_twice(words: list[str]) -> str | None:
    for cut in range(1, min(len(words), 5)):
        field, rest = _FIELDS.get("".join(words[:cut])), "".join(words[cut:])
        if field and (
            _FIELDS.get(rest) == field
            or (field, rest) in {("range", "m"), ("rank", "r"), ("rank", "13")}
            or (field == "leader" and rest in ("yesno", "yn", "ouinon", "on", "x"))
        ):
            return field
    return None


def settled(header: HeaderRow, titles: Row) -> HeaderRow:
    """Give each weapon column its weapon, and refuse a header that could be taken two ways."""
    mistakes = _misspellings(header, titles)
    taken: dict[tuple[str, int | None], Column] = {}
    weapons = 0
    plainly = {column.field for column in header.columns if plain(column.title) not in _VAGUE}
    for column in header.columns:
        if column.field in plainly and plain(column.title) in _VAGUE:
            continue
        if column.field == "weapon":
            weapons = weapons + 1 if column.slot is None else column.slot
        slot = None
        if column.field in WEAPON_FIELDS:
            slot = column.slot if column.slot is not None else weapons or 1
        elif column.field in LISTS:
            slot = column.position
        first = taken.setdefault((column.field, slot), replace(column, slot=slot))
        if first.position != column.position:
            other = column_place(first.position, first.title)
            cause = worded(
                "{} already gives the {}; rename or remove one of them", other, worded(column.field)
            )
            mistakes.append(FileMistake(cell_place(header.row, column.position, column.title), cause))
    if not header.fields & {"name", "profile"}:
        mistakes.append(
            FileMistake(worded("row {}", header.row), 'the header needs a "name" or a "profile" column')
        )
    if mistakes:
        raise BandError(mistakes)
    return HeaderRow(header.row, tuple(taken.values()))


def _misspellings(header: HeaderRow, titles: Row) -> list[FileMistake]:
    """Ignoring "Leadr" as an extra column would lose the leader in silence."""
    absent = [title for title, field in _FIELDS.items() if field not in header.fields and len(title) > 3]
    known = {column.position for column in header.columns}
    mistakes = []
    for position, title in enumerate(map(tidy, titles[:MAX_COLUMNS])):
        word = plain(title[:200]).replace(" ", "")
        if position in known or word in _LOOKALIKES:
            continue
        if near := get_close_matches(word, absent, n=1, cutoff=0.8):
            cause = worded(
                'is this the "{}" column? Spell it so, or give it a title less like it',
                worded(_FIELDS[near[0]]),
            )
            mistakes.append(FileMistake(cell_place(header.row, position, title), cause))
    return mistakes

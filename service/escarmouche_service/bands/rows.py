"""Reading the cells under a header, and grouping them by fighter."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from escarmouche_domain.documents.mistakes import MAX_MISTAKES, FileMistake
from escarmouche_domain.documents.wording import worded
from escarmouche_service.bands import cells
from escarmouche_service.bands.headers import LISTS, WEAPON_FIELDS, Column, HeaderRow
from escarmouche_service.bands.sheets import MERGED, BandError, Row, cell_place
from escarmouche_service.bands.words import plain, tidy

_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("name", "profile", "weapon", "weapon abilities", *LISTS), cells.name),
    "kind": cells.kind,
    "leader": cells.yes_or_no,
}
_MEASURERS: dict[str, Callable[[str, str], Any]] = {
    **dict.fromkeys(("move", "base", "height"), cells.length),
    "range": cells.reach,
}
_LONGEST_CELL = 500
_TOTAL = re.compile(r"(grand |sous |sub ?)?(totals?|totaux|sum|somme)( general| de la bande| points)?")


@dataclass
class Cell:
    place: str
    value: Any


@dataclass
class FighterRows:
    """What a sheet says of one fighter, or of several alike."""

    row: int
    cells: dict[str, Cell] = field(default_factory=dict)
    weapons: list[dict[str, Cell]] = field(default_factory=list)
    spells: list[Cell] = field(default_factory=list)
    abilities: list[Cell] = field(default_factory=list)
    sound: bool = True

    def get(self, name: str, default: Any = None) -> Any:
        return self.cells[name].value if name in self.cells else default


def read_entries(header: HeaderRow, rows: Sequence[Row], mistakes: list[FileMistake]) -> list[FighterRows]:
    """A row with only a weapon, spells or abilities adds them to the fighter above."""
    titles = [column.title for column in header.columns]
    entries: list[FighterRows] = []
    for number, row in enumerate(rows[header.row :], header.row + 1):
        texts = [_text(row, column) for column in header.columns]
        filled = {c: text for c, text in zip(header.columns, texts, strict=True) if _says_something(c, text)}
        fresh = {c: text for c, text in filled.items() if not row[c.position].startswith(MERGED)}
        if not fresh or texts == titles or _is_aside(row, fresh):
            continue
        continues = entries and all(column.field in (*WEAPON_FIELDS, *LISTS) for column in fresh)
        if not continues:
            entries.append(FighterRows(number))
        _fill(entries[-1], number, fresh if continues else filled, mistakes)
        if len(mistakes) > MAX_MISTAKES:
            raise BandError(mistakes)
    return entries


def _says_something(column: Column, text: str) -> bool:
    """A column of tick boxes says FALSE on rows that are otherwise empty."""
    return not cells.is_blank(text) and not (column.field == "leader" and text.lower() in cells.NO)


def _text(row: Row, column: Column) -> str:
    cell = row[column.position].removeprefix(MERGED) if column.position < len(row) else ""
    return tidy(cell.strip().replace("\n", ",") if column.field in (*LISTS, "weapon abilities") else cell)


def _is_aside(row: Row, filled: dict[Column, str]) -> bool:
    """A comment, or a row of totals."""
    first = next(filter(None, map(tidy, row)))
    if first.startswith("#") and len(filled) == 1 and not re.match(r"#\w", first):
        return True
    return bool(_TOTAL.fullmatch(plain(first))) and not any(
        column.field in ("kind", "profile") and text != first for column, text in filled.items()
    )


def _fill(entry: FighterRows, number: int, filled: dict[Column, str], mistakes: list[FileMistake]) -> None:
    weapons: dict[int | None, dict[str, Cell]] = {}
    for column, text in filled.items():
        place = cell_place(number, column.position, column.title)
        try:
            cell = Cell(place, _value(column, text))
        except cells.BadCell as error:
            mistakes.append(FileMistake(place, error.args[0]))
            entry.sound = False
            continue
        if column.field in WEAPON_FIELDS:
            weapons.setdefault(column.slot, {})[column.field] = cell
        elif column.field == "spells":
            entry.spells.append(cell)
        elif column.field == "abilities":
            entry.abilities.append(cell)
        else:
            entry.cells[column.field] = cell
    # Some sheets fill an unused weapon's cells with zeros.
    entry.weapons += [
        weapons[slot] for slot in sorted(weapons, key=str) if any(c.value for c in weapons[slot].values())
    ]


def _value(column: Column, text: str) -> Any:
    if re.fullmatch(r"#[A-ZÉ/0]+[!?]?|Err:\d+", text):
        raise cells.BadCell(worded("its formula gave the error {}", text))
    if len(text) > _LONGEST_CELL:
        raise cells.BadCell(worded("{} characters are too many for this column", len(text)))
    if column.field in _MEASURERS:
        return _MEASURERS[column.field](text, column.unit)
    return _READERS.get(column.field, cells.whole)(text)

"""From what a sheet says of each fighter to a band."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from escarmouche_domain.documents.conforming import BROKEN, Conformer, shape_of
from escarmouche_domain.documents.mistakes import FileMistake, quoted
from escarmouche_domain.documents.suggestions import closest
from escarmouche_domain.documents.wording import either, worded
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.profiles import Band, Profile, Recruit, Weapon
from escarmouche_domain.values import MAX_BAND
from escarmouche_service.bands.headers import HeaderRow, settled
from escarmouche_service.bands.rows import Cell, FighterRows, read_entries
from escarmouche_service.bands.sheets import BandError, Row, cell_place, unreadable
from escarmouche_service.bands.words import Index, as_id, plain

_NEEDED = {
    "kind": "kind",
    "rank": "rank",
    "move": "Move (M)",
    "combat": "Combat (C)",
    "endurance": "Endurance (E)",
    "will": "Will (V)",
}
_NUMBERS = (*_NEEDED, "defence", "health", "base", "height")


def band_of(header: HeaderRow, rows: Sequence[Row], pack: Pack) -> Band:
    header = settled(header, rows[header.row - 1])
    recruiter = _Recruiter(header, pack)
    fighters: list[Recruit] = []
    for entry in read_entries(header, rows, recruiter.mistakes):
        fighters += recruiter.recruits(entry)
        if len(fighters) > MAX_BAND:
            recruiter.mistakes.append(
                FileMistake(worded("row {}", entry.row), worded("a band has at most {} fighters", MAX_BAND))
            )
            break
    if recruiter.mistakes:
        raise BandError(sorted(dict.fromkeys(recruiter.mistakes), key=_row_of))
    if not fighters:
        raise unreadable("there is no fighter under this header", worded("row {}", header.row))
    return Band(tuple(fighters))


def _row_of(mistake: FileMistake) -> int:
    return int(mistake.place.partition(",")[0].removeprefix("row "))


def _agrees(written: Weapon, known: Weapon) -> bool:
    same_numbers = (written.power, written.range, written.burst) == (known.power, known.range, known.burst)
    return same_numbers and set(written.abilities) <= set(known.abilities)


class _Recruiter:
    def __init__(self, header: HeaderRow, pack: Pack) -> None:
        self.mistakes: list[FileMistake] = []
        self._header = header
        self._pack = pack
        self._profiles = Index(pack.profiles)
        self._spells = Index(pack.spells)
        self._abilities = Index(pack.abilities)

    def recruits(self, entry: FighterRows) -> list[Recruit]:
        count: int = entry.get("count", 1)
        if not entry.sound or count == 0:
            return []
        if not 0 <= count <= MAX_BAND:
            self._note(
                entry.cells["count"].place, worded("must be from 0 to {}, not {:.12g}", MAX_BAND, count)
            )
            return []
        profile = self._profile(entry)
        if profile is BROKEN:
            return []
        fields = {"profile": "stand-in", "name": entry.get("name"), "leader": entry.get("leader", False)}
        if "profile" not in entry.cells and isinstance(profile, str):
            fields["name"] = None
        recruit = self._built(Recruit, fields, entry.cells)
        return [] if recruit is BROKEN else [structs.replace(recruit, profile=profile)] * count

    def _note(self, place: str, cause: str) -> Any:
        self.mistakes.append(FileMistake(place, cause))
        return BROKEN

    def _built(self, kind: type, fields: dict[str, Any], cells: dict[str, Cell]) -> Any:
        """Holds the values to the bounds of their type, and blames the cell that each came from."""
        conformer = Conformer()
        value = conformer.build(shape_of(kind), fields, ())
        for path, cause in conformer.findings:
            self._note(cells.get(str(path[0]), next(iter(cells.values()))).place, cause)
        return value

    def _profile(self, entry: FighterRows) -> Any:
        """The id of a profile of the pack, or the row's own numbers."""
        label = entry.cells.get("profile") or entry.cells.get("name")
        if label is None:
            return self._note(self._place(entry, "name"), "the fighter has no name and no profile")
        has_numbers = bool(
            entry.weapons or entry.spells or entry.abilities or entry.cells.keys() & set(_NUMBERS)
        )
        if has_numbers and not ("profile" in entry.cells and self._profiles.matches(label.value)):
            return self._own_profile(entry, label)
        if self._profiles.matches(label.value) or "profile" in entry.cells:
            id = self._id(self._profiles, label, label.value)
            return self._unchanged(entry, id) if has_numbers and id is not BROKEN else id
        likely = closest(label.value, self._pack.profiles)
        cause = worded("{} has no numbers, and is not a profile of the pack", quoted(label.value))
        return self._note(
            label.place, worded("{}{}", cause, worded('; did you mean "{}"?', likely) if likely else "")
        )

    def _id(self, index: Index, cell: Cell, text: str) -> Any:
        """A name that the pack lacks is kept: that breaks a rule of recruitment, not the file."""
        match index.matches(text):
            case []:
                return as_id(text, "unknown")
            case [id]:
                return id
            case ids:
                return self._note(
                    cell.place, worded("{} could be {}; give the id", quoted(text), either(ids))
                )

    def _unchanged(self, entry: FighterRows, id: str) -> Any:
        """A row may repeat its profile's numbers, but not contradict them."""
        profile, numbers = self._pack.profiles[id].profile, self._pack.numbers
        implied = {"defence": profile.endurance} | {
            n: getattr(numbers, n) for n in ("health", "base", "height")
        }
        differing = [
            cell
            for name, cell in entry.cells.items()
            if name in _NUMBERS
            and cell.value != (implied[name] if getattr(profile, name) is None else getattr(profile, name))
        ]
        for cells, weapon in zip(entry.weapons, self._weapons(entry), strict=True):
            if weapon is not BROKEN and not any(_agrees(weapon, known) for known in profile.weapons):
                differing.append(next(iter(cells.values())))
        if not set(self._ids(self._spells, entry.spells)) <= set(profile.spells):
            differing.append(entry.spells[0])
        if not set(self._ids(self._abilities, entry.abilities)) <= set(profile.every_ability):
            differing.append(entry.abilities[0])
        for cell in differing:
            self._note(
                cell.place, worded('differs from the profile "{}"; clear this cell, or else the profile', id)
            )
        return BROKEN if differing else id

    def _own_profile(self, entry: FighterRows, label: Cell) -> Any:
        missing = [name for name in _NEEDED if name not in entry.cells]
        for name in missing:
            if name in self._header.fields:
                self._note(
                    self._place(entry, name),
                    worded("a fighter with its own numbers needs its {}", worded(_NEEDED[name])),
                )
            else:
                aside = ' ("R" is the Burst, Rafale)' if name == "rank" else ""
                self._note(
                    worded("row {}", self._header.row),
                    worded("the header has no column for the {}{}", worded(_NEEDED[name]), worded(aside)),
                )
        weapons, spells = self._weapons(entry), self._ids(self._spells, entry.spells)
        abilities = self._ids(self._abilities, entry.abilities)
        if missing or BROKEN in (*spells, *abilities):
            return BROKEN
        fields = {name: entry.get(name) for name in _NUMBERS} | {"name": label.value, "spells": spells}
        fields["abilities"] = abilities
        fields["weapons"] = [
            structs.asdict(weapon) | {"abilities": list(weapon.abilities)}
            for weapon in weapons
            if weapon is not BROKEN
        ]
        blamed = entry.cells | {"name": label}
        if entry.spells:
            blamed["spells"] = entry.spells[-1]
        if entry.abilities:
            blamed["abilities"] = entry.abilities[-1]
        if entry.weapons:
            blamed["weapons"] = next(iter(entry.weapons[-1].values()))
        return self._built(Profile, fields, blamed)

    def _weapons(self, entry: FighterRows) -> list[Any]:
        return [self._weapon(cells, position) for position, cells in enumerate(entry.weapons, 1)]

    def _weapon(self, cells: dict[str, Cell], position: int) -> Any:
        given = {
            "name" if name == "weapon" else name.removeprefix("weapon "): cell for name, cell in cells.items()
        }
        fields = {name: cell.value for name, cell in given.items()}
        if "power" not in fields:
            return self._note(next(iter(cells.values())).place, "the weapon has no Power (P)")
        if fields.get("burst") and fields.get("range") is None:
            return self._note(given["burst"].place, "a weapon with a Burst (R) needs a range")
        if "abilities" in given:
            fields["abilities"] = self._ids(self._abilities, [given["abilities"]])
            if BROKEN in fields["abilities"]:
                return BROKEN
        return self._built(
            Weapon, fields | {"id": as_id(fields.get("name", ""), f"weapon_{position}")}, given
        )

    def _ids(self, index: Index, cells: list[Cell]) -> list[Any]:
        ids = []
        for cell in cells:
            whole = index.matches(cell.value)
            names = [cell.value] if whole else re.split(r"[,;|/+&]| and | et ", cell.value)
            ids += [self._id(index, cell, name.strip()) for name in filter(plain, names)]
        return list(dict.fromkeys(ids))

    def _place(self, entry: FighterRows, name: str) -> str:
        column = next((column for column in self._header.columns if column.field == name), None)
        return cell_place(entry.row, column.position, column.title) if column else worded("row {}", entry.row)

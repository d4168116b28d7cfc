"""However a sheet was saved or typed, it gives the band of the clean file."""

import csv

import msgspec
import pytest

from escarmouche_domain.profiles import Profile, Recruit, Weapon
from tests.support.sheets import GRID, as_text, changed, read, refusal

HEADER, *BODY = GRID
FRENCH = (
    "Nom;Type;Rang;Mouvement;Combativité;Endurance;Défense;Volonté;Points de vie;"
    "Arme;Portée;Rafale;Puissance;Nombre;Chef"
)
HEADERS = [
    FRENCH,
    FRENCH.upper(),
    "nom;type;rang;mvt;c;e;def;v;pv;arme;portee;r;p;qté;chef ?",
    "Name;Kind;Rank;Move;Combat;Endurance;Defense;Will;Health;Weapon;Range;Burst;Power;Qty;Leader (yes/no)",
    " Name ;Kind;Rank;Move (M);C;E;D;Will / Volonté;hit_points;Weapon 1;Range (cm);R1;P1;Count;Leader*",
]


def test_the_clean_file_gives_one_fighter_for_each_counted():
    band = read(GRID)
    courier = Profile(
        name="Courier",
        kind="cavalry",
        rank=2,
        move=27.5,
        combat=4,
        endurance=7,
        defence=5,
        will=8,
        health=6,
        weapons=(Weapon("mace", 5, name="Mace"),),
    )
    assert [each.name for each in band.fighters if each.leader] == ["Bérénice Cœur-d’Or"]
    assert len(band.fighters) == 8
    assert band.fighters[5:7] == (Recruit(courier, "Courier"),) * 2
    assert band.fighters[1].profile.weapons == (Weapon("sling", 3, range=35, burst=2, name="Sling"),)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_separator_in_any_encoding(separator, encoding):
    assert read(as_text(changed(4, "M", "27,5"), separator).encode(encoding)) == read(GRID)


@pytest.mark.parametrize("titles", HEADERS)
def test_headers_short_or_long_in_either_language(titles):
    assert read([titles.split(";"), *BODY]) == read(GRID)


LAYOUTS = {
    "a title": as_text([["Name", "The Goose Company; spring, 2nd try"], [], *GRID]),
    "empty rows": as_text([HEADER, [], BODY[0], [""] * 15, *BODY[1:], [" "]]),
    "extra columns": as_text([["Notes", *HEADER, "Coût"], *(['"a", b\nc', *row, 3] for row in BODY)]),
    "a vaguely titled extra column": as_text([[*HEADER, "Figurine"], *([*row, "lead"] for row in BODY)]),
    "an empty margin": as_text([["", *row, ""] for row in GRID]),
    "columns reversed": as_text([row[::-1] for row in GRID]),
    "a repeated header": as_text([*GRID[:3], HEADER, *GRID[3:]]),
    "a row of totals": as_text([*GRID, ["Total", *[""] * 12, 8, ""]]),
    "a fighter left at home": as_text([*GRID, ["Cook", *BODY[3][1:13], 0, ""]]),
    "a comment": as_text([*GRID[:2], ["# the rank and file"], *GRID[2:]]),
    "Excel's separator line": "sep=;\r\n" + as_text(GRID, ";"),
    "every cell quoted": as_text(GRID, quoting=csv.QUOTE_ALL),
    "padded cells": as_text(GRID).replace(",", " , "),
    "short rows": as_text(GRID).replace(",\r\n", "\r\n"),
    "old Mac line ends": as_text(GRID, lineterminator="\r"),
    "decomposed accents": as_text(GRID).replace("é", "e\u0301"),
    "accents encoded twice": as_text(GRID).encode().decode("cp1252"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_changes_nothing(layout):
    assert read(LAYOUTS[layout]) == read(GRID)


@pytest.mark.parametrize(
    ("row", "column", "typed"),
    [
        *((4, "M", typed) for typed in ("27,5 cm", "27.50", "27,5\u00a0CM", "275 mm", '="27.5"')),
        *((4, "range", typed) for typed in ("Contact", "mêlée", "—", "0", "n/a")),
        *((4, "R", typed) for typed in ("-", "Ø", "0")),
        *((4, "count", typed) for typed in ("x2", "2×", "2,0")),
        *((2, "leader", typed) for typed in ("Oui", "X", "VRAI", "1")),
        (4, "leader", "non"),
        (4, "kind", "CAVALERIE"),
        (4, "PV", "6 PV"),
        (2, "count", ""),
    ],
)
def test_cells_as_people_type_them(row, column, typed):
    assert read(changed(row, column, typed)) == read(GRID)


def test_a_unit_in_the_header_applies_to_its_column():
    assert read(changed(1, "M", "M (mm)")).fighters[0].profile.move == 2
    assert "row 2, column D" in refusal(changed(1, "M", "Move (in)"))


@pytest.mark.parametrize("wrap", [lambda band: band, lambda band: {"band": band, "cost": 0, "problems": []}])
def test_a_band_or_its_report_reads_back_from_json(wrap):
    band = read(GRID)
    assert read(b"\xef\xbb\xbf" + msgspec.json.encode(wrap(band))) == band

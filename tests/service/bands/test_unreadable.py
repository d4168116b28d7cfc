"""What cannot be read for certain is refused, with its row, its column and the cause."""

import pytest

from escarmouche_service.bands import MAX_BAND_BYTES
from tests.support.sheets import GRID, as_text, changed, refusal


@pytest.mark.parametrize(
    ("column", "typed", "message"),
    [
        ("C", "five", 'column E (C): "five" is not a number'),
        ("C", "4,5", 'column E (C): "4,5" is not a whole number'),
        ("C", "4+", 'column E (C): "4+" is not a whole number'),
        ("C", "4 cm", 'column E (C): "4 cm" is not a whole number'),
        ("C", "", "column E (C): a fighter with its own numbers needs its Combat (C)"),
        ("C", "-1", "column E (C): must be from 0 to 30, not -1"),
        ("D", "#REF!", "column G (D): its formula gave the error #REF!"),
        ("M", "20-25", 'column D (M): "20-25" is not a number'),
        ("M", "27-mai", 'column D (M): "27-mai" is not a length in centimetres'),
        ("M", "10 in", 'column D (M): "10 in" is in inches; give it in centimetres'),
        ("rank", "4", "column C (rank): must be from 1 to 3, not 4"),
        (
            "kind",
            "infantery",
            'column B (kind): "infantery" is not a kind of fighter; did you mean "infantry"?',
        ),
        ("leader", "maybe", 'column O (leader): "maybe" is neither yes nor no'),
        ("count", "41", "column N (count): must be from 0 to 40, not 41"),
        ("P", "", "column J (weapon): the weapon has no Power (P)"),
        ("range", "", "column L (R): a weapon with a Burst (R) needs a range"),
        ("name", "", "column A (name): the fighter has no name and no profile"),
        ("name", "x" * 61, "column A (name): has 61 characters; the most is 60"),
        ("name", "Red\x1b[31m", 'column A (name): "Red\\x1b[31m" holds a control character'),
    ],
)
def test_a_bad_cell(column, typed, message):
    assert refusal(changed(3, column, typed)) == f"row 3, {message}"


def test_every_bad_cell_at_once_counting_rows_as_the_spreadsheet_does():
    rows = [["A title"], [], *changed(2, "M", "fast")[:3], changed(4, "V", "?")[3]]
    assert [line.split(":")[0] for line in refusal(rows).splitlines()] == [
        "row 4, column D (M)",
        "row 6, column H (V)",
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "the file is empty"),
        (b"%PDF\x00\x01\x02 and so on", "not a text file"),
        (b"x" * (MAX_BAND_BYTES + 1), "at most 1 MB"),
        (GRID[1:], "no header found"),
        (GRID[:1], "row 1: there is no fighter under this header"),
        (changed(1, "leader", "leadr"), 'row 1, column O (leadr): is this the "leader" column?'),
        (changed(1, "rank", "R"), "row 1, column L (R): column C (R) already gives the burst"),
        (changed(1, "PV", "Move"), "row 1, column I (Move): column D (M) already gives the move"),
        ([row[:2] + row[3:] for row in GRID], 'no column for the rank ("R" is the Burst, Rafale)'),
        (changed(3, "count", 39), "row 4: a band has at most 40 fighters"),
        (as_text(GRID).replace("27.5", "27,5"), "row 4, column P: the row has 16 cells and the header 15"),
        (as_text(GRID).replace("Courier", '"Courier'), 'row 4: a quote (") is stray or never closed'),
        (
            as_text(GRID).encode() + "Zoé".encode("cp1252"),
            "line 6: the text is damaged, or only partly UTF-8",
        ),
        (as_text(GRID) + "\n" * 2000 + "Goose", "at most 2000 rows"),
        (
            '{"fighters": [\n{"profil": "x"}]}',
            'line 2: fighters[0].profil: no such field; did you mean "profile"?',
        ),
        ('{"fighters": [', "line 1: column 15: not JSON"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_a_bad_file(source, cause):
    assert cause in refusal(source)

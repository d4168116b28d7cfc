"""Whatever the reader is given, it answers with a band that can be sent on, or with a clear refusal."""

import random

import msgspec
import pytest

from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.profiles import Band
from escarmouche_domain.rules.setup.recruitment import band_cost, band_problems
from escarmouche_service.bands import BandError
from tests.support.mutations import damaged, mutated
from tests.support.sheets import GRID, as_text, ods, ods_rows, read, xlsx, xlsx_rows

TYPED = [
    *GRID[0],
    *(
        "",
        " ",
        "-",
        "0",
        "-3",
        "2,5",
        "1e99",
        "9" * 50,
        "nan",
        "٣",
        "²",
        '"',
        "\n",
        "\x1b[2J",
        "\u202e",
        "🐺",
    ),
    *("oui", "profil", "sorts", "arme 2", "P2", "base", "height", "Total", "#", "# x", "'", '=""', "x" * 99),
    *("hedge_witch", "mend, fire_bolt", "contact", "3 mm", "machine"),
]


def outcome(data):
    try:
        band = read(data)
    except BandError as error:
        assert error.mistakes
        assert all(mistake.message and str(mistake).isprintable() for mistake in error.mistakes)
        return "refused"
    assert msgspec.json.decode(msgspec.json.encode(band), type=Band) == band
    assert band_cost(starter_pack(), band) >= 0
    assert all(problem.detail("fr") for problem in band_problems(starter_pack(), band, own_numbers=False))
    return "read"


def retyped(rng):
    rows = [list(row) for row in GRID]
    for _ in range(rng.randint(1, 4)):
        row = rng.choice(rows)
        at = rng.randrange(len(row))
        row[at : at + rng.choice((0, 1, 1, 1, 1, 9))] = [rng.choice(TYPED)]
    return as_text(rows, rng.choice(",;\t")).encode(rng.choice(("utf-8", "utf-16")))


FILES = {
    "retyped cells": (retyped, 150),
    "damaged text": (lambda rng: damaged(as_text(GRID).encode(rng.choice(("utf-8", "cp1252"))), rng), 100),
    "changed JSON": (lambda rng: msgspec.json.encode(mutated(msgspec.json.decode(JSON), rng)), 100),
    "damaged xlsx": (lambda rng: xlsx(Band=damaged(xlsx_rows(GRID).encode(), rng).decode("latin-1")), 3),
    "damaged ods": (lambda rng: ods(damaged(ods_rows(GRID).encode(), rng).decode("latin-1")), 3),
}
JSON = msgspec.json.encode(read(GRID[:2]))


@pytest.mark.parametrize("kind", FILES)
def test_any_file_gives_a_band_or_a_clear_refusal(kind):
    make, times = FILES[kind]
    outcomes = {outcome(make(random.Random(seed))) for seed in range(times)}
    assert outcomes == {"read", "refused"} if times >= 100 else "refused" in outcomes

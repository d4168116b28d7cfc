import json
import random
import tomllib

import msgspec
import pytest

from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.pack_files.pack_reader import MAX_PACK_BYTES, read_pack
from escarmouche_domain.packs.schema import Pack
from tests.support.mutations import damaged, mutated
from tests.support.packs import EXAMPLE, extending, mistakes_in

SLOPPY = """[numbers]
rouds = 6  # a "comment" = [
[spells.frost]
name = '''Frost
[bite]'''
levl = 2
target = "ennemy"
effects = [
    { type = "wound", amount = 99 },
    { type = "heel", amount = 1 },
]
[profiles.hedge_witch.profile]
spells = ["frost", "mnd"]
[[scenarios.old_grudge.awards]]
per = "enemies_slain"
points = 1
when = "game"
[[scenarios.old_grudge.awards]]
per = "relics_carried"
points = 1
when = "game"
"""


def test_every_mistake_is_reported_at_once_with_its_line_and_a_suggestion():
    assert mistakes_in(SLOPPY) == [
        'line 3: numbers.rouds: no such field; did you mean "rounds"?',
        'line 7: spells.frost.levl: no such field; did you mean "level"?',
        'line 8: spells.frost.target: "ennemy" is unknown; did you mean "enemy"?',
        "line 10: spells.frost.effects[0].amount: must be from 1 to 30, not 99",
        'line 11: spells.frost.effects[1].type: "heel" is unknown; did you mean "heal"?',
        'line 14: profiles.hedge_witch.profile.spells[1]: the pack has no spell "mnd"; did you mean "mend"?',
        'line 20: scenarios.old_grudge.awards[1].per: can never score without objectives.action = "pick_up"',
    ]


def test_json_has_lines_too():
    text = json.dumps({"extends": "starter", "spells": {"mend": {"effects": [{"type": "heal"}]}}}, indent=1)
    with pytest.raises(PackError, match=r'^line 6: spells.mend.effects\[0\]: "amount" is missing$'):
        read_pack(text.encode())


def zones(*polygons):
    drawn = ("[" + ", ".join(f"{{x={x}, y={y}}}" for x, y in polygon) + "]" for polygon in polygons)
    return f'territories.t = {{ name = "T", zones = [{", ".join(drawn)}] }}'


def box(x, y, side=30):
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("spels = {}", 'no such part of a pack; did you mean "spells"?'),
        ('numbers.rounds = "5"', 'expected a whole number, not the text "5"'),
        ("numbers.rounds = true", "expected a whole number, not true"),
        ("numbers.rounds = 2.5", "must be a whole number, not 2.5"),
        ("numbers.gap = nan", "must be from 0 to 300, not nan"),
        ("numbers.gap = 9,5", "write decimals with a point"),
        ("numbers.gap =\u00a09", "a no-break space stands where a plain one must"),
        ("numbers.patrol_cards = 0", "must be from 1 to 10, not 0"),
        ("numbers.large_across = 50", "more than half the width of a table of 90 × 90 cm"),
        ("numbers = { large_across = 40, large_pieces = 8 }", "do not fit on a table of 90 × 90 cm"),
        ('name = "\\u001b[2J"', "holds a control character"),
        ('events."a b".name = "A"', 'events."a b": "a b" cannot be an id'),
        ('mishaps.7.name = "A"', "a face is from 1 to 6"),
        ('mishaps = [{ name = "A" }]', "must have exactly 6, but has 1"),
        ('remove.events = ["tol"]', 'the starter pack has no "tol"; did you mean "toll"?'),
        ('remove.territories = "all"', "territories: must have at least 1, but has 0"),
        ('events.toll.effects = [{ type = "summon", hostile = "troll" }]', 'did you mean "toll_troll"?'),
        ('events.toll.effects = [{ type = "wound", amount = 1 }]', "there is no caster and no target"),
        ('bands.lantern_watch.band.fighters = [{ profile = "halberdier" }]', "needs exactly one leader"),
        ('bands.lantern_watch.band.fighters = [{ profile = "halberdeer" }]', 'did you mean "halberdier"?'),
        (
            'hostiles.toll_troll.profile.weapons = [{id="a",power=1}, {id="a",power=2}]',
            "2 weapons have the id",
        ),
        ('scenarios.old_grudge.objectives = { action = "seize" }', "there are none"),
        ("scenarios.saints_spoons.objectives.fixed = [{ x = 120, y = 5 }]", "is off the table"),
        ('briefings.reaper.conditions = [{ count = "enemies_slain" }]', "is always met"),
        ('briefings.reaper.conditions = [{count="enemies_slain", at_least=2, at_most=1}]', "is never met"),
        (zones(box(0, 0), box(80, 70)), "zones[1]: goes off the table"),
        (zones(box(0, 0), [(60, 60), (99, 99), (99, 60), (60, 99)]), "zones[1]: crosses itself"),
        (zones(box(0, 0), box(29, 29)), "zones[1]: overlaps zones[0]"),
        (zones(box(0, 0), box(0, 0)), "zones[1]: overlaps zones[0]"),
        (zones(box(0, 0, 90), box(30, 30)), "zones[1]: overlaps zones[0]"),
        (zones(box(0, 0), box(70, 0), box(35, 70)), "not in clockwise order"),
        (zones(box(0, 0), box(70, 70, 8)), "zones[1]: cannot hold the band"),
    ],
    ids=lambda text: text[:30],
)
def test_one_mistake_is_reported_once(change, cause):
    [mistake] = mistakes_in(change)
    assert cause in mistake


def test_zones_may_share_an_edge():
    assert "t" in extending(zones(box(0, 0), box(30, 0))).territories


def test_removing_what_is_still_used_names_each_user():
    assert "profiles.hedge_witch.profile.spells" in "".join(mistakes_in('remove.spells = "all"'))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "this holds no pack"),
        (b"[numbers]\nrounds = 3", 'add extends = "starter"'),
        (b'extends = "other.toml"', 'only "starter" can be extended'),
        (b'{"extends": "starter", "name": "a", "name": "b"}', 'the key "name" is given twice'),
        (b'{"extends": "starter", "name": "\\ud800"}', "holds a control character"),
        (b'{"a":' * 50_000, "nested more than 16 deep"),
        (b"a." * 100_000 + b"a = 1", "nested more than 16 deep"),
        (b"a = " + b"9" * 5000, "far too many digits"),
        (b"#" * (MAX_PACK_BYTES + 1), "at most 1 MB"),
        (b'extends = "starter"\nnumbers.healers = [' + b"1," * 500 + b"]", "more than these 100 mistakes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_file_that_is_no_pack(data, cause):
    with pytest.raises(PackError) as caught:
        read_pack(data)
    assert cause in str(caught.value)


SPOILT = {
    "bytes": lambda rng: damaged(EXAMPLE.encode(), rng),
    "values": lambda rng: json.dumps(mutated(tomllib.loads(EXAMPLE), rng)).encode(),
}


@pytest.mark.parametrize("spoilt", SPOILT)
def test_any_file_gives_a_pack_or_a_clear_refusal(spoilt):
    outcomes = set()
    for seed in range(40):
        try:
            pack = read_pack(SPOILT[spoilt](random.Random(seed)))
        except PackError as error:
            assert error.mistakes
            assert all(mistake.message and str(mistake).isprintable() for mistake in error.mistakes)
            outcomes.add("refused")
        else:
            assert msgspec.json.decode(msgspec.json.encode(pack), type=Pack) == pack
            outcomes.add("read")
    assert outcomes == {"read", "refused"}

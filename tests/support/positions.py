"""A vocabulary for rule tests: a small pack, things to put on a table, and dice forced command by command.

Most tests are played along the line y = 45. Bases are 3 cm across, so a gap is the centres' distance less 3.
"""

import msgspec
import pytest
from msgspec.structs import replace

from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_domain.refusals import Refusal
from tests.support.games import Game

LANE = 45
SLING = {"id": "sling", "power": 5, "range": 40, "burst": 2}
CLUB = {"id": "club", "power": 5}
TROOPER = {
    "name": "Trooper", "kind": "infantry", "rank": 1, "move": 20, "combat": 4, "endurance": 3,
    "defence": 2, "will": 7, "weapons": [SLING, CLUB],
}  # fmt: skip
"""Against another: 6 dice to shoot and 9 to suppress (2 more up close), 7 to strike, 4 to disengage."""
BEAST = TROOPER | {"name": "Beast", "kind": "animal", "combat": 2, "weapons": [{"id": "bite", "power": 3}]}
"""3 dice to strike a trooper, and 2 when one disengages."""


def rectangle(x0, x1, y0, y1):
    return [{"x": x, "y": y} for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]


def entry(**fields):
    return {"name": {"en": "Entry", "fr": "Entrée"}, **fields}


def pack_with(numbers=None, **sections):
    """The numbers and two spells that the manual fixes, and otherwise content that no balancing touches."""
    starter = starter_pack()
    own = {"objective_base": 3, "objective_spacing": 15, "objective_margin": 5, "max_hostiles": 4}
    own |= {"control_range": 5, "centre_range": 15}
    south, north = rectangle(0, 100, 0, 20), rectangle(0, 100, 80, 100)
    west, east = rectangle(0, 20, 30, 70), rectangle(80, 100, 30, 70)
    zones = {"two": [south, north], "three": [south, west, north], "four": [south, west, north, east]}
    trio = [{"profile": "trooper", "leader": True}, {"profile": "trooper"}, {"profile": "trooper"}]
    harms = [entry(effects=[{"type": "wound", "amount": face - 1}]) for face in range(2, 7)]
    document = {
        "name": {"en": "Rule tests"},
        "numbers": msgspec.to_builtins(starter.numbers) | own | (numbers or {}),
        "factions": {},
        "profiles": {"trooper": entry(profile=TROOPER)},
        "hostiles": {"beast": entry(profile=BEAST)},
        "bands": {"trio": entry(band={"fighters": trio})},
        "spells": {id: msgspec.to_builtins(starter.spells[id]) for id in ("fire_bolt", "mend")},
        "mishaps": [msgspec.to_builtins(starter.mishaps[0]), *harms],
        "events": {"lull": entry()},
        "territories": {id: entry(zones=polygons) for id, polygons in zones.items()},
        "scenarios": {"brawl": entry(awards=[])},
        "briefings": {"survive": entry(points=3, conditions=[{"count": "fighters_alive", "at_least": 1}])},
    }
    return msgspec.convert(document | sections, Pack)


PACK = pack_with()


def mission(**scenario):
    """What to add to a game's request to play a scenario with these fields."""
    return {"pack": pack_with(scenarios={"test": entry(**{"awards": []} | scenario)}), "scenario": "test"}


def fighter(id, x, y=LANE, *, maximum=None, **fields):
    """The id's first letter gives the seat: `a` and `a2` are seat 0's, `b` seat 1's, and so on."""
    now = {key: fields.pop(key) for key in ("health", "reaction", "gauge", "leader") if key in fields}
    profile = TROOPER | {"name": id.upper(), "health": maximum} | fields
    seat = "abcd".index(id[0])
    return "fighters", {"id": id, "seat": seat, "at": {"x": x, "y": y}, "profile": profile, **now}


def sorcerer(id, x, y=LANE, **fields):
    return fighter(id, x, y, spells=["fire_bolt", "mend"], **fields)


def archer(id, x, y=LANE, **fields):
    """It has a marker and cannot walk, so it reacts only by shooting."""
    return fighter(id, x, y, reaction=True, move=0, **fields)


def guard(id, x, y=LANE, **fields):
    """It has a marker and cannot shoot, so it reacts only by intercepting."""
    return fighter(id, x, y, reaction=True, weapons=[CLUB], **fields)


def hostile(id, x, y=LANE, health=None, **profile):
    return "hostiles", {"id": id, "at": {"x": x, "y": y}, "profile": BEAST | profile, "health": health}


def sentinel(id, x, y=LANE):
    return "sentinels", {"id": id, "at": {"x": x, "y": y}}


def objective(id, x, y=LANE):
    return "objectives", {"id": id, "at": {"x": x, "y": y}}


def _piece(kind, x0, x1, y, fields):
    return "terrain", {"id": f"{kind}-{x0}-{y[0]}", "kind": kind, "polygon": rectangle(x0, x1, *y), **fields}


def solid(x0, x1, height, y=(0, 90), **fields):
    """Like the other pieces, it runs right across the table unless `y` gives its two ends."""
    return _piece("solid", x0, x1, y, {"height": height, **fields})


def area(x0, x1, ground="clear", y=(0, 90), **fields):
    return _piece("area", x0, x1, y, {"ground": ground, **fields})


def pit(x0, x1, depth, y=(0, 90), **fields):
    return _piece("pit", x0, x1, y, {"depth": depth, **fields})


def walk(x, y=LANE):
    return {"x": x, "y": y}


def climb(x, y=LANE):
    return {"x": x, "y": y, "via": "climb"}


def jump(x, y=LANE):
    return {"x": x, "y": y, "via": "jump"}


def near(x, y=LANE, z=0, within=0.03):
    return pytest.approx((x, y, z), abs=within)


A = fighter("a", 10)
BYSTANDER = fighter("b", 87, 87)
SPARE = fighter("a9", 3, 3)
"""With a bystander and a spare, both seats stay in the game whoever dies."""


class Skirmish(Game):
    def play(self, command, *, rolls=(), seat=None, **fields):
        """Sent by whoever must decide. It must roll exactly `rolls`: each (dice, successes), or its faces."""
        forced = [
            roll if isinstance(roll, list) else [4] * roll[1] + [3] * (roll[0] - roll[1]) for roll in rolls
        ]
        match, chance_state = self.state.match, self.state.match.chance_state
        dice = (*[1] * chance_state.dice, *[face for faces in forced for face in faces])
        chance_state = replace(chance_state, script=replace(chance_state.script, dice=dice))
        self.state = replace(self.state, match=replace(match, chance_state=chance_state))
        events = self.do(self.asks[0][0] if seat is None else seat, command, **fields)
        assert [list(event.faces) for event in events if event.type == "dice_rolled"] == forced
        return self

    def move(self, *path, rolls=()):
        return self.play("move", path=list(path), rolls=rolls)

    def react(self, fighter, reaction, rolls=()):
        return self.play("react", fighter=fighter, reaction=reaction, rolls=rolls)

    def end(self, rolls=()):
        return self.play("end_activation", rolls=rolls)

    def activate(self, fighter):
        return self.play("activate", fighter=fighter)

    def skip(self, *fighters):
        for id in fighters:
            self.activate(id).end()
        return self

    def refusal(self, command, **fields):
        return self.refused(self.asks[0][0], command, **fields)

    def where(self, id):
        return self[id].at.x, self[id].at.y, self[id].at.z

    def told(self, type):
        return [event for event in self.events if event.type == type]

    @property
    def offers(self):
        return [(offer.fighter, offer.reaction) for offer in self.state.pending[0].offers]

    @property
    def terms(self):
        """The breakdown of the latest pool."""
        return {term.rule: term.dice for term in self.told("dice_rolled")[-1].pool}

    @property
    def scores(self):
        return [side.score for side in self.battle.sides]


def position(*things, **fields):
    lists = {kind: [thing for its, thing in things if its == kind] for kind, _ in things}
    return {"seats": max(2, *[1 + fighter["seat"] for fighter in lists["fighters"]]), **lists, **fields}


def lay_out(*things, cards=None, pack=PACK, round=1, zones=(), briefings=(), **request):
    """`cards` are seats, "patrol" or "event". By default, every round has one per fighter, as listed."""
    laid = position(*things, round=round, zones=zones, briefings=briefings)
    cards = cards or [fighter["seat"] for fighter in laid["fighters"]] * 5
    script = {"cards": [card if isinstance(card, str) else f"seat:{card}" for card in cards]}
    return Skirmish.open(pack, position=laid, script=script, **request)


def start(*things, **request):
    """The position, with `a` activated."""
    return lay_out(*things, **request).activate("a")


def before_patrol(*things, **request):
    """With `a` activated. Next come a patrol card and one of seat 1's."""
    return start(*things, cards=[0, "patrol", 1], **request)


def scenery(large=(16, 16, 16), small=(2, 2, 2, 2, 2)):
    """Clear round patches of these widths, which make a table legal and are in nobody's way."""
    return [
        {"id": f"patch{n}", "kind": "area", "circle": {"x": 10 + 9 * n, "y": LANE, "radius": across / 2}}
        for n, across in enumerate((*large, *small))
    ]


def seated(seats=2, pack=PACK, terrain=(), **request):
    """A game on an open table with every seat taken, waiting for the briefings."""
    terrain = [*scenery(), *[piece for _, piece in terrain]]
    return Skirmish.seated(seats, pack=pack, terrain=terrain, script={"cards": ["patrol"]}, **request)


def refusal_of(attempt, *arguments, **fields):
    """The rule or code that refuses the attempt, which has a sentence in each language."""
    with pytest.raises(Refusal) as caught:
        attempt(*arguments, **fields)
    assert caught.value.detail("en") != caught.value.detail("fr")
    return caught.value.key

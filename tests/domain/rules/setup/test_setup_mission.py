import pytest

from tests.support.positions import (
    PACK,
    Skirmish,
    area,
    entry,
    mission,
    near,
    pack_with,
    rectangle,
    refusal_of,
    scenery,
    seated,
    walk,
)

STONES = mission(objectives={"action": "seize", "per_player": 2, "fixed": [{"x": 50, "y": 50}]})


def briefed(game):
    return game.play_defaults(until=lambda game: game.asks[0][1] != "briefing")


def test_what_the_host_does_not_choose_is_drawn():
    pack = pack_with(scenarios={id: entry(awards=[]) for id in "xy"})
    games = [Skirmish.open(pack, secret=f"{n}", seats=3, terrain=scenery()) for n in range(12)]
    assert {(game.battle.scenario, game.battle.territory) for game in games} == {
        ("x", "three"),
        ("y", "three"),
    }


def test_the_territory_must_suit_the_number_of_players():
    assert refusal_of(Skirmish.open, PACK, seats=2, territory="four") == "setup.mission.territory"
    pack = pack_with(territories={"two": entry(zones=[rectangle(0, 20, 0, 90), rectangle(70, 90, 0, 90)])})
    assert refusal_of(Skirmish.open, pack, seats=3) == "setup.mission.seats"


def test_briefings_are_chosen_at_the_same_time_and_in_secret():
    game = seated(3)
    assert game.asks == [(0, "briefing"), (1, "briefing"), (2, "briefing")]
    assert game.refusal("choose_briefing", briefing="win") == "setup.mission.briefing"
    game.play("choose_briefing", seat=1, briefing="survive")
    assert [game.view(seat).briefings[1] for seat in (0, 1, None)] == [None, "survive", None]


def test_the_scenarios_objectives_come_after_the_briefings_and_then_the_players_in_turn():
    game = seated(**STONES)
    assert not game.battle.objectives
    game.play_defaults(until=lambda game: game.asks[0][1] == "sentinel")
    assert [placed.seat for placed in game.told("objective_placed")] == [None, 0, 1, 0, 1]


@pytest.mark.parametrize(("bad", "good"), [(walk(63), walk(63.1)), (walk(20, 24.4), walk(20, 24.5))])
def test_an_objective_keeps_away_from_the_others_and_from_every_zone(bad, good):
    game = briefed(seated(**STONES))
    assert game.refusal("place_objective", at=bad) == "setup.mission.objective"
    assert game.play("place_objective", at=good).where("o2") == near(**good)


def test_a_fixed_objective_moves_to_the_nearest_safe_spot():
    game = briefed(seated(terrain=[area(44, 50, "deadly", y=(35, 55))], **STONES))
    assert game.where("o1") == near(42.5, within=0.1)


def test_objectives_with_no_room_are_left_out():
    scenario = entry(awards=[], objectives={"action": "seize", "per_player": 2})
    game = seated(pack=pack_with({"objective_spacing": 200}, scenarios={"stones": scenario}))
    game.play_defaults(until=lambda game: game.asks[0][1] == "sentinel")
    assert list(game.battle.objectives) == ["o1"]

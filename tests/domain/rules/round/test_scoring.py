import pytest

from tests.support.positions import (
    BYSTANDER,
    A,
    area,
    fighter,
    hostile,
    mission,
    objective,
    rectangle,
    solid,
    start,
    walk,
)

ZONES = [rectangle(0, 20, 0, 90), rectangle(70, 90, 0, 90)]


def counting(tally, *things, action="seize", when="round", **request):
    awards = [{"per": tally, "points": 2, "when": when}]
    scenario = mission(awards=awards, objectives={"action": action, "per_player": 1})
    return start(*things, zones=ZONES, **scenario, **request)


def counts(game):
    """What each seat is credited with when the round ends."""
    game.play_defaults(until=lambda game: game.told("round_ended"))
    return [score / 2 for score in game.scores]


@pytest.mark.parametrize(
    ("tally", "expected"),
    [
        ("fighters_alive", [3, 2]),
        ("percent_alive", [75, 100]),
        ("leaders_alive", [0, 1]),
        ("fighters_in_enemy_zones", [1, 0]),
        ("enemies_in_own_zone", [0, 1]),
        ("fighters_on_high", [0, 1]),
        ("fighters_near_centre", [1, 0]),
    ],
)
def test_fighters_are_counted_by_where_and_whether_they_stand(tally, expected):
    band = A, fighter("a2", 70.1, 10), fighter("a3", 28.5), fighter("a4", 45, health=0, leader=True)
    rivals = fighter("b", 20.1, 80, leader=True), fighter("b2", 61.6)
    assert counts(counting(tally, *band, *rivals, solid(60, 65, 3), solid(5, 15, 2.9))) == expected


@pytest.mark.parametrize(
    ("tally", "count"),
    [("enemies_slain", 1), ("enemy_ranks_slain", 3), ("leaders_slain", 1), ("hostiles_slain", 0)],
)
def test_a_kill_is_credited_to_the_seat_whose_fighter_dealt_the_last_wound(tally, count):
    game = counting(tally, A, BYSTANDER, fighter("b2", 40, rank=3, leader=True), cards=[0, 1, 0])
    assert counts(game.play("fire", target="b2", rolls=[(6, 6)])) == [count, 0]


@pytest.mark.parametrize(("victim", "expected"), [("a2", [0, 0]), ("b2", [1, 0])])
def test_a_friendly_kill_earns_nothing(victim, expected):
    game = counting("enemies_slain", A, BYSTANDER, fighter(victim, 20, health=1), cards=[0, 1, 0])
    blast = {"type": "wound", "amount": 1, "on": "fighters", "within": 15}
    game.play("improvise", description="A keg", characteristic="will", successes=1, effects=[blast])
    game.play("vote", accept=True, rolls=[(7, 7)])
    assert (game[victim].health, counts(game)) == (0, expected)


def test_hostiles_are_counted_apart():
    game = counting("hostiles_slain", A, BYSTANDER, hostile("h", 40))
    assert counts(game.play("fire", target="h", rolls=[(6, 6)])) == [1, 0]


def test_a_death_by_the_ground_is_nobodys_kill():
    assert counts(counting("enemies_slain", A, BYSTANDER, area(15, 16, "deadly")).move(walk(20))) == [0, 0]


@pytest.mark.parametrize(
    ("tally", "action"),
    [("objectives_seized", "seize"), ("objectives_searched", "search"), ("relics_carried", "pick_up")],
)
def test_objectives_count_for_whoever_took_the_scenarios_action(tally, action):
    game = counting(tally, A, BYSTANDER, objective("o", 13), objective("p", 87, 84), action=action)
    assert counts(game.play("interact", objective="o")) == [1, 0]


@pytest.mark.parametrize(
    ("others", "expected"), [([], [1, 0]), ([fighter("b2", 26)], [0, 0]), ([fighter("b2", 26.1)], [1, 0])]
)
def test_an_objective_is_controlled_by_strictly_the_most_fighters_near_it(others, expected):
    assert counts(counting("objectives_controlled", A, BYSTANDER, objective("o", 18), *others)) == expected


@pytest.mark.parametrize(("when", "points"), [("round", 4), ("game", 2)])
def test_an_award_comes_every_round_or_once_at_the_end(when, points):
    assert counting("fighters_alive", A, BYSTANDER, when=when, round=4).play_defaults().scores == [points] * 2

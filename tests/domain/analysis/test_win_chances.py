"""The win chance is sound anywhere, fair to both seats, and moves the right way."""

from itertools import permutations
from statistics import fmean
from typing import get_args

import pytest
from msgspec.structs import replace

from escarmouche_domain.analysis.winning import roster, win_chances
from escarmouche_domain.analysis.winning.counts import Counts
from escarmouche_domain.analysis.winning.fighting import Fighting
from escarmouche_domain.analysis.winning.model import learnt_model
from escarmouche_domain.analysis.winning.network import SITUATION, Network
from escarmouche_domain.analysis.winning.threats import Threats
from escarmouche_domain.analysis.winning.traits import TRAITS
from escarmouche_domain.engine.folding.edits import changed_figure, changed_side
from escarmouche_domain.engine.table import Table
from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.rules.round.scoring import TALLIES
from escarmouche_domain.views import view
from escarmouche_domain.work.meter import counted
from tests.support.games import Game
from tests.support.packs import extending
from tests.support.skirmishes import BOW, SWORD, fighter, marker, played, position

SEEDS = (1, 2, 3)


def share(game, seat=0, viewer=None):
    return win_chances(game.view(viewer), game.pack).shares[seat]


def running(seed, every, players=2, bot="tactician"):
    return [state for state in played(seed, players, bot)[::every] if state.battle.status == "playing"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_chances_add_up_from_the_lobby_to_the_end(players):
    states = played(1, players, "random")
    for state in [*states[:20], *states[20::7]]:
        chances = win_chances(view(state, state.seq % players), state.match.pack)
        assert sum(chances.wins) + chances.draw == pytest.approx(1)
        assert sum(chances.shares) == pytest.approx(1)
        assert all(0 <= win <= part <= 1 for win, part in zip(chances.wins, chances.shares, strict=True))


def test_it_is_exact_once_the_game_is_over():
    won, drawn = (position(fighter("a", 10, 10), fighter("b", 80, 80)) for _ in range(2))
    won.do(0, "resign")
    drawn.play_defaults()
    assert win_chances(won.view(), won.pack).wins == (0, 1)
    chances = win_chances(drawn.view(), drawn.pack)
    assert (chances.wins, chances.draw, chances.shares) == ((0, 0), 1, (0.5, 0.5))


def test_one_who_has_resigned_has_no_chance():
    game = Game.seated(3).play_defaults(until=lambda game: game.battle.status == "playing")
    game.do(1, "resign")
    assert share(game, 1) == 0 < min(share(game, 0), share(game, 2))


@pytest.mark.parametrize("seed", SEEDS)
def test_it_counts_what_stands_on_the_table_as_the_rules_do(seed):
    for state in running(seed, 25):
        table = Table(state.match.pack, state.battle)
        counts = Counts(Fighting(table, learnt_model().perils))
        for tally in get_args(Tally):
            now = [count.now for count in counts.of(tally)]
            assert now == pytest.approx([TALLIES[tally](table, seat) for seat in (0, 1)]), tally


def test_the_chance_of_a_turn_before_the_last_patrol_is_exact():
    game = position(fighter("a1", 10, 10), fighter("a2", 20, 10), fighter("b", 80, 80), cards=("seat:1",))
    orders = set(permutations("aappp"))
    expected = fmean("".join(order).rpartition("p")[0].count("a") / 2 for order in orders)
    assert Threats(Table(game.pack, game.view())).turns == pytest.approx([expected, expected, 1])


def test_seats_that_change_places_exchange_their_chances():
    def game(first, second, cards):
        return position(
            fighter(f"{first}1", 30, 30, SWORD, health=3),
            fighter(f"{first}2", 40, 25, BOW),
            fighter(f"{second}1", 35, 45, SWORD, reaction=True),
            hostiles=[{"id": "h", "at": {"x": 50, "y": 40}, "profile": "ditch_wolf"}],
            scenario="wolf_bounty",
            cards=cards,
        )

    assert share(game("a", "b", ["seat:0"]), 0) == pytest.approx(share(game("b", "a", ["seat:1"]), 1))


def test_what_was_judged_before_changes_neither_the_answer_nor_the_work():
    def judged(state):
        return counted(lambda: win_chances(view(state, 0), state.match.pack))

    states = running(1, 10)
    warm = [judged(state) for state in states]
    for state, expected in zip(states, warm, strict=True):
        roster._ROSTERS.clear()
        assert judged(state) == expected


def test_it_reads_a_scenario_and_not_its_id():
    pack = extending("""
        [scenarios.other]
        name = "Other"
        objectives = { action = "seize", per_player = 2 }
        awards = [{ per = "objectives_seized", points = 1, when = "round" }]
    """)
    figures = fighter("a", 40, 40, SWORD), fighter("b", 80, 80, SWORD)
    stones, other, grudge = (
        share(position(*figures, scenario=id, pack=pack, objectives=[marker("o", 40, 45)]))
        for id in ("boundary_stones", "other", "old_grudge")
    )
    assert stones == other > grudge + 0.05


def test_a_briefing_counts_for_its_owner_alone():
    def game(briefing):
        figures = fighter("a", 10, 10, leader=True), fighter("b", 80, 80)
        return position(*figures, briefings=[briefing, "reaper"], pack=extending("numbers.rounds = 1"))

    safe, hopeless = game("safe_return"), game("reaper")
    assert share(safe, viewer=0) > share(hopeless, viewer=0) + 0.2
    assert [share(safe, viewer=viewer) for viewer in (None, 1)] == [
        share(hopeless, viewer=v) for v in (None, 1)
    ]


def test_the_card_is_worth_having_when_the_first_blow_is_at_stake():
    figures = fighter("a", 40, 40, SWORD), fighter("b", 40, 55, SWORD)
    assert share(position(*figures, cards=["seat:0"])) > share(position(*figures, cards=["seat:1"])) + 0.05


def test_wiping_out_the_enemy_does_not_save_a_seat_that_is_behind():
    game = position(fighter("a", 40, 40, SWORD), fighter("b", 40, 55))
    wiped = changed_figure(changed_side(game.battle, 1, score=12), "b", health=0, slain_by=0)
    assert win_chances(wiped, game.pack).wins[1] > 0.99


@pytest.mark.parametrize("seed", SEEDS)
def test_points_help_and_deaths_hurt(seed):
    for state in running(seed, 30):
        battle, pack = replace(state.battle, activation=None, pending=()), state.match.pack
        own = [f.id for f in battle.fighters.values() if f.seat == 0 and f.health]
        before = win_chances(battle, pack).shares[0]
        assert win_chances(changed_side(battle, 0, score=battle.sides[0].score + 1), pack).shares[0] >= before
        for id in own[1:]:
            assert (
                win_chances(changed_figure(battle, id, health=0, slain_by=1), pack).shares[0] < before + 0.01
            )


def test_the_work_for_a_crowd_grows_no_faster_than_the_crowd():
    game = position(fighter("a", 10, 10, SWORD), fighter("b", 80, 80, SWORD))
    a, b = game["a"], game["b"]

    def judged(count):
        crowd = {f"f{n}": replace(a if n % 3 else b, id=f"f{n}") for n in range(count)}
        return counted(lambda: win_chances(replace(game.battle, fighters=crowd), game.pack))

    (chances, some), (_, more) = judged(90), judged(450)
    assert chances.wins[0] > 0.6
    assert more <= 5 * some


def test_a_fighters_prey_is_the_hostiles_within_its_reach():
    def prey(x, health):
        game = position(
            fighter("a", 10, 10, SWORD),
            fighter("b", 15, 20, SWORD),
            hostiles=[{"id": "h", "at": {"x": x, "y": 10}, "profile": "toll_troll"}],
        )
        return Threats(Table(game.pack, changed_figure(game.battle, "h", health=health))).prey(0)

    assert prey(85, 1) == (0, 0)
    (reach, kill), (_, tough) = prey(20, 1), prey(20, 12)
    assert 0 < tough < kill == reach


def test_the_networks_correction_is_bounded_and_counts_a_crowd_as_one_band():
    network = Network({name: [0.0] for name in (*TRAITS, *SITUATION)}, [[1.0]], [[0.1]])

    def corrections(own, others, size):
        bands = [[[0.0] * len(TRAITS)] * count for count in (own, others)]
        return network.corrections(bands, [[0.0] * len(SITUATION)] * 2, 0, size)

    assert corrections(8, 4, 14) == pytest.approx([0.2, -0.2]) == corrections(80, 40, 140)
    assert corrections(40, 1, 14) == [1, -1]

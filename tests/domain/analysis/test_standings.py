import copy

import pytest

from escarmouche_domain.analysis.standings import standings
from escarmouche_domain.evolve import state_at
from escarmouche_domain.views import view
from tests.support.analysis import BRIEFINGS, brawl, played, unscripted
from tests.support.games import Game
from tests.support.logs import whole_game
from tests.support.positions import entry, fighter, pack_with


def of(game, viewer=None, language="en"):
    return standings(game.view(viewer), game.pack, language)


def lines(side):
    return [reason.sentence for reason in side.reasons]


def skirmish():
    """Seat 0 has held the objective for a round, holds it still, and has slain one enemy."""
    things = fighter("a", 41), fighter("a2", 25, 55), fighter("b", 60, health=1), fighter("b2", 80, 80)
    game = brawl(*things, round=3).skip("a", "a2", "b", "b2")
    return game.activate("a").play("fire", target="b", rolls=[(8, 3)])


def test_points_are_told_award_by_award_with_the_viewers_own_briefing():
    own, other = of(skirmish(), 0).sides

    assert (own.score, own.projected, other.projected) == (1, 8, 0)
    assert lines(own) == [
        "1 point for 1 objective held, over the rounds played.",
        "1 point for 1 objective held, when the round ends.",
        "3 points for 1 enemy slain, when the game ends.",
        "3 points for the briefing “Entry”, if it still holds at the end.",
    ]
    assert [reason.scored for reason in own.reasons] == [True, False, False, False]
    assert lines(other)[-1] == "Nothing for now: 3 points per enemy slain, when the game ends."
    assert other.briefing is None
    assert of(skirmish()).sides[0].projected == 5


def test_a_briefing_is_told_condition_by_condition_in_either_language():
    briefing = of(skirmish(), 1, "fr").sides[1].briefing

    assert (briefing.id, briefing.points, briefing.achieved) == ("hunt", 4, False)
    assert [(condition.met, condition.sentence) for condition in briefing.conditions] == [
        (False, "0 ennemi abattu ; il en faut au moins 1."),
        (True, "0 combattant près du centre ; il n’en faut pas."),
    ]


def test_the_chances_add_up_and_are_said_to_be_estimates():
    now = of(skirmish())

    assert sum(side.win_chance for side in now.sides) + now.draw_chance == pytest.approx(1)
    assert now.sides[0].win_chance > 0.6
    assert now.sentence.startswith(
        "If the game ended now, secret briefings aside: 5 for Player 1, 0 for Player 2."
    )
    assert "estimated between bots" in now.sentence


@pytest.mark.parametrize("seed", range(3))
def test_the_projection_is_what_the_referee_scores_if_the_game_is_stopped_there(seed):
    game = unscripted(seed, round=3)

    def check(game):
        stopped = copy.copy(game)
        stopped.commits = []
        stopped.do(None, "adjudicate")
        assert [of(game, seat).sides[seat].projected for seat in (0, 1)] == stopped.scores

    played(game, seed=seed, until=check)
    assert len(game.commits) > 5


def test_at_the_end_the_standings_are_the_result():
    game = whole_game()
    end, result = of(game), game.battle.result

    assert tuple(side.projected for side in end.sides) == result.scores
    assert tuple(sum(reason.points for reason in side.reasons) for side in end.sides) == result.scores
    assert all(reason.scored and reason.source != "earlier" for side in end.sides for reason in side.reasons)
    assert [side.win_chance for side in end.sides] == [float(result.winners == (seat,)) for seat in (0, 1)]
    assert all(side.briefing for side in end.sides)


def test_points_that_are_being_scored_are_not_counted_twice():
    game = skirmish().end().skip("a2", "b2")
    game.play_defaults()
    assert game.scores == [9, 0]

    scoring = [commit for commit in game.commits if any(e.type == "points_scored" for e in commit.events)]
    assert len(scoring) == 3
    for commit in scoring[1:]:
        totals = {
            standings(
                view(state_at(game.commits, event.seq), 0), game.pack, so_far=commit.events[: index + 1]
            )
            .sides[0]
            .projected
            for index, event in enumerate(commit.events)
        }
        assert totals <= {8, 9}


def test_points_of_several_round_awards_are_not_put_down_to_one():
    awards = [{"per": per, "points": 1, "when": "round"} for per in ("fighters_alive", "leaders_alive")]
    pack = pack_with(scenarios={"brawl": entry(awards=awards)}, briefings=BRIEFINGS)
    game = brawl(pack=pack).skip("a", "a2", "b", "b2")

    assert lines(of(game).sides[0])[0] == "2 points scored earlier."


def test_a_player_who_has_resigned_scores_no_more_and_cannot_win():
    game = brawl(fighter("a", 41), fighter("b", 60), fighter("c", 80), briefings=("hunt",) * 3)
    game.do(0, "resign")
    side = of(game, 0).sides[0]

    assert (side.projected, side.win_chance, side.briefing.achieved) == (0, 0, False)


def test_there_are_standings_before_the_battle_and_for_one_that_never_began():
    assert of(Game.open()).sentence == "The battle has not begun."
    game = Game.seated()
    game.do(0, "choose_briefing", briefing=min(game.pack.briefings))
    assert [side.projected for side in of(game).sides] == [0, 0]

    game.play_defaults(until=lambda game: game.battle.fighters)
    game.do(None, "adjudicate")
    assert not [reason for side in of(game).sides for reason in side.reasons if reason.points]

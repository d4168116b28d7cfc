import re
from functools import cache

import pytest
from msgspec.structs import replace

from escarmouche_domain.analysis.review import examining, review
from escarmouche_domain.analysis.review.episodes import episodes_of, turns_of
from escarmouche_domain.analysis.review.loss import _sure_loss, choices_in
from escarmouche_domain.analysis.search import QUICK, Plan, PlanSearch
from escarmouche_domain.evolve import fold
from escarmouche_domain.log import read_log
from escarmouche_domain.text.analysis.review_lines import swing_line
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.views import view
from tests.support.analysis import brawl, played, unscripted
from tests.support.games import Game, as_command
from tests.support.logs import frozen, log_of
from tests.support.positions import archer, fighter, hostile

INTO_THE_POOL = {"path": [{"x": 22, "y": 32}]}


@cache
def reviewed():
    game = played(unscripted(1), "tactician", "random")
    return game, review(game.commits)


def check_sums(found, game):
    winners = game.battle.result.winners if game.battle.result else None
    for side in found.sides:
        assert side.start + side.play + side.luck == pytest.approx(side.result)
        assert side.luck == pytest.approx(sum(point.luck[side.seat] for point in found.points))
        assert (
            sum(source.points for source in side.sources) == side.score == game.battle.sides[side.seat].score
        )
        if winners is not None:
            assert side.result == (1 / len(winners) if side.seat in winners else 0)
    assert [point.seq for point in found.points] == sorted({point.seq for point in found.points})


def test_start_play_and_luck_add_up_to_the_result_and_the_sources_to_the_score():
    game, found = reviewed()

    check_sums(found, game)
    assert (found.seq, found.unjudged) == (game.state.seq, 0)
    assert all(side.dice_luck and side.card_luck and side.judged for side in found.sides)
    assert all(source.source != "earlier" for side in found.sides for source in side.sources)
    assert found.turning_points
    assert all(turn.swing == pytest.approx(turn.play + turn.luck) for turn in found.turning_points)


def test_the_better_commands_are_accepted_from_a_fork():
    game, found = reviewed()

    assert [mistake.loss for mistake in found.mistakes] == sorted(
        (m.loss for m in found.mistakes), reverse=True
    )
    assert found.mistakes
    for mistake in found.mistakes:
        fork = game.fork(at=mistake.at)
        assert mistake.better
        for command in mistake.better:
            fork.do(mistake.seat, command)


def test_the_languages_differ_only_in_their_sentences_and_an_import_not_at_all():
    game, found = reviewed()
    french = review(read_log(log_of(game)).commits, "fr")

    assert french.points == found.points
    assert [replace(m, sentence="") for m in french.mistakes] == [
        replace(m, sentence="") for m in found.mistakes
    ]
    assert all(" valait " in mistake.sentence for mistake in french.mistakes)
    assert all("chances de victoire" in turn.sentence for turn in french.turning_points)


def test_a_blunder_is_the_worst_mistake_and_is_play_not_luck():
    game = brawl()
    at = game.state.seq
    game.activate("a").play("move", **INTO_THE_POOL)

    found = review(game.commits)

    worst = found.mistakes[0]
    assert (worst.at, worst.until, worst.seat) == (at, game.state.seq, 0)
    assert [command.type for command in worst.played] == ["activate", "move"]
    assert (worst.played_track[-1].x, worst.played_track[-1].y) == (22, 32)
    assert worst.loss > 0.15
    assert found.points[-1].play[0] < -0.1
    assert re.match(r"A moves into the .+\. A is slain", found.sides[0].worst.sentence)
    assert found.sides[0].worst.sentence.endswith("mostly by play.")
    assert found.sides[1].best.sentence.endswith("mostly by Player 1’s play.")
    assert review(game.commits, "fr").sides[1].best.sentence.startswith("A entre dans ")
    assert found.sides[0].sentence.endswith(
        f"Over 1 choice, the best plan was worth at least {round(100 * worst.loss, 1):g} more on average."
    )


@pytest.mark.parametrize(
    ("actor", "play", "dice", "cards", "ending"),
    [
        (0, 0.02, 0.09, 0, "11 points of win chance, mostly on the dice."),
        (0, 0.04, 0.05, 0, "9 points of win chance, on the dice and by play."),
        (0, -0.08, 0, 0.14, "6 points of win chance, mostly on the cards."),
        (None, 0.06, 0, 0.04, "10 points of win chance, partly on the cards."),
    ],
)
def test_a_swing_names_its_main_causes(actor, play, dice, cards, ending):
    game = brawl()
    voice = Voice(game.battle, game.pack, game.state.match.players, "en")

    assert swing_line(voice, 0, actor, play, dice, cards) == f"Player 1 gains {ending}"


def test_a_swing_says_who_struck_and_belongs_to_the_round_that_it_ended():
    things = fighter("a", 25, health=1), fighter("a2", 5, 5), fighter("b", 60), hostile("h", 33)
    game = brawl(*things, cards=[1, 0, 0, "patrol", "patrol", "patrol", 1], seed=1)
    game.skip("b", "a2").activate("a").do(0, "end_activation")

    worst = review(game.commits).sides[0].worst

    assert (worst.round, game.battle.round) == (4, 5)
    assert "Beast attacks A (bite). A is slain!" in worst.sentence
    assert "play" not in worst.sentence


def test_a_loss_is_judged_before_the_dice():
    def loss(hits):
        return review(brawl().activate("a").play("fire", target="b", rolls=[(6, hits)]).commits).sides[0].loss

    assert loss(0) == loss(6)


def test_a_plan_that_is_put_off_costs_less_than_one_that_is_passed_up():
    def mistake(idler):
        things = (
            archer("a", 25),
            fighter("a2", 5, 5, weapons=[]),
            fighter("b", 60, health=1),
            fighter("b2", 85, 85),
        )
        return review(brawl(*things).skip(idler).commits).mistakes[0]

    passed_up, put_off = mistake("a"), mistake("a2")

    assert passed_up.better == put_off.better
    assert put_off.loss < passed_up.loss / 2


def test_a_lesser_gain_is_less_surely_a_mistake_than_the_difference_says():
    game = brawl(archer("a", 25), fighter("a2", 5, 5), fighter("b", 60, health=1), fighter("b2", 60, 55))
    game.activate("a")
    search = PlanSearch(game.view(0), game.pack, effort=QUICK)
    difference = search.best(1)[0].chance - search.value([as_command({"type": "fire", "target": "b2"})])

    game.play("fire", target="b2", rolls=[(6, 0)])

    assert difference / 5 < review(game.commits).sides[0].loss < 0.9 * difference


def test_a_gamble_is_doubted_even_if_it_averages_nothing():
    game = brawl().activate("a").play("end_activation")
    (choice,) = choices_in(list(episodes_of(*turns_of(game.commits), 0))[-1])
    search = PlanSearch(view(choice.before, 0), game.pack, effort=QUICK)
    idle = search.value(choice.commands)
    better, gamble = Plan((), idle + 0.2), Plan((), idle, variance=0.05**2)

    assert _sure_loss(search, choice, better, Plan((), idle)) == pytest.approx(0.2)
    assert _sure_loss(search, choice, better, gamble) == pytest.approx(0.15)


def test_a_shot_passed_up_after_a_move_is_found_where_the_search_misses_the_place(monkeypatch):
    monkeypatch.setattr("escarmouche_domain.analysis.search.ideas.places", lambda *_: [])
    monkeypatch.setattr("escarmouche_domain.analysis.search.ideas.Ideas._charges", lambda _: [])
    sling = {"id": "sling", "power": 5, "range": 25}
    things = fighter("a", 25, weapons=[sling]), fighter("b", 60, health=1), fighter("b2", 85, 85)
    game = brawl(*things).activate("a").play("move", path=[{"x": 36, "y": 45}])
    at = game.state.seq
    game.play("end_activation")

    worst = review(game.commits).mistakes[0]

    assert (worst.at, worst.better) == (at, (as_command({"type": "fire", "target": "b"}),))


def test_an_order_given_after_the_dice_is_judged_from_there():
    game = brawl().activate("a").play("fire", target="b", rolls=[(6, 2)])
    at = game.state.seq
    game.play("move", **INTO_THE_POOL)

    worst = review(game.commits).mistakes[0]

    assert (worst.at, len(worst.played)) == (at, 1)


def test_passing_up_a_reaction_is_a_mistake():
    game = brawl(
        fighter("a", 25, health=1), fighter("a2", 5, 5), archer("b", 60), fighter("b2", 85, 85), round=5
    )
    game.activate("a").play("fire", target="b", rolls=[(6, 0)]).play("decline")

    (mistake,) = [mistake for mistake in review(game.commits).mistakes if mistake.seat == 1]

    assert mistake.better == (as_command({"type": "react", "fighter": "b", "reaction": "return_fire"}),)


def test_what_was_undone_does_not_count():
    straight, undone = brawl(undo="free"), brawl(undo="free")
    start = undone.state.seq
    undone.activate("a").play("fire", target="b", rolls=[(6, 6)])
    undone.do(0, "undo", to_seq=start)
    for game in straight, undone:
        game.activate("a2").play("fire", target="b2", rolls=[(6, 1)])

    found, expected = review(undone.commits), review(straight.commits)

    assert [point.chances for point in found.points] == [point.chances for point in expected.points]
    assert [(side.dice_luck, side.loss) for side in found.sides] == [
        (s.dice_luck, s.loss) for s in expected.sides
    ]


def test_a_running_game_is_reviewed_without_the_others_briefings():
    def seen_by(viewer, briefing):
        game = brawl(briefings=("survive", briefing), round=5)
        game.skip("a", "a2").activate("b").play("fire", target="a", rolls=[(6, 3)])
        return review(game.commits, viewer=viewer)

    assert seen_by(0, "hunt") == seen_by(0, "survive")
    assert seen_by(None, "hunt") == seen_by(None, "survive")
    assert seen_by(1, "hunt").points != seen_by(1, "survive").points


def test_a_player_is_judged_without_the_opponents_briefing_even_once_it_is_known():
    def loss(briefing):
        game = brawl(briefings=("survive", briefing), round=5).skip("a")
        game.do(0, "resign")
        return review(game.commits).sides[0].loss

    assert loss("hunt") == loss("survive") > 0


def test_four_players_a_clock_a_resignation_and_an_adjudication():
    places = {"a": (25, 45), "b": (60, 45), "c": (45, 70), "d": (45, 15)}
    things = [fighter(id, *place, maximum=20) for id, place in places.items()]
    game = unscripted(2, *things, round=2, briefings=("hunt",) * 4, clock={"seconds": 5})
    game.time_out()
    game.time_out()
    played(game, until=lambda game: len(game.commits) > 8)
    game.do(game.asks[0][0], "resign")
    played(game, until=lambda game: len(game.commits) > 12)
    game.do(None, "adjudicate")

    found = review(game.commits)

    check_sums(found, game)
    assert not found.unjudged
    assert all(sum(point.chances) == pytest.approx(1) for point in found.points)


def test_a_fork_is_reviewed_from_where_it_begins():
    game = brawl(fighter("a", 41), fighter("b", 70)).skip("a", "b")
    fork = played(game.fork(viewer=0))

    found = review(fork.commits)

    check_sums(found, fork)
    assert (found.points[0].round, found.sides[0].sources[0].source) == (5, "earlier")


def test_a_game_that_has_not_begun_or_was_given_up_in_set_up():
    lobby = review(Game.open().commits)
    assert (len(lobby.points), lobby.mistakes, lobby.sides[0].result) == (1, (), 0.5)

    game = Game.seated()
    game.do(0, "resign")
    found = review(game.commits)
    check_sums(found, game)
    assert 0 < found.sides[0].start < 1
    assert found.sides[1].best.sentence.endswith("points of win chance."), "It was nobody's play."


def test_a_released_log_is_reviewed():
    commits = read_log(frozen("finished")).commits
    first = next(n for n, commit in enumerate(commits) if commit.command.type == "activate")
    found = review(commits[: first + 3])

    check_sums(found, fold(commits[: first + 3]))
    assert (commits[0].rules, found.unjudged) == (1, 0)
    assert any(side.judged for side in found.sides)


def test_what_todays_rules_refuse_or_roll_otherwise_is_left_unjudged():
    game = brawl().activate("a").play("fire", target="b", rolls=[(6, 6)])
    *earlier, last = game.commits
    fewer = [
        replace(event, faces=event.faces[1:]) if event.type == "dice_rolled" else event
        for event in last.events
    ]
    refused = as_command({"type": "fire", "target": "a2"})

    for other, unjudged in (replace(last, events=tuple(fewer)), 1), (replace(last, command=refused), 2):
        found = review([*earlier, other])
        check_sums(found, game)
        assert (found.unjudged, found.sides[0].dice_luck) == (unjudged, 0)


def test_past_its_budget_a_review_only_follows_the_chances(monkeypatch):
    game, whole = reviewed()
    monkeypatch.setattr(examining, "REVIEW_WORK", 20_000)

    found = review(game.commits)

    check_sums(found, game)
    assert found.unjudged > len(found.points) / 2
    assert [point.chances for point in found.points] == [point.chances for point in whole.points]

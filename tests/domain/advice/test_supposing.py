"""What if: an order judged for any fighter, from any spot."""

from itertools import islice

import pytest

from escarmouche_domain.advice.options import options
from escarmouche_domain.advice.previews import preview
from escarmouche_domain.advice.shapes import Supposition
from escarmouche_domain.commands import Strike
from escarmouche_domain.evolve import evolve
from escarmouche_domain.views import view
from tests.support.positions import SPARE, A, archer, area, fighter, lay_out, refusal_of, solid, start, walk
from tests.support.recorded import whole_game


def suppose(id, x=None, y=45):
    return {"fighter": id, "at": x and {"x": x, "y": y}}


def test_a_move_and_then_a_shot_are_priced_as_they_turn_out():
    game = start(A, archer("b", 50), solid(22, 30, 4, y=(40, 50)))
    before = game.state
    foreseen = game.preview(None, "fire", target="b", suppose=suppose("a", 24))
    assert game.state is before
    assert "fire.pool.higher" in [term.rule for term in foreseen.odds.pool]
    game = start(fighter("a", 24), archer("b", 50), solid(22, 30, 4, y=(40, 50)))
    assert game.preview(0, "fire", target="b") == foreseen


def test_any_fighter_is_fresh_whoever_asks_and_whatever_it_has_done():
    game = start(A, fighter("b", 30)).move(walk(15))
    assert game.preview(0, "charge", target="b").rule == "activation.forward"
    assert game.preview(1, "charge", target="b", suppose=suppose("a")).legal
    threat = game.preview(0, "charge", target="a", suppose=suppose("b"))
    supposed = game.options(None, areas=True, narrate="en", suppose=Supposition("b"))
    game.end().activate("b")
    assert threat == game.preview(1, "charge", target="a")
    real = game.options(1, areas=True, narrate="en")
    assert (supposed.decision, supposed.options, supposed.reach) == (None, real.options, real.reach)


def test_a_supposed_order_is_refused_as_a_real_one_is():
    game = lay_out(A, fighter("b", 80))
    assert game.preview(None, "fire", target="b", suppose=suppose("a")).rule == "fire.allowed.range"
    assert game.preview(None, "fire", target="b", suppose=suppose("a", 77)).rule == "fire.allowed.engaged"
    assert game.preview(None, "strike", target="b", suppose=suppose("a", 77)).legal


def test_a_french_refusal_elides_before_a_name_that_starts_with_a_vowel():
    game = lay_out(A, fighter("b", 80))

    def detail(striker, target):
        order = Strike(target)
        return preview(game.view(None), game.pack, order, "fr", suppose=Supposition(striker)).detail

    assert "cm d’A," in detail("b", "a")
    assert "cm de B," in detail("a", "b")


@pytest.mark.parametrize(
    ("supposition", "command", "code"),
    [
        *((suppose("a", x), "hold", "bad_place") for x in (0.5, 19.5, 41, 79)),
        (suppose("nobody"), "hold", "no_such_fighter"),
        (suppose("a2"), "hold", "no_such_fighter"),
        (suppose("a"), "decline", "no_preview"),
    ],
)
def test_what_could_not_be_is_not_supposed(supposition, command, code):
    things = (A, SPARE, fighter("a2", 10, 10, health=0), fighter("b", 80))
    game = lay_out(*things, solid(20, 25, 5), area(40, 42, "deadly"))
    assert refusal_of(game.preview, None, command, suppose=supposition) == code


def test_options_can_be_asked_for_in_the_middle_of_any_command():
    game, state, asked = whole_game(0), None, 0
    for event in islice(game.events, 170):
        state = evolve(state, event)
        for decision in state.pending[:1] if event.type != "decision_asked" or not event.seq % 5 else ():
            asked += bool(options(view(state, decision.seat), game.pack, areas=False, narrate="en").options)
    assert asked > 5

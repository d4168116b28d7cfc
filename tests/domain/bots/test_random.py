"""At most three dozen games between random bots reach every corner of play."""

from itertools import product
from typing import get_args

from msgspec.structs import replace

from escarmouche_domain.bots.playout import draw_setup, turns
from escarmouche_domain.commands import Order, Reaction
from escarmouche_domain.events import Event
from escarmouche_domain.packs.effects import Effect
from tests.support.bots import batch

EVENT_TYPES = {event.__struct_config__.tag for event in get_args(Event)}
NOT_OF_PLAY = {
    "hosts": {"time_added", "token_reissued", "default_forced", "game_adjudicated"},
    "pauses": {"game_paused", "game_resumed"},
    "lobbies": {"seat_freed", "reservation_lifted"},
    "clocks": {"decision_timed_out", "clock_stopped", "clock_restarted", "time_counted", "time_given_back"},
    "undo": {"undo_requested", "undo_dropped", "undone", "secret_committed"},
    "corrections": {"correction_requested", "correction_dropped", "corrected"},
    "forks": {"battle_copied"},
    "resigning": {"player_resigned"},
    "standing orders": {"standing_order_set", "decision_delegated"},
}
RICHEST = (2, 5, 12, 1, 18)
"""These seeds were enough when last tried. The others are played only if they no longer are."""


def three_dozen_games():
    whole = batch("random")
    settings = list(product(whole.scenarios, whole.territories))
    for seed in dict.fromkeys([*RICHEST, *range(36)]):
        scenario, territory = settings[seed % len(settings)]
        narrowed = replace(whole, scenarios=(scenario,), territories=(territory,))
        yield turns(narrowed, draw_setup(narrowed, seed))


CORNERS = {
    *EVENT_TYPES.difference(*NOT_OF_PLAY.values()),
    *get_args(Order),
    *product(("move", "charge"), (None, "walk", "climb", "jump")),
    *product(("fire", "suppress", "strike"), ["weapon"]),
    *product(["improvise"], get_args(Effect)),
    *product(["reaction_taken"], get_args(Reaction)),
    *product(["vote_cast"], (True, False)),
    *product(["objective_taken"], ("seize", "pick_up", "search")),
    *product(["figure_wounded"], ("terrain.dangerous", "terrain.deadly")),
}
DETAILS = {
    "reaction_taken": "reaction",
    "vote_cast": "accept",
    "objective_taken": "action",
    "figure_wounded": "rule",
}


def corners(event):
    yield event.type
    if event.type in DETAILS:
        yield event.type, getattr(event, DETAILS[event.type])
    if event.type == "order_issued":
        order = event.order
        yield type(order)
        if order.type in ("move", "charge"):
            yield from [(order.type, leg.via) for leg in order.path] if order.path else [(order.type, None)]
        if getattr(order, "weapon", None):
            yield order.type, "weapon"
        if order.type == "improvise":
            yield order.type, type(order.effects[0])


def test_they_end_and_between_them_produce_every_event_and_order_of_play():
    seen = set()
    for game in three_dozen_games():
        found = {corner for _, events in game for event in events for corner in corners(event)}
        assert "game_finished" in found
        seen |= found
        if seen >= CORNERS:
            break

    assert CORNERS - seen == set()
    assert seen.isdisjoint(set().union(*NOT_OF_PLAY.values()))

"""Three dozen games between random bots reach every corner of play."""

from collections import defaultdict
from itertools import cycle, product
from typing import get_args

from msgspec.structs import replace

from escarmouche_domain.bots.playout import draw_setup, turns
from escarmouche_domain.commands import Order, Reaction
from escarmouche_domain.events import Event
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


def three_dozen_games():
    whole = batch("random")
    settings = cycle(product(whole.scenarios, whole.territories))
    for seed, (scenario, territory) in zip(range(36), settings, strict=False):
        narrowed = replace(whole, scenarios=(scenario,), territories=(territory,))
        yield turns(narrowed, draw_setup(narrowed, seed))


def test_they_end_and_between_them_produce_every_event_and_order_of_play():
    seen = defaultdict(list)
    for game in three_dozen_games():
        for _, events in game:
            for event in events:
                seen[event.type].append(event)

    assert len(seen["game_finished"]) == 36
    assert seen.keys() == EVENT_TYPES.difference(*NOT_OF_PLAY.values())

    orders = [event.order for event in seen["order_issued"]]
    assert {type(order) for order in orders} == set(get_args(Order))
    for kind in ("move", "charge"):
        paths = [order.path for order in orders if order.type == kind]
        assert None in paths
        assert {leg.via for path in paths for leg in path or ()} == {"walk", "climb", "jump"}
    assert {order.type for order in orders if getattr(order, "weapon", None)} == {
        "fire",
        "suppress",
        "strike",
    }
    assert len({type(order.effects[0]) for order in orders if order.type == "improvise"}) == 8

    assert {event.reaction for event in seen["reaction_taken"]} == set(get_args(Reaction))
    assert {event.accept for event in seen["vote_cast"]} == {True, False}
    assert {event.action for event in seen["objective_taken"]} == {"seize", "pick_up", "search"}
    assert {"terrain.dangerous", "terrain.deadly"} <= {event.rule for event in seen["figure_wounded"]}

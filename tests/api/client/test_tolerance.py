import msgspec
import pytest

from escarmouche_api.client import Unknown, Update
from escarmouche_api.client.tolerance import understand
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.views import View
from tests.support.logs import duel, whole_game


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def with_new_fields(value):
    if isinstance(value, list):
        return [with_new_fields(item) for item in value]
    if not isinstance(value, dict):
        return value
    a_struct = value.keys() & {"id", "x", "type", "name", "en", "kind"}
    return {key: with_new_fields(item) for key, item in value.items()} | ({"novelty": 1} if a_struct else {})


def test_new_fields_are_dropped_at_every_depth():
    game, timed = whole_game(), duel(clock={"seconds": 60})
    update = Update(seq=1, events=tuple(game.events))
    for value, kind in ((game.view(0), View), (timed.view(0), View), (game.pack, Pack), (update, Update)):
        newer = with_new_fields(as_json(value))
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert(newer, kind)
        assert understand(newer, kind) == value


def test_a_new_enum_value_is_kept_and_a_new_type_can_be_read():
    view = as_json(duel().view(0))
    view["status"], view["fighters"]["a"]["profile"]["kind"] = "paused", "dragon"
    view["pending"].append({"kind": "parley", "id": 99, "seat": 1})
    understood = understand(view, View)
    assert (understood.status, understood.fighters["a"].profile.kind) == ("paused", "dragon")
    assert [(decision.kind, decision.seat) for decision in understood.pending] == [
        ("order", 0),
        ("parley", 1),
    ]

    events = [{"type": "rain_fell", "seq": 7}, {"type": "setup_started", "seq": 8}]
    new, known = understand({"seq": 8, "events": events}, Update).events
    assert (type(new), new.type, new.seq, known.type) == (Unknown, "rain_fell", 7, "setup_started")
    assert not hasattr(new, "fighter")

import json
import random
from uuid import uuid4

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from escarmouche_api.validation.sizes import MAX_COMMAND_BYTES
from tests.support.api import DUEL, TRIO, RemoteGame, body_of

ACTIVATE = {"type": "activate", "fighter": "ada"}


def test_snapshot_plus_patches_equals_the_view_after_every_command(http):
    game, rng = RemoteGame.seated(http, band=TRIO, seed=5), random.Random(5)
    with game.feed() as spectator, game.feed(game.seats[1]) as player:
        while game.play_an_option(rng):
            for feed, view in ((spectator, game.view()), (player, game.view(game.seats[1]))):
                assert feed.view_at(view["seq"]) == view
        assert spectator.view["status"] == "finished"
        assert "Sec-WebSocket-Extensions" not in spectator.socket.response.headers


def test_a_cursor_gets_just_what_was_missed(duel):
    with duel.feed() as feed:
        cursor = feed.read()
    missed = duel.do(duel.seats[0], **ACTIVATE)
    with duel.feed(after=cursor["seq"], commit=cursor["commit"], narrate="fr") as feed:
        update = feed.read()
    assert (update["type"], update["events"]) == ("update", missed["events"])
    assert len(update["narration"]) == len(update["events"])


@pytest.mark.parametrize("cursor", [{"after": 10**12}, {"after": 1, "commit": "of-another-history"}])
def test_an_impossible_cursor_gets_a_snapshot(duel, cursor):
    with duel.feed(**cursor) as feed:
        assert feed.read()["view"] == duel.view()


def test_commands_are_answered_in_order_each_after_its_update(duel):
    with duel.feed(duel.seats[0]) as feed:
        feed.send(type="command", request_id="first", command=ACTIVATE)
        feed.send(type="command", request_id=2, command=ACTIVATE)
        feed.send(type="command", request_id=3, command={"type": "fire", "target": "bo"})
        frames = [feed.read() for _ in range(6)]
    assert [frame["type"] for frame in frames] == [
        "snapshot",
        "update",
        "result",
        "error",
        "update",
        "result",
    ]
    assert [frame["request_id"] for frame in frames if "request_id" in frame] == ["first", 2, 3]
    assert (frames[2]["seq"], frames[2]["commit"]) == (frames[1]["seq"], frames[1]["commit"])
    assert frames[3]["status"] == 409
    assert frames[3]["rule"]


def test_a_flood_of_commands_gets_one_answer_each(duel):
    with duel.feed(duel.seats[1]) as feed:
        feed.read()
        for number in range(300):
            feed.send(type="command", request_id=number, command=ACTIVATE)
        assert [feed.read()["request_id"] for _ in range(300)] == list(range(300))


def test_a_key_holds_across_the_socket_and_http(duel):
    envelope = {"command": ACTIVATE, "idempotency_key": str(uuid4())}
    played = body_of(duel.post("/commands", duel.seats[0], **envelope))
    with duel.feed(duel.seats[0]) as feed:
        feed.read()
        feed.send(type="command", request_id=1, **envelope)
        assert feed.read() == {
            "type": "result",
            "request_id": 1,
            "seq": played["seq"],
            "commit": played["commit"],
        }


@pytest.mark.parametrize(
    ("text", "request_id", "code"),
    [
        ("{", None, "invalid_json"),
        ("[" * 5000, None, "invalid_request"),
        ('{"type": "command", "request_id": "r", "command": {"type": "dance"}}', "r", "invalid_request"),
        ('{"type": "command", "request_id": [], "command": {"type": "hold"}}', None, "invalid_request"),
        ('{"type": "command", "request_id": "r", "command": {"type": "hold"}}', "r", "token_needed"),
        ('{"type": "authenticate", "token": "late"}', None, "viewer_fixed"),
    ],
    ids=range(6),
)
def test_a_faulty_frame_gets_an_error_and_the_feed_goes_on(duel, text, request_id, code):
    with duel.feed() as feed:
        feed.read()
        feed.socket.send(text)
        error = feed.read()
        assert (error["type"], error["request_id"], error["code"]) == ("error", request_id, code)
        seq = duel.do(duel.seats[0], **ACTIVATE)["seq"]
        assert feed.read()["seq"] == seq


def test_a_ping_in_fragments_gets_a_heartbeat(duel):
    with duel.feed() as feed:
        snapshot = feed.read()
        feed.socket.send(['{"type":', '"ping"}'])
        assert feed.read(heartbeats=True) == {
            "type": "heartbeat",
            "seq": snapshot["seq"],
            "commit": snapshot["commit"],
        }
        assert feed.socket.ping().wait(60)


def test_nothing_is_sent_before_authentication(duel):
    with duel.feed(auth=1) as feed:
        duel.do(duel.seats[0], **ACTIVATE)
        feed.send(type="authenticate", token=duel.seats[1])
        assert feed.read()["view"] == duel.view(duel.seats[1])
    with duel.feed(auth=1) as feed:
        feed.send(type="ping")
        assert feed.ending() == (4401, "authenticate_first")
        assert len(feed.frames) == 1


def test_a_socket_that_never_authenticates_is_closed(duel):
    with duel.feed(auth=1) as feed:
        assert feed.ending() == (4408, "authentication_timed_out")


def test_a_doomed_socket_is_told_why_then_closed_with_its_code(http):
    private = RemoteGame.create(http, visibility="private", **DUEL)
    for game, options, ending in [
        (private, {}, (4401, "token_needed")),
        (private, {"token": "guess"}, (4401, "unknown_token")),
        (private, {"after": "yesterday"}, (4400, "invalid_request")),
        (RemoteGame(http, {"id": "a" * 24}), {}, (4404, "game_not_found")),
    ]:
        with game.feed(**options) as feed:
            assert feed.ending() == ending
            assert len(feed.frames) == 1


def test_an_oversized_frame_closes_the_socket(duel):
    with duel.feed() as feed:
        feed.socket.send(" " * (MAX_COMMAND_BYTES + 1))
        assert feed.ending()[0] == 1009


def test_a_socket_to_any_other_address_is_refused_with_a_problem(service):
    with pytest.raises(InvalidStatus) as refused, connect(f"{service.ws_url}/v1/games", proxy=None):
        pass
    assert json.loads(refused.value.response.body)["code"] == "route_not_found"


def test_a_reissue_closes_the_old_tokens_sockets_and_no_others(http):
    game = RemoteGame.create(http, refereed=True, **DUEL)
    with game.feed(game.seats[0]) as old, game.feed(game.seats[1]) as other, game.feed(game.host) as host:
        for feed in (old, other, host):
            feed.read()
        host.send(type="command", request_id=1, command={"type": "reissue_token", "seat": 0})
        update, result = host.read(), host.read()
        assert old.ending() == (4401, "unknown_token")
        assert [frame["type"] for frame in old.frames if frame["type"] != "heartbeat"] == [
            "snapshot",
            "error",
        ]
        assert other.read()["events"] == update["events"]
    assert result["token"] not in json.dumps(update)
    assert game.view(result["token"])["seat"] == 0

"""Groups over the wire."""

import io
import json
import secrets
from contextlib import contextmanager
from zipfile import ZipFile

from websockets.sync.client import connect

from escarmouche_domain.log.verifying import verify_log
from tests.support.api import DUEL, Feed, RemoteGame, bearer, body_of, problem_in
from tests.support.servers import PATIENCE


class RemoteGroup:
    def __init__(self, http, **body):
        self.http = http
        created = body_of(http.post("/v1/groups", json=body), 201)
        self.token, self.spectator = created["token"], created["spectator_token"]
        self.path = f"/v1/groups/{created['id']}"

    def get(self, route, token="", **query):
        return self.http.get(
            self.path + route, params=query, headers=bearer(self.token if token == "" else token)
        )

    def ids(self, token="", **query):
        return [game["id"] for game in body_of(self.get("/games", token, **query))["games"]]

    def notices(self, **query):
        return body_of(self.get("/notices", **query))["notices"]

    @contextmanager
    def feed(self, token, **query):
        url = self.http.base_url.copy_with(scheme="ws", path=f"{self.path}/live")
        with connect(
            str(url.copy_merge_params(query | {"auth": int(bool(token))})), proxy=None, open_timeout=PATIENCE
        ) as socket:
            feed = Feed(socket)
            if token:
                feed.send(type="authenticate", token=token)
            yield feed


def test_one_token_creates_lists_hosts_and_exports(http):
    group, rival = RemoteGroup(http, name="Friday club"), RemoteGroup(http)
    lobby = RemoteGame.create(http, group=group.token, labels=["round:1", "été"], visibility="private")
    duel = RemoteGame.create(http, **DUEL, group=group.token, labels=["round:1"], name="../../=Ada & Bo")
    late = RemoteGame.create(http, **DUEL, group=group.token, labels=["round"])
    RemoteGame(http, body_of(duel.post("/forks", group.token), 201))

    body_of(lobby.post("/players", group.token, bot="random"), 201)
    duel.do(group.token, "adjudicate")

    assert set(group.ids()) == set(group.ids(group.spectator)) == {lobby.id, duel.id, late.id}
    assert set(group.ids(label="round:1")) == {lobby.id, duel.id}
    assert [group.ids(label=label) for label in ("round", "été", "1")] == [[late.id], [lobby.id], []]
    assert group.ids(label="round:1", status="finished") == [duel.id]
    assert group.ids(status="playing") == [late.id]
    page = body_of(group.get("/games", limit=2))
    assert [game["id"] for game in page["games"]] + group.ids(cursor=page["next"]) == group.ids()
    assert rival.ids() == []

    assert lobby.view(group.spectator)["settings"]["labels"] == ["round:1", "été"]
    assert body_of(group.get(""))["spectator_token"] == group.spectator
    assert body_of(group.get("", group.spectator))["name"] == "Friday club"
    problem_in(late.post("/commands", group.spectator, command={"type": "adjudicate"}), 403, "not_a_player")
    problem_in(late.post("/commands", rival.token, command={"type": "adjudicate"}), 401, "unknown_token")
    for route in ("", "/games", "/notices", "/logs"):
        problem_in(group.get(route, None), 401, "token_needed")
        for token in (rival.token, duel.host):
            problem_in(group.get(route, token), 401, "unknown_token")
    for route in ("/notices", "/logs"):
        problem_in(group.get(route, group.spectator), 403, "host_only")
    for token in (group.spectator, duel.host):
        problem_in(http.post("/v1/games", json={"group": token}), 401, "unknown_token")
    problem_in(http.get("/v1/groups/nowhere/games", headers=bearer(group.token)), 404, "group_not_found")

    with ZipFile(io.BytesIO(group.get("/logs", status="finished").content)) as archive:
        assert archive.namelist() == ["0001-Ada-Bo.jsonl"]
        log = archive.read("0001-Ada-Bo.jsonl")
    assert log == duel.get("/log").content
    assert verify_log(log)
    with ZipFile(io.BytesIO(group.get("/logs").content)) as archive:
        logs = b"".join(map(archive.read, archive.namelist()))
    assert logs.count(b'"game_created"') == 3
    assert b"esc_" not in logs
    assert lobby.id.encode() not in logs


def test_a_retry_makes_no_second_group_or_game_and_no_token_is_stored(http, service):
    key = {"Idempotency-Key": secrets.token_hex(16)}
    created = body_of(http.post("/v1/groups", json={}, headers=key), 201)
    assert body_of(http.post("/v1/groups", json={}, headers=key), 201) == created
    problem_in(http.post("/v1/groups", json={"name": "Other"}, headers=key), 409, "idempotency_key_reused")

    first, again = (http.post("/v1/games", json={"group": created["token"]}, headers=key) for _ in range(2))

    assert body_of(first, 201) == body_of(again, 201)
    with service.redis() as store:
        (stream,), (notices,) = (
            store.keys(f"*:{name}") for name in (f"game:{first.json()['id']}", f"notices:{created['id']}")
        )
        assert store.xlen(notices) == 1
        assert "esc_" not in repr(store.xrange(stream) + store.xrange(notices))


def test_notices_tell_whose_turn_it_is_and_each_result_by_polling_and_by_socket(http):
    group = RemoteGroup(http)
    with group.feed(group.token) as feed:
        duel = RemoteGame.create(http, **DUEL, group=group.token, delay=3600, pace=30)
        steps = [
            (duel.seats[0], "activate", {"fighter": "ada"}),
            (group.token, "pause", {}),
            (group.token, "resume", {}),
            (duel.seats[0], "set_standing_order", {"delegate": ["order"]}),
            (duel.seats[1], "resign", {}),
        ]
        seqs = [duel.view()["seq"]] + [duel.do(token, type, **fields)["seq"] for token, type, fields in steps]
        problem_in(duel.post("/commands", duel.seats[0], command={"type": "hold"}), 409, "forbidden_by_rule")
        result = duel.view(group.token)["result"]
        assert http.delete(duel.path, headers=bearer(group.token)).is_success

        notices = group.notices()
        assert [feed.read() for _ in notices] == notices
        feed.send(type="command", request_id=1, command={"type": "hold"})
        assert feed.read()["code"] == "invalid_request"

    assert [(n["seq"], n["status"], n["waiting_for"], n["paused"], n["changed"]) for n in notices] == [
        (seqs[0], "playing", [0], False, True),
        (seqs[1], "playing", [0], False, False),
        (seqs[2], "playing", [], True, True),
        (seqs[3], "playing", [0], False, True),
        (seqs[4], "playing", [], False, True),
        (seqs[5], "finished", [], False, True),
        (seqs[5], "deleted", [], False, True),
    ]
    assert [notice["result"] for notice in notices] == [None] * 5 + [result, None]
    assert "esc_" not in json.dumps(notices)
    assert group.ids() == []

    cursors = [notice["cursor"] for notice in notices]
    assert cursors == sorted(set(cursors))
    assert group.notices(after=cursors[1], limit=2) == notices[2:4]
    assert group.notices(after=cursors[-1]) == []
    with group.feed(group.token, after=cursors[3]) as feed:
        feed.send(type="ping")
        heard = [feed.read(heartbeats=True) for _ in range(4)]
    assert heard == [*notices[4:], {"type": "heartbeat", "cursor": cursors[-1]}]

    problem_in(group.get("/notices", after=cursors[-1] + 1), 409, "unknown_cursor")
    for token, query, ending in [
        (None, {}, (4401, "token_needed")),
        (group.spectator, {}, (4403, "host_only")),
        (group.token, {"after": 5}, (4409, "unknown_cursor")),
        (None, {"narrate": "fr"}, (4400, "invalid_request")),
    ]:
        with group.feed(token, **query) as feed:
            assert feed.ending() == ending

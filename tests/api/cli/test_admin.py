import gzip
import json

import httpx
import pytest
from click.testing import CliRunner
from websockets.sync.client import connect

from escarmouche_api.cli import main
from escarmouche_domain.log import read_log
from escarmouche_service.auth.tokens import alias
from escarmouche_service.store import keys
from tests.support.servers import PATIENCE, Service
from tests.support.stored import is_archived
from tests.support.workers import DUEL

TIMED = {"visibility": "public", "clock": {"seconds": 3600}}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture
def store(service):
    with service.redis() as client:
        client.flushall()
        yield client


@pytest.fixture
def http(service, store):
    with httpx.Client(base_url=f"{service.url}/v1/", timeout=PATIENCE, trust_env=False) as client:
        yield client


@pytest.fixture
def admin(service):
    def admin(*arguments, status=0, store=service.store, **options):
        result = CliRunner().invoke(
            main, ["admin", *map(str, [*arguments, *store])], catch_exceptions=False, **options
        )
        assert result.exit_code == status, result.output
        return result.output

    return admin


def played(http, **request):
    game = http.post("games", json=DUEL | request).json()
    send(http, game, {"type": "activate", "fighter": "a"})
    return game


def send(http, game, command):
    envelope = {"command": command, "idempotency_key": command["type"]}
    headers = {"Authorization": f"Bearer {game['seat_tokens'][0]}"}
    return http.post(f"games/{game['id']}/commands", json=envelope, headers=headers).raise_for_status().json()


def contents(store):
    read = {
        b"stream": store.xrange,
        b"hash": store.hgetall,
        b"string": store.get,
        b"zset": lambda key: store.zrange(key, 0, -1, withscores=True),
    }
    # Workers keep stamping their uptime, which is no part of any game.
    found = {key: read[store.type(key)](key) for key in store.scan_iter() if not key.endswith(b":uptime")}
    # A game's hold on its pack has a random name, and an idle set's times are only lower bounds.
    for key, value in found.items():
        if b"}:pack:" in key:
            found[key] = value[b"pack"], len(value)
        elif b":idle:" in key:
            found[key] = sorted(game for game, _ in value)
        elif b":game:" in key:
            value[0][1][b"p"] = json.loads(value[0][1][b"p"]) | {"holder": ""}
    return found


def test_reindex_rebuilds_every_index_from_the_streams(http, store, admin):
    games = [played(http, **TIMED) for _ in range(3)]
    send(http, games[0], {"type": "resign"})
    sound = contents(store)
    # Only its bucket's indexes will tell of it, so those must not be among the ones that are lost.
    while keys.bucket_of((vanished := played(http, **TIMED))["id"]) in {
        keys.bucket_of(g["id"]) for g in games
    }:
        games.append(vanished)
        sound = contents(store)
    ((_, first),) = store.xrange(keys.stream(vanished["id"]), count=1)
    store.hdel(*store.keys("esc:{*}:pack:*"), json.loads(first[b"p"])["holder"])
    store.delete(keys.stream(vanished["id"]))
    for game in games:
        store.delete(*keys.all_of(game["id"])[1:])
    store.set(keys.of_game(games[1]["id"])[3], "damaged")

    assert admin("reindex") == f"Reindexed {len(games)} games.\n"

    assert contents(store) == sound


def test_a_damaged_game_is_named_and_the_others_are_still_seen_to(http, store, admin):
    damaged, sound = played(http), played(http)
    store.xadd(keys.stream(damaged["id"]), {"not": "an event"}, "999-0")

    assert f"{damaged['id']}: This game's log is damaged" in admin("reindex", status=1)
    listing = admin("list", status=1)

    assert f"{sound['id']}  {alias(sound['id'])}" in listing
    assert "unreadable" in listing
    assert http.get(f"games/{damaged['id']}").json()["code"] == "corrupt_game"
    assert http.get(f"games/{sound['id']}").status_code == 200


def test_export_writes_even_a_private_game_but_not_its_secrets(http, admin, tmp_path):
    game = played(http, visibility="private")

    admin("export", game["id"], "-o", tmp_path / "game.jsonl")

    state = read_log((tmp_path / "game.jsonl").read_bytes()).state
    assert (state.pending[0].kind, state.match.chance_state.secret) == ("order", "")
    assert "no game with this id" in admin("export", "a" * 24, status=1)


def test_delete_asks_first_and_leaves_no_trace_even_when_redis_is_full(http, store, admin):
    played(http, **TIMED)
    before = contents(store)
    game = played(http, **TIMED)

    admin("delete", game["id"], input="n\n", status=1)
    assert http.get(f"games/{game['id']}").status_code == 200
    store.config_set("maxmemory", 1)
    try:
        admin("delete", game["id"], "--yes")
    finally:
        store.config_set("maxmemory", 0)

    assert http.get(f"games/{game['id']}").status_code == 404
    assert contents(store) == before
    assert "no game with this id" in admin("delete", game["id"], "--yes", status=1)


def test_expire_deletes_only_the_kinds_that_it_is_asked_to(http, admin):
    lobby, sandbox, finished = http.post("games", json={}).json(), played(http), played(http)
    send(http, finished, {"type": "resign"})

    def left():
        return [http.get(f"games/{game['id']}").is_success for game in (lobby, sandbox, finished)]

    assert "Say what to delete" in admin("expire", "--yes", status=2)
    assert "not a duration" in admin("expire", "--lobbies", "7", status=2)
    assert "Deleted 0 games" in admin("expire", "--lobbies", "1h", "--sandboxes", "1d", "--yes")
    assert "Would delete 2 games" in admin("expire", "--lobbies", "0s", "--sandboxes", "0s", "--dry-run")
    admin("expire", "--lobbies", "0s", input="n\n", status=1)
    assert left() == [True, True, True]
    assert f"{lobby['id']}  lobby" in admin("expire", "--lobbies", "0s", "--yes")
    assert left() == [False, True, True]
    admin("expire", "--sandboxes", "0s", "--yes")
    assert left() == [False, False, True]


def test_an_archived_game_is_listed_reindexed_backed_up_and_restored_like_any(http, store, admin, tmp_path):
    game, _ = played(http, **TIMED), played(http)
    resigned = send(http, game, {"type": "resign"})
    listing = admin("list")
    admin("backup", tmp_path / "before.gz")

    assert admin("archive") == "Archived 0 games.\n"
    assert admin("archive", "--archive-after", "0s") == "Archived 1 game.\n"
    store.delete(*keys.all_of(game["id"])[2:5])
    assert admin("reindex") == "Reindexed 2 games.\n"
    admin("backup", tmp_path / "after.gz")

    assert admin("list") == listing
    assert game["id"] in http.get("games?status=finished").text
    before, after = (gzip.decompress((tmp_path / name).read_bytes()) for name in ("before.gz", "after.gz"))
    assert before == after
    assert is_archived(store, game["id"])
    assert not store.exists(keys.of_game(game["id"])[1])
    store.flushall()
    admin("restore", tmp_path / "after.gz", "--archive-after", "0s")
    assert is_archived(store, game["id"])
    assert send(http, game, {"type": "resign"}) == resigned


def test_a_restored_backup_gives_back_the_very_same_store(http, store, admin, tmp_path):
    game, _ = played(http, **TIMED), played(http)
    pack = 'extends = "starter"\n[numbers]\ntable_width = 100\n'
    http.post("packs", content=pack, headers={"Content-Type": "application/toml"}).raise_for_status()
    before, file = contents(store), tmp_path / "backup.gz"

    assert "Saved 2 games and 1 pack" in admin("backup", file)
    store.flushall()
    assert "Restored 2 games and 1 pack" in admin("restore", file)

    assert contents(store) == before
    assert file.stat().st_mode & 0o077 == 0
    assert send(http, game, {"type": "hold"})
    assert "already exists" in admin("backup", file, status=1)


def test_a_restore_winds_a_game_back_only_if_told_to_and_its_watchers_resynchronise(
    service, http, admin, tmp_path
):
    game, other = played(http), played(http)
    path, file = f"games/{game['id']}", tmp_path / "backup.gz"
    admin("backup", file)
    saved = http.get(path).json()
    lost, kept = [send(http, each, {"type": "hold"}) for each in (game, other)]

    assert "Kept 2 games" in admin("restore", file)
    assert http.get(path).json()["seq"] == lost["seq"]
    with connect(f"{service.ws_url}/v1/{path}/live", proxy=None) as feed:
        feed.recv()
        admin("restore", file, "--replace", "--game", game["id"])
        frame = next(frame for frame in map(json.loads, feed) if frame["type"] != "heartbeat")

    assert (frame["type"], frame["view"]) == ("snapshot", saved)
    assert http.get(f"games/{other['id']}").json()["seq"] == kept["seq"]
    assert send(http, game, {"type": "hold"})["commit"] != lost["commit"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-30], "is damaged"),
        (lambda data: b"hello", "is not a backup"),
        (lambda data: gzip.compress(gzip.decompress(data).rpartition(b'{"type":"end"')[0]), "is incomplete"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b'"version":1', b'"version":9')), "newer"),
    ],
)
def test_a_spoilt_backup_restores_nothing(http, store, admin, tmp_path, spoil, cause):
    played(http)
    file = tmp_path / "backup.gz"
    admin("backup", file)
    file.write_bytes(spoil(file.read_bytes()))
    store.flushall()

    assert cause in admin("restore", file, status=1)
    assert store.keys() == []


def test_a_mistyped_folder_is_not_taken_for_an_empty_store(admin, tmp_path):
    said = admin("backup", tmp_path / "backup.gz", store=["--data-dir", tmp_path / "typo"], status=1)

    assert "No service has kept games in" in said
    assert list(tmp_path.iterdir()) == []

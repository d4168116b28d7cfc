"""A backup made by each release is restored into a real service, and its games go on."""

import gzip
import json
import random

import msgspec
import pytest
from click.testing import CliRunner

from escarmouche_api.cli import main
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.engine.commits import FORMAT
from escarmouche_domain.events import Event
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.packs.schema import Pack
from escarmouche_service.store import keys
from escarmouche_service.store.entries import CommitHeader
from tests.support.api import TRIO, RemoteGame, body_of, client_of, problem_in
from tests.support.compatibility import as_far_as


def admin(service, *arguments, status=0):
    result = CliRunner().invoke(main, ["admin", *map(str, arguments), *service.store], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def records(backup, kind):
    lines = map(json.loads, gzip.decompress(backup.read_bytes()).splitlines())
    return [line for line in lines if line["type"] == kind]


def backup_of(folder, *lines):
    counts = {f"{kind}s": sum(line["type"] == kind for line in lines) for kind in ("game", "pack")}
    lines = [{"type": "escarmouche_backup", "version": 1}, *lines, {"type": "end", **counts}]
    (folder / "backup.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))
    return folder / "backup.gz"


@pytest.fixture(scope="module")
def http(service, release):
    assert "Restored 5 games and 1 pack" in admin(service, "restore", release.backup, "--replace")
    with client_of(service) as client:
        yield client


@pytest.mark.parametrize("name", ["lobby", "reaction", "fork", "undo_vote", "finished"])
def test_a_restored_game_looks_as_it_did_and_is_played_to_its_end(release, http, name):
    frozen = release.read("games")["games"][name]
    game, rng = RemoteGame(http, frozen["created"]), random.Random(1)
    assert as_far_as(frozen["view"], game.view(game.seats[0])) == frozen["view"]

    if name == "lobby":
        assert game.id in http.get("/v1/games", params={"status": "lobby", "limit": 100}).text
        game.seats.append(body_of(game.post("/players", invite=game.invite, band=TRIO), 201)["token"])
    if name == "undo_vote":
        assert "undone" in [event["type"] for event in game.do(game.seats[1], "vote", accept=True)["events"]]
    played = sum(game.play_an_option(rng) for _ in range(8))
    assert bool(played) == (name != "finished")
    if game.view(game.host)["status"] != "finished":
        game.do(game.seats[1], "resign")

    assert game.view(game.host)["result"]
    assert "The secret matches" in " ".join(verify_log(game.get("/log", game.host).content).checked)


def test_a_request_retried_across_the_upgrade_gets_its_first_answer(release, http):
    for request in release.read("games")["requests"]:
        answer = http.post(request["path"], json=request["body"], headers=request["headers"]).json()
        assert as_far_as(request["answer"], answer) == request["answer"]


@pytest.mark.parametrize("which", ["uploaded", "starter"])
def test_a_released_pack_is_still_found_by_its_id(release, http, which):
    """If the starter pack has been edited, the service must keep the released one under its own id."""
    id = release.read("games")["packs"][which]
    pack = body_of(http.get(f"/v1/packs/{id}"))["pack"]
    assert pack_id(msgspec.convert(pack, Pack)) == id
    RemoteGame.create(http, pack=id)


def test_released_data_is_stored_again_with_the_same_fields_in_the_same_order(release):
    entries = [fields for game in records(release.backup, "game") for _, fields in game["entries"]]
    stored = [(Pack, pack["json"]) for pack in records(release.backup, "pack")]
    stored += [(Event, fields["e"]) for fields in entries]
    stored += [(CommitHeader, fields["h"]) for fields in entries if "h" in fields]
    decoders = {shape: msgspec.json.Decoder(shape) for shape in (Pack, Event, CommitHeader)}
    for shape, text in stored:
        again = encode_stored(decoders[shape].decode(text))
        # Parsed, since a default of 0 is read back as 0.0.
        assert json.loads(again, object_pairs_hook=list) == json.loads(text, object_pairs_hook=list)


def test_a_newer_pack_is_reported_as_such_and_stays_so_in_a_backup(service, http, tmp_path):
    newer = {"type": "pack", "id": "newer", "json": '{"unheard":"of"}', "format": FORMAT + 1}
    admin(service, "restore", backup_of(tmp_path, newer))

    for answer in (http.get("/v1/packs/newer"), http.post("/v1/games", json={"pack": "newer"})):
        assert f"pack is stored in format {FORMAT + 1}" in problem_in(answer, 503, "newer_format")["detail"]
    admin(service, "backup", tmp_path / "again.gz")
    assert newer in records(tmp_path / "again.gz", "pack")


def test_an_uploaded_pack_records_its_format(service, http):
    id = body_of(http.post("/v1/packs", json={"extends": "starter", "name": "Marked"}), 201)["id"]
    with service.redis() as store:
        assert int(store.get(keys.of_pack(id)[1])) == FORMAT


def test_a_newer_game_in_a_backup_is_reported_as_such(service, http, tmp_path):
    entry = {"e": '{"type":"unheard_of"}', "v": str(FORMAT + 1), "h": "[]", "c": "c"}
    game = {"type": "game", "id": "n" * 24, "entries": [["1-0", entry]]}

    assert "newer release" in admin(service, "restore", backup_of(tmp_path, game), status=1)

    problem_in(http.get(f"/v1/games/{game['id']}"), 503, "newer_format")
    admin(service, "delete", game["id"], "--yes")

import asyncio
import inspect
import json
import re
from pathlib import Path

import pytest

import escarmouche
from escarmouche import ApiError, BlockingClient, commands
from escarmouche_api.client.link import Link
from tests.support.api import DUEL, TRIO

CONTRACT = Path(__file__).parents[3] / "openapi" / "openapi.json"
TWINS = [name.removeprefix("Blocking") for name in escarmouche.__all__ if name.startswith("Blocking")]


@pytest.fixture
def client(service):
    with BlockingClient(service.url) as connected:
        yield connected


@pytest.mark.parametrize("name", TWINS)
def test_each_method_has_a_blocking_twin_with_the_same_arguments(name):
    def methods(kind):
        functions = inspect.getmembers(kind, inspect.isfunction)
        return {name: inspect.signature(f).parameters for name, f in functions if not name.startswith("_")}

    assert methods(getattr(escarmouche, f"Blocking{name}")) == methods(getattr(escarmouche, name))


def test_there_is_a_method_for_every_route(client, monkeypatch):
    asked, request = set(), Link.request

    def noted(self, path, token, body=None, query=None, **options):
        asked.add((options.get("method", "get" if body is None else "post").lower(), path))
        return request(self, path, token, body, query, **options)

    monkeypatch.setattr(Link, "request", noted)
    use_the_service(client)
    use_a_game(client)
    use_a_group(client)
    routes = [
        (m, path) for path, methods in json.loads(CONTRACT.read_bytes())["paths"].items() for m in methods
    ]
    assert [
        (method, route)
        for method, route in routes
        if not any(m == method and re.fullmatch(re.sub("{.*?}", "[^/]+", route), path) for m, path in asked)
    ] == []


def use_the_service(client):
    assert client.health().status == client.health("live").status == "ok"
    assert "escarmouche" in client.metrics()
    assert "paths" in client.contract()
    assert "channels" in client.contract("asyncapi")
    assert client.pack(client.packs().default) == client.pack() == escarmouche.starter_pack()
    short = client.upload_pack(b'extends = "starter"\nnumbers.rounds = 1\n')
    assert client.upload_pack(client.pack(short.id)) == short
    assert "properties" in client.pack_schema()
    assert client.rules(narrate="fr") == escarmouche.LocalGame().rules("fr") != client.rules()
    assert client.bands() == client.pack().bands
    assert client.check_band(client.band_template()).problems == ()
    assert client.check_band(TRIO, own_numbers=False).problems
    assert client.check_layout({"terrain": []}).large.needed == 3
    lobby = client.create({"visibility": "public"})
    assert client.join(lobby.id, lobby.invite, {"name": "North"}).view().seat == 0
    assert lobby.id in [listed.id for listed in client.games().games]


def use_a_game(client):
    created = client.create(DUEL)
    game = client.game(created.id, created.seat_tokens[0])
    played = game.send(game.options().options[0].command)
    assert game.preview(commands.Fire("bo")).legal
    assert game.events()[-1].seq == game.updates(narrate="fr")[-1].seq == played.seq
    assert game.timeline().activations[0].fighter == "ada"
    assert game.standings().seq == game.hints().seq == game.review().seq == played.seq
    assert game.pack() == client.pack()
    assert game.svg().startswith("<svg")
    assert game.png(width=300).startswith(b"\x89PNG")
    assert client.game(game.fork().id).view().sandbox
    imported = client.import_log(game.log())
    assert client.game(imported.id).view().imported
    client.game(imported.id, imported.host_token).delete()


def use_a_group(client):
    created = client.create_group({"name": "Club"})
    group = client.group(created.id, created.token)
    game = client.create(DUEL | {"group": group.token, "labels": ["final"]})
    assert group.info().name == "Club"
    assert [listed.id for listed in group.games(status="playing", label="final")] == [game.id]
    assert group.logs().startswith(b"PK")
    with group.feed() as feed:
        assert [next(feed)] == group.notices()


def test_a_feed_is_followed_with_a_plain_for(client):
    created = client.create(DUEL)
    game = client.game(created.id, created.seat_tokens[0])
    with game.feed(narrate="en") as feed:
        assert next(feed).narration == ()
        feed.send({"type": "activate", "fighter": "ada"})
        for decision in feed.decisions():
            assert decision.kind == "order"
            feed.send({"type": "resign"})
        assert feed.view.result.winners == (1,)
    with game.feed() as feed:
        assert next(feed).narration is None


def test_it_raises_what_its_twin_raises_even_inside_an_event_loop(client):
    async def as_in_a_notebook():
        client.game("nowhere").view()

    with pytest.raises(ApiError) as refused:
        asyncio.run(as_in_a_notebook())
    assert refused.value.status == 404

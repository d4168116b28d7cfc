import asyncio
from types import SimpleNamespace

import pytest

from escarmouche_api.client import ApiError, Client, Unreachable, retries
from escarmouche_domain.commands import Activate, Fire
from escarmouche_domain.lobby import NewFork, NewGame
from tests.support.logs import duel_request
from tests.support.relay import Relay
from tests.support.servers import free_port
from tests.support.workers import soon

pytestmark = pytest.mark.anyio


@pytest.fixture
async def relay(service):
    async with Relay(service.port) as running:
        yield running


@pytest.fixture
async def client(relay):
    async with Client(relay.url, patience=120) as connected:
        yield connected


@pytest.fixture
async def seats(client):
    """Both seats of a duel, in which seat 0 must activate. Its shots miss, so that none ends the game."""
    created = await client.create(duel_request(undo="free", script={"dice": [1] * 30}))
    return [client.game(created.id, token) for token in created.seat_tokens]


async def test_every_route_gives_the_domains_types(client, seats):
    game = seats[0]
    options = await game.options()
    assert options.options[0].command == Activate("a")
    played = await game.send(Activate("a"), decision=options.decision.id)
    assert (await game.preview(Fire("b"))).odds.dice == 7
    assert [event.seq for event in await game.events()] == list(range(1, played.seq + 1))
    assert (await game.view(at=1)).status == "lobby"
    assert (await game.timeline()).activations[0].fighter == "a"
    assert "fire_bolt" in (await game.pack()).spells
    assert (await client.game((await game.fork(NewFork())).id).view()).activation.fighter == "a"
    imported = await client.import_log(await game.log())
    assert (await client.game(imported.id).view()).imported
    listed = await client.create(NewGame(visibility="public"))
    assert listed.id in [game.id for game in (await client.games(status="lobby")).games]


async def test_a_refusal_names_its_rule_in_the_clients_language(service, seats):
    async with Client(service.url, language="fr") as french:
        with pytest.raises(ApiError) as refused:
            await french.game(seats[1].id, seats[1].token).send({"type": "activate", "fighter": "b"})
    with pytest.raises(ApiError) as in_english:
        await seats[1].send(Activate("b"))
    assert (refused.value.status, refused.value.rule) == (409, "decisions.turn")
    assert refused.value.detail != in_english.value.detail


async def test_a_join_or_a_command_whose_answer_is_lost_takes_effect_once(client, relay, seats):
    created = await client.create()
    relay.lose_answer_to = b"Idempotency-Key"
    game = await client.join(created.id, created.invite, {"name": "North"})
    assert (relay.lose_answer_to, [player.name for player in (await game.view()).players]) == (
        None,
        ["North"],
    )

    relay.lose_answer_to = b"activate"
    played = await seats[0].send(Activate("a"))
    assert (relay.lose_answer_to, (await seats[0].view()).seq) == (None, played.seq)


async def test_retry_after_is_honoured_whoever_sends_it(client, relay, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(retries, "asyncio", SimpleNamespace(sleep=sleep))
    relay.refusals = ["429 Too Many Requests\r\nRetry-After: 7", "502 Bad Gateway"]
    await client.games()
    assert [int(wait) for wait in waits] == [7, 0]

    relay.cut()
    relay.refusals = ["503 Service Unavailable\r\nRetry-After: 3600"]
    with pytest.raises(ApiError) as refused:
        await client.games()
    assert (refused.value.status, refused.value.retry_after) == (503, 3600)


async def test_patience_runs_out_when_nothing_listens():
    async with Client(f"http://127.0.0.1:{free_port()}", patience=0.1) as client:
        with pytest.raises(Unreachable, match=r"Cannot reach http://127\.0\.0\.1"):
            await client.games()


async def test_a_proxy_in_the_environment_is_not_used_for_loopback(service, relay, monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "ws_proxy"):
        monkeypatch.setenv(name, relay.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    async with Client(service.url) as client, client.game((await client.create()).id).feed() as feed:
        await anext(feed)
    assert (feed.view.status, relay.connections) == ("lobby", 0)


async def test_a_feed_that_is_cut_again_and_again_yields_each_event_once(service, relay, seats):
    news, seen = [], []
    async with Client(service.url) as direct, seats[0].feed(after=0, on_connection=news.append) as feed:
        player = direct.game(seats[0].id, seats[0].token)
        for command in (Activate("a"), Fire("b"), {"type": "undo"}, Fire("b"), {"type": "resign"}):
            relay.cut()
            played = await player.send(command)
            while not seen or seen[-1].seq < played.seq:
                seen += (await anext(feed)).events
            assert feed.view == await player.view()
        assert seen == await player.events()
    assert news == [False, True] * 4


async def test_a_feed_from_a_cursor_starts_from_the_view_at_that_event(seats):
    before = (await seats[0].send(Activate("a"))).seq
    played = await seats[0].send(Fire("b"))
    async with seats[0].feed(after=before, narrate="fr") as feed:
        update = await anext(feed)
    assert (update.events, feed.view) == (played.events, await seats[0].view())
    assert "Archer tire sur Ogre" in " ".join(update.narration)


async def test_a_socket_command_whose_answer_is_lost_takes_effect_once(relay, seats):
    async with seats[0].feed() as feed:
        await anext(feed)
        relay.lose_answer_to = b""
        result = await feed.send(Activate("a"))
        assert (await anext(feed)).seq == result.seq == (await seats[0].view()).seq
        with pytest.raises(ApiError) as refused:
            await feed.send(Fire("a"))
    assert (relay.lose_answer_to, refused.value.status) == (None, 409)


async def test_one_task_can_send_while_another_iterates(seats):
    async with seats[0].feed() as feed:
        await anext(feed)
        update, result = await asyncio.gather(anext(feed), feed.send(Activate("a")))
    assert update.seq == result.seq


@pytest.mark.parametrize(("id", "token", "status"), [("a" * 24, None, 404), (None, "esc_nobody", 401)])
async def test_a_feed_does_not_retry_what_will_never_work(client, seats, id, token, status):
    with pytest.raises(ApiError) as refused:
        async with client.game(id or seats[0].id, token).feed() as feed:
            await anext(feed)
    assert refused.value.status == status


async def test_a_decision_waits_out_a_pause_and_comes_again(client):
    created = await client.create(duel_request())
    host = client.game(created.id, created.host_token)
    async with client.game(created.id, created.seat_tokens[0]).feed() as feed:
        decisions = feed.decisions()
        first = await anext(decisions)
        again = asyncio.ensure_future(anext(decisions))
        paused = await host.send({"type": "pause"})
        await soon(lambda: feed.view.seq == paused.seq, "the pause")
        assert not again.done()
        await host.send({"type": "resume"})
        assert (await again).id == first.id


async def test_a_deletion_whose_answer_is_lost_succeeds_and_a_second_one_does_not(client, relay):
    created = await client.create(duel_request())
    game = client.game(created.id, created.host_token)
    relay.lose_answer_to = b"DELETE"
    await game.delete()
    assert relay.lose_answer_to is None
    with pytest.raises(ApiError, match="no game with this id"):
        await game.delete()

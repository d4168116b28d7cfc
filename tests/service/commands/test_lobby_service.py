import asyncio
import secrets

import pytest
from msgspec.structs import replace

from escarmouche_domain.lobby import NewFork, NewGame, NewPlayer
from escarmouche_domain.log import LogError
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_service import errors
from escarmouche_service.store import keys
from tests.support.workers import Sitting, duel, full_game, open_game, plain

pytestmark = pytest.mark.anyio

KEY = secrets.token_hex(16)


async def exported(game, token=None):
    return b"".join([chunk async for chunk in await game.worker.reader.export(game.id, token)])


async def test_creating_again_with_the_same_key_returns_the_same_game_and_tokens(worker, other, store):
    answers = await asyncio.gather(*(w.lobby.create(NewGame(), key=KEY) for w in (worker, other) * 2))

    assert {*answers, await other.lobby.create(NewGame(), key=KEY)} == {answers[0]}
    assert len(store.keys(keys.STREAMS)) == 1
    with pytest.raises(errors.KeyReused):
        await worker.lobby.create(NewGame(name="Another"), key=KEY)


async def test_the_dice_secret_does_not_follow_from_the_key(worker, store):
    first = await open_game(worker, key=KEY)
    secret = (await first.state()).match.chance_state.secret
    store.flushall()

    second = await open_game(worker, key=KEY)

    assert second.id == first.id
    assert (await second.state()).match.chance_state.secret != secret


async def test_joining_again_with_the_same_key_returns_the_same_seat_even_once_the_game_is_full(
    worker, other
):
    game = await open_game(worker)
    invite, ada = game.created.invite, NewPlayer(name="Red")
    first = await worker.lobby.join(game.id, invite, ada, key=KEY)
    assert await other.lobby.join(game.id, invite, ada, key=KEY) == first
    await worker.lobby.join(game.id, invite, NewPlayer(name="Blue"))

    assert await other.lobby.join(game.id, invite, ada, key=KEY) == first
    assert [player.name for player in (await game.state()).match.players] == ["Red", "Blue"]
    with pytest.raises(errors.KeyReused):
        await worker.lobby.join(game.id, invite, NewPlayer(name="Green"), key=KEY)


async def test_players_who_join_at_once_get_a_seat_each_until_none_is_left(worker, other):
    game = await open_game(worker, seats=3)

    joins = (w.lobby.join(game.id, game.created.invite, NewPlayer()) for w in (worker, other) * 3)
    answers = await asyncio.gather(*joins, return_exceptions=True)

    seated = [answer for answer in answers if not isinstance(answer, Exception)]
    assert sorted(joined.seat for joined in seated) == [0, 1, 2]
    assert [(await game.view(joined.token))["seat"] for joined in seated] == [j.seat for j in seated]


async def test_joining_takes_the_invite(worker):
    game = await open_game(worker)

    with pytest.raises(errors.TokenNeeded):
        await worker.lobby.join(game.id, None, NewPlayer())
    with pytest.raises(errors.NotInvited):
        await worker.lobby.join(game.id, game.created.spectator_token, NewPlayer())


async def test_no_token_and_no_idempotency_key_is_stored(worker, store):
    game = await full_game(worker, key=KEY)
    await game.send(0, "resign", key="a-key-of-my-own")

    stored = str((store.xrange(keys.stream(game.id)), store.hgetall(keys.of_game(game.id)[1])))

    created = game.created
    for secret in (created.host_token, created.invite, created.spectator_token, *game.tokens, KEY, "my-own"):
        assert secret not in stored


async def test_a_fork_is_a_game_of_its_own_and_is_made_once_per_key(worker, other):
    game = await duel(worker)
    await game.send(0, "activate", fighter="a")
    point = (await game.send(0, "fire", target="b")).seq
    await game.send(1, "decline")
    before = await game.view()

    created = await worker.lobby.fork(game.id, None, NewFork(at=point), key=KEY)
    fork = Sitting(other, created, created.seat_tokens)
    await fork.send(1, "react", fighter="b", reaction="return_fire")

    assert await other.lobby.fork(game.id, None, NewFork(at=point), key=KEY) == created
    assert await game.view() == before
    assert game.id not in str(plain(await fork.commits()))
    with pytest.raises(errors.UnknownToken):
        await fork.send(game.tokens[0], "resign")
    with pytest.raises(errors.KeyReused):
        await worker.lobby.fork(game.id, None, NewFork(), key=KEY)


async def test_an_import_can_be_read_and_forked_but_is_never_played_listed_or_due(worker, other, store):
    game = await duel(worker, visibility="public", clock={"seconds": 600})
    await game.play(6)
    log = await exported(game)

    id = (await worker.lobby.import_log(log, key=KEY)).id
    copy = Sitting(other, replace(game.created, id=id), game.tokens)

    seen = await copy.view()
    assert (seen["id"], seen["imported"], seen["fighters"]) == (id, True, (await game.view())["fighters"])
    assert [listed.id for listed in (await worker.lobby.listing()).games] == [game.id]
    assert store.zscore(keys.due(keys.bucket_of(id)), id) is None
    assert store.ttl(keys.stream(id)) == -1
    with pytest.raises(errors.ReadOnly):
        await copy.send(0, "resign")
    assert await other.lobby.fork(id, None, NewFork())
    assert (await other.lobby.import_log(log, key=KEY)).id == id
    with pytest.raises(errors.KeyReused):
        await worker.lobby.import_log(log + b"\n", key=KEY)


async def test_a_private_game_once_imported_is_open_to_whoever_has_the_new_id(worker):
    game = await duel(worker, visibility="private")

    imported = await worker.lobby.import_log(await exported(game, game.tokens[0]))

    assert (await worker.reader.look(imported.id, None)).view.imported


async def test_a_refused_import_stores_nothing(worker, store):
    game = await duel(worker)
    await game.play(6)
    log, before = await exported(game), set(store.keys())

    with pytest.raises(LogError, match="line"):
        await worker.lobby.import_log(log[:-200])
    assert set(store.keys()) == before


async def test_the_listing_pages_through_public_games_newest_first_and_follows_their_status(worker):
    games = [await duel(worker, visibility="public") for _ in range(7)]
    waiting = await open_game(worker, visibility="public", name="Waiting")
    await duel(worker)
    await duel(worker, visibility="private")
    await games[2].send(0, "resign")

    async def listed(status):
        found, cursor = [], None
        while True:
            page = await worker.lobby.listing(status, cursor, 3)
            found += page.games
            if (cursor := page.next) is None:
                return found

    everything = await listed(None)
    assert sorted(game.id for game in everything) == sorted(game.id for game in [*games, waiting])
    times = [int(game.created.timestamp() * 1000) for game in everything]
    assert times == sorted(times, reverse=True)
    assert [game.name for game in await listed("lobby")] == ["Waiting"]
    assert [(game.id, game.result.winners) for game in await listed("finished")] == [(games[2].id, (1,))]
    assert len(await listed("playing")) == 6


async def test_a_pack_uploaded_to_one_worker_opens_games_on_another(worker, other):
    starter = starter_pack()
    short = replace(starter, numbers=replace(starter.numbers, table_width=100.0))
    id = await worker.packs.put(short)

    game = await open_game(other, pack=id)

    assert (await game.view())["table"]["width"] == 100
    assert await other.packs.get("starter") == await other.packs.get(None)
    with pytest.raises(errors.UnknownPack, match="'nothing'"):
        await open_game(other, pack="nothing")


async def test_games_read_from_the_store_share_one_copy_of_their_pack(worker, other):
    games = [await duel(worker) for _ in range(2)]

    for game in games:
        assert (await game.on(other).state()).match.pack is starter_pack()


async def test_a_pack_that_only_claims_an_id_does_not_pass_for_it(worker):
    starter = starter_pack()
    forged = replace(starter, numbers=replace(starter.numbers, rounds=9))

    assert worker.packs.shared(worker.packs.default, forged) is forged
    assert (await worker.packs.get(None))[1] is starter

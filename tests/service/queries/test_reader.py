import random

import msgspec
import pytest

from escarmouche_domain.evolve import state_at
from escarmouche_domain.lobby import NewPlayer
from escarmouche_domain.log import read_log
from escarmouche_domain.views import view
from escarmouche_service import errors
from escarmouche_service.cache import game_cache
from escarmouche_service.store import keys
from tests.support.workers import Watcher, duel, full_game, open_game, plain

pytestmark = pytest.mark.anyio


async def test_the_view_at_any_event_is_that_of_the_fold_in_whatever_order_it_is_asked(worker):
    game = await full_game(worker)
    await game.play(120)
    commits = await game.commits()
    head = commits[-1].seq
    assert head > 300

    for at in [*random.Random(1).sample(range(1, head), 80), 1, head]:
        sight = await worker.reader.look(game.id, game.tokens[1], at)

        assert sight.view == view(state_at(commits, at), 1)
        assert sight.commit == next(commit.id for commit in commits if commit.seq >= at)
    for at in (0, head + 1):
        with pytest.raises(errors.NoSuchSeq, match=f"from 1 to {head}"):
            await game.view(at=at)


@pytest.mark.parametrize("narrate", [None, "fr"])
async def test_pages_of_events_and_of_updates_tell_the_whole_game(worker, narrate):
    game = await full_game(worker)
    await game.play(120)
    head = (await game.state()).seq

    events, replay = [], Watcher()
    while len(events) < head:
        page = await worker.reader.events(game.id, None, after=len(events), limit=290, narrate=narrate)
        assert len(page.narration or ()) == (len(page.events) if narrate else 0)
        events += page.events
    while len(replay.seqs) < head:
        page = await worker.reader.updates(game.id, None, after=len(replay.seqs), limit=50, narrate=narrate)
        assert len(page.updates) <= 50
        for update in page.updates:
            replay.read(msgspec.json.encode(update))

    assert [event.seq for event in events] == list(range(1, head + 1))
    assert [event for frame in replay.frames for event in frame["events"]] == plain(events)
    assert replay.view == await game.view()
    assert (await worker.reader.updates(game.id, None, after=head + 5)).updates == ()


async def test_a_private_game_needs_a_token_and_its_invite_shows_only_the_lobby(worker):
    game = await open_game(worker, visibility="private")
    invite = game.created.invite
    with pytest.raises(errors.TokenNeeded):
        await game.view()
    guest = await game.watch(invite)

    for _ in range(2):
        await worker.lobby.join(game.id, invite, NewPlayer())

    assert isinstance(guest.error, errors.InviteSpent)
    with pytest.raises(errors.InviteSpent):
        await game.view(invite)
    assert (await game.view(game.created.spectator_token))["seat"] is None


@pytest.mark.parametrize("id", ["a" * 24, "", "esc:{1}:due", "é" * 24])
async def test_a_game_that_does_not_exist_takes_no_room_in_the_cache(worker, id):
    with pytest.raises(errors.GameNotFound):
        await worker.reader.look(id, None)
    assert len(worker.games) == 0


async def test_a_game_that_nobody_has_asked_for_lately_leaves_the_cache(worker, monkeypatch):
    await duel(worker)
    watched = await duel(worker)
    await watched.watch()
    monkeypatch.setattr(game_cache, "IDLE_SECONDS", 0)

    await watched.view()

    assert len(worker.games) == 1


async def test_the_cache_is_bounded_but_keeps_watched_games_and_rebuilds_the_others(start_worker):
    worker = await start_worker(cache_events=1000)
    watched, dropped = await duel(worker), await duel(worker)
    watcher = await watched.watch()

    for _ in range(20):
        await duel(worker)

    assert len(worker.games) <= 5
    assert await dropped.send(0, "activate", fighter="a")
    assert (await watched.send(0, "activate", fighter="a")).seq == watcher.view["seq"]


async def export_overtaken(game, meanwhile):
    """An export, with something happening after its reader is admitted and before the stream is read."""
    reader = game.worker.reader
    admit = reader._admit

    async def admit_and_wait(*arguments):
        admitted = await admit(*arguments)
        await meanwhile()
        return admitted

    reader._admit = admit_and_wait
    return b"".join([chunk async for chunk in await reader.export(game.id, None)])


async def test_an_export_ends_at_the_commit_that_was_authorised(worker):
    game = await duel(worker, undo="free")
    point = (await game.send(0, "activate", fighter="a")).seq
    finished = await game.send(0, "resign")

    async def reopen():
        await game.send(0, "undo", to_seq=point)
        if (await game.state()).match.votes:
            await game.send(1, "vote", accept=True)

    log = await export_overtaken(game, reopen)

    assert not await game.finished()
    assert read_log(log).commits[-1].id == finished.commit
    assert (await game.state()).match.chance_state.secret.encode() not in log


@pytest.mark.parametrize("commands", [0, 12])
async def test_an_export_is_refused_if_a_restore_took_away_that_commit(worker, other, store, commands):
    game = await duel(worker)
    backup = store.dump(keys.stream(game.id))
    await game.send(0, "resign")

    async def restore_and_play_on():
        store.restore(keys.stream(game.id), 0, backup, replace=True)
        await game.on(other).play(commands)

    with pytest.raises(errors.Busy):
        await export_overtaken(game, restore_and_play_on)

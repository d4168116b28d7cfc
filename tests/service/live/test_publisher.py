import asyncio

import pytest

from escarmouche_service import errors
from escarmouche_service.admin.maintenance import Maintenance
from escarmouche_service.live import broadcast, publisher
from escarmouche_service.store import keys
from tests.support.workers import DUEL, Watcher, duel, full_game, soon

pytestmark = pytest.mark.anyio


@pytest.fixture
def wakeups_only(monkeypatch):
    """With no periodic check to fall back on."""
    monkeypatch.setattr(publisher, "CHECK_SECONDS", 3600)


def subscribers(store, game):
    return store.pubsub_shardnumsub(keys.stream(game.id))[0][1]


async def test_a_snapshot_and_its_patches_equal_the_view_for_every_audience(worker, other, wakeups_only):
    game = await full_game(worker)
    watchers = {token: await game.on(other).watch(token) for token in (None, *game.tokens)}
    near = await game.watch()

    for _ in range(60):
        played = await game.step()
        assert near.frames[-1]["commit"] == played.commit, "the update comes before the answer"
        assert near.view == await game.view()

    for token, watcher in watchers.items():
        await watcher.reaches(played.seq)
        assert watcher.view == await game.view(token)
        assert watcher.types == ["snapshot"] + ["update"] * 60


async def test_a_frame_is_encoded_once_for_a_whole_audience(worker):
    class Keeper(Watcher):
        def read(self, frame):
            self.last = frame

    game = await duel(worker)
    one, two = [await game.watch(token, Keeper()) for token in (None, game.created.host_token)]

    await game.send(0, "activate", fighter="a")

    assert one.last is two.last


async def test_reconnecting_at_every_cursor_while_commands_land_yields_each_event_once_and_in_order(
    worker, other
):
    class Slow(Watcher):
        """It makes the feed wait after each frame, and a command lands during its first waits."""

        waits = 0

        def send(self, frames):
            return super().send(frames) + 100_000

        async def drain(self):
            self.waits += 1
            if self.waits <= 2:
                landed.append(await game.on((worker, other)[self.waits % 2]).send("host", **aside))

    aside, landed = {"type": "replace_spectator_token"}, []
    game = await duel(worker, position=DUEL["position"] | {"round": 5})
    await game.send(0, "activate", fighter="a")
    await game.send(0, "fire", target="b")
    await game.send(1, "react", fighter="b", reaction="return_fire")
    await game.send(0, "end_activation")
    cursors = range((await game.state()).seq + 1)

    for after in cursors:
        known = await game.view(at=after) if after else None
        watcher = await game.watch(watcher=Slow(known), after=after)
        head = (await game.on(other).send("host", **aside)).seq
        await watcher.reaches(head)

        assert watcher.seqs == list(range(after + 1, head + 1))
        assert set(watcher.types) == {"update"}
        assert watcher.view == await game.view()
        watcher.watch.stop()
    assert len(landed) >= len(cursors)


async def test_from_the_middle_of_a_command_the_first_patch_replaces_the_whole_view(worker):
    game = await duel(worker)
    played = await game.send(0, "activate", fighter="a")
    middle = played.events[0].seq

    watcher = await game.watch(after=middle, commit=played.commit)

    assert [(op["op"], op["path"]) for op in watcher.frames[0]["patch"]] == [("replace", "")]
    assert watcher.seqs == list(range(middle + 1, played.seq + 1))
    assert watcher.view == await game.view()


async def test_a_cursor_that_is_impossible_or_of_another_history_gets_a_snapshot(worker):
    game = await duel(worker)
    first = await game.send(0, "activate", fighter="a")
    known = await game.view()
    last = await game.send(0, "hold")

    async def types(after, commit):
        return (await game.watch(watcher=Watcher(known), after=after, commit=commit)).types

    assert await types(first.seq, first.commit) == ["update"]
    assert await types(last.seq, last.commit) == []
    assert await types(first.seq, last.commit) == ["snapshot"]
    assert await types(last.seq, first.commit) == ["snapshot"]
    assert await types(last.seq + 1, None) == ["snapshot"]


async def test_after_a_restore_another_history_at_the_same_seq_is_told_apart(worker, other, store):
    game = await duel(worker)
    stream = keys.stream(game.id)
    backup = store.dump(stream)
    lost = await game.send(0, "set_standing_order", decline_reactions=True)
    await game.view(at=lost.seq - 1)
    store.restore(stream, 0, backup, replace=True)
    kept = await game.on(other).send(1, "set_standing_order", decline_reactions=True)
    assert kept.seq == lost.seq

    await game.send(0, "activate", fighter="a")

    assert [player["decline_reactions"] for player in (await game.view())["players"]] == [False, True]
    assert (await game.watch(after=lost.seq, commit=lost.commit)).types == ["snapshot"]


async def test_a_watcher_who_is_ahead_of_a_restored_store_gets_a_snapshot(worker, store, monkeypatch):
    monkeypatch.setattr(publisher, "CHECK_SECONDS", 0.1)
    game = await duel(worker)
    before, backup = await game.view(), store.dump(keys.stream(game.id))
    watcher = await game.watch()
    await game.send(0, "activate", fighter="a")

    store.restore(keys.stream(game.id), 0, backup, replace=True)

    await watcher.reaches(before["seq"])
    assert watcher.types == ["snapshot", "update", "snapshot"]
    assert watcher.view == before


async def test_a_restore_closes_the_sockets_of_tokens_that_it_does_not_know(worker, store):
    game = await duel(worker, refereed=True, visibility="private")
    before, backup = await game.view(game.tokens[1]), store.dump(keys.stream(game.id))
    reissued = (await game.send("host", "reissue_token", seat=0)).token
    closing, staying = await game.watch(reissued), await game.watch(game.tokens[1])

    store.restore(keys.stream(game.id), 0, backup, replace=True)
    await game.state()

    await staying.reaches(before["seq"])
    assert isinstance(closing.error, errors.UnknownToken)
    assert (closing.types, staying.types) == (["snapshot"], ["snapshot", "snapshot"])


async def test_the_feed_catches_up_after_its_subscription_is_cut(worker, other, store, wakeups_only):
    game = await duel(worker)
    watcher = await game.on(other).watch()

    for type, fields in [("activate", {"fighter": "a"}), ("hold", {})]:
        await soon(lambda: subscribers(store, game), "the subscription")
        store.client_kill_filter(_type="pubsub")
        await watcher.reaches((await game.send(0, type, **fields)).seq)

    assert watcher.types == ["snapshot", "update", "update"]


async def test_a_lost_wakeup_is_made_up_for_by_the_check_of_the_head(worker, other, store, monkeypatch):
    monkeypatch.setattr(publisher, "CHECK_SECONDS", 0.1)
    game = await duel(worker)
    watcher = await game.on(other).watch()
    await soon(lambda: subscribers(store, game), "the subscription")
    store.execute_command("ACL SETUSER default -spublish")
    try:
        await watcher.reaches((await game.send(0, "activate", fighter="a")).seq)
    finally:
        store.execute_command("ACL SETUSER default +@all")


async def test_a_worker_has_one_subscription_per_watched_game_until_its_last_watcher_leaves(worker, store):
    game = await duel(worker)
    watchers = await asyncio.gather(*(game.watch() for _ in range(5)))
    await soon(lambda: subscribers(store, game) == 1, "the subscription")

    for watcher in watchers:
        watcher.watch.stop()

    await soon(lambda: subscribers(store, game) == 0, "its end")
    assert worker.feed.watchers == 0


async def test_an_idle_feed_has_heartbeats(worker, monkeypatch):
    monkeypatch.setattr(publisher, "HEARTBEAT_SECONDS", 0.1)
    game, frames = await duel(worker), []
    watcher = await game.watch()
    watcher.read = frames.append

    await soon(lambda: frames, "a heartbeat")

    assert frames[0].startswith(b'{"type":"heartbeat","seq":%d,' % watcher.view["seq"])


async def test_a_reader_who_falls_too_far_behind_is_evicted_and_the_others_are_not(worker):
    game = await duel(worker)
    stuck, reading = await game.watch(), await game.watch()
    stuck.send = lambda frames: 2 * broadcast.MAX_BACKLOG

    await game.send(0, "activate", fighter="a")
    await game.send(0, "hold")

    assert isinstance(stuck.error, errors.TooSlow)
    assert (reading.error, reading.types) == (None, ["snapshot", "update", "update"])
    assert worker.feed.watchers == 1


async def test_a_reader_who_stays_a_little_behind_is_evicted_in_the_end(worker, monkeypatch):
    monkeypatch.setattr(publisher, "HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr(broadcast, "PATIENCE", 0.1)
    stuck = await (await duel(worker)).watch()
    stuck.send = lambda frames: 1

    assert isinstance(await soon(lambda: stuck.error), errors.TooSlow)


async def test_replacing_a_token_closes_its_sockets_on_every_worker(worker, other, wakeups_only):
    game = await duel(worker, refereed=True, visibility="private")
    replaced = [game.tokens[0], game.created.spectator_token]
    closing = [await game.on(through).watch(token) for through in (worker, other) for token in replaced]
    staying = await game.on(other).watch(game.tokens[1])

    await game.send("host", "reissue_token", seat=0)
    last = await game.send("host", "replace_spectator_token")

    await staying.reaches(last.seq)
    assert [type(watcher.error) for watcher in closing] == [errors.UnknownToken] * 4
    assert closing[0].types == closing[2].types == ["snapshot"]
    assert (await game.watch(last.token)).types == ["snapshot"]


async def test_deleting_a_game_closes_its_sockets(worker, other, wakeups_only):
    game = await duel(worker)
    watcher = await game.watch()

    await Maintenance(other.link).delete(game.id)

    assert isinstance(await soon(lambda: watcher.error), errors.GameNotFound)
    assert len(worker.games) == 0

import asyncio

import pytest

from escarmouche_service.live import watcher_group
from tests.support.workers import duel

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def short_rows(monkeypatch):
    monkeypatch.setattr(watcher_group, "ROW", 2)


async def test_the_stands_get_later_what_came_up_meanwhile_in_one_write_and_a_newcomer_gets_none_of_it():
    writes = {name: [] for name in "abcdefg"}
    people = watcher_group.WatcherGroup(lambda row, frames: [writes[name].append(frames) for name in row])
    for name in "abcdef":
        people.add(name, front=False)

    people.send(b"1")
    await asyncio.sleep(0)
    assert [name for name in writes if writes[name]] == list("abcd")
    people.send(b"2")
    people.send(b"3")
    people.discard("f")
    people.add("g", front=False)

    assert writes["a"] == [(b"1",), (b"2",), (b"3",)]
    assert writes["c"] == writes["e"] == [(b"1",), (b"2", b"3")]
    assert writes["f"] == writes["g"] == []


async def test_everyone_in_a_large_audience_gets_each_event_once_and_in_order(worker):
    game = await duel(worker)
    watchers = []
    for _ in range(12):
        watchers += [await game.watch() for _ in range(5)]
        last = await game.step()

    for watcher in watchers:
        await watcher.reaches(last.seq)
        assert watcher.seqs == list(range(watcher.frames[0]["seq"] + 1, last.seq + 1))
        assert watcher.view == await game.view()


async def test_a_player_behind_a_large_audience_has_the_update_before_the_result(worker):
    game = await duel(worker)
    for _ in range(9):
        await game.watch()
    host = await game.watch(game.created.host_token)

    played = await game.send("host", "force_default", seat=0)

    assert host.frames[-1]["seq"] == played.seq

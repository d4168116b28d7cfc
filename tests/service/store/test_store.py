import asyncio
import json
from collections import Counter
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace
from redis.crc import key_slot

from escarmouche_domain.commands import SetStandingOrder
from escarmouche_domain.engine.commits import FORMAT, RULES, Commit, Sender
from escarmouche_domain.events.match import StandingOrderSet
from escarmouche_service import errors
from escarmouche_service.store import keys
from escarmouche_service.store.entries import encoded, entries_of
from escarmouche_service.store.indexes import Indexed
from escarmouche_service.store.streams import Streams
from tests.support.stored import entries_in
from tests.support.workers import duel, soon

pytestmark = pytest.mark.anyio


def aside(seq):
    return Commit(
        id="mine",
        time=datetime(2030, 1, 1, tzinfo=UTC),
        sender=Sender("player", 0),
        command=SetStandingOrder(True),
        events=(StandingOrderSet(0, True, seq=seq),),
    )


def rewrite(store, game, change):
    entries = change(store.xrange(keys.stream(game.id)))
    store.delete(keys.stream(game.id))
    for id, fields in entries:
        store.xadd(keys.stream(game.id), fields, id)


def test_the_key_layout_is_a_stored_format():
    assert keys.all_of("a" * 24) == (
        "esc:{4}:game:aaaaaaaaaaaaaaaaaaaaaaaa",
        "esc:{4}:keys:aaaaaaaaaaaaaaaaaaaaaaaa",
        "esc:{4}:due",
        "esc:{4}:listed",
        "esc:{4}:summaries",
        "esc:{4}:idle:finished",
        "esc:{4}:idle:lobby",
        "esc:{4}:idle:sandbox",
        "esc:{4}:derived:aaaaaaaaaaaaaaaaaaaaaaaa",
    )


def test_an_entry_is_a_stored_format():
    assert entries_of(aside(9)) == [
        (
            b"9-0",
            {
                b"e": b'{"type":"standing_order_set","seat":0,"decline_reactions":true,"seq":9}',
                b"v": b"%d" % FORMAT,
                b"h": b'{"id":"mine","time":"2030-01-01T00:00:00Z","sender":{"role":"player","seat":0},'
                b'"command":{"type":"set_standing_order","decline_reactions":true},"rules":%d,"events":1}'
                % RULES,
                b"c": b"mine",
            },
        )
    ]


@pytest.mark.parametrize("nodes", [2, 3, 4, 8])
def test_the_buckets_spread_over_a_cluster(nodes):
    shares = Counter(key_slot(keys.due(bucket).encode()) * nodes // 16384 for bucket in range(keys.BUCKETS))

    assert len(shares) == nodes
    assert max(shares.values()) <= 1.25 * keys.BUCKETS / nodes


async def test_the_script_writes_the_entries_that_an_import_would(worker):
    game = await duel(worker)
    await game.play(10)

    def parsed(entries):
        return [(id, fields.keys(), json.loads(fields[b"e"]), fields.get(b"c")) for id, fields in entries]

    imported = [entry for commit in await game.commits() for entry in entries_of(commit)]
    assert parsed(await entries_in(worker.link, game.id)) == parsed(imported)


async def test_an_append_that_is_sent_twice_lands_once_and_says_so_both_times(worker, store):
    game = await duel(worker)
    head = (await game.commits())[-1]
    commit = aside(head.seq + 1)

    def append(commit):
        return Streams(worker.link).append(game.id, head.id, encoded(commit, None), Indexed(None, None))

    assert [await append(commit), await append(commit)] == [True, True]
    assert not await append(replace(commit, id="another"))
    assert store.xlen(keys.stream(game.id)) == commit.seq


async def test_appends_made_at_the_same_time_share_a_round_trip(worker, store):
    games = [await duel(worker) for _ in range(40)]
    before = store.info("stats")["total_reads_processed"]

    await asyncio.gather(*(game.send(0, "activate", fighter="a") for game in games))

    assert store.info("stats")["total_reads_processed"] - before < len(games) / 2


DAMAGE = {
    "an event that is not JSON": lambda e: [*e[:3], (e[3][0], e[3][1] | {b"e": b"\xff{"}), *e[4:]],
    "a missing entry": lambda e: e[:3] + e[4:],
    "a trimmed start": lambda e: e[2:],
    "half a command": lambda e: e[:-1],
    "a foreign entry": lambda e: [*e, (b"999-0", {b"hello": b"world"})],
    "an event that makes no sense": lambda e: [
        (id, {**fields, b"e": fields[b"e"].replace(b'"fighter":"a"', b'"fighter":"z"')}) for id, fields in e
    ],
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_corrupt_stream_affects_only_its_game(worker, other, store, damage):
    broken, sound = await duel(worker), await duel(worker)
    await broken.send(0, "activate", fighter="a")
    rewrite(store, broken, DAMAGE[damage])
    length = store.xlen(keys.stream(broken.id))

    with pytest.raises(errors.CorruptGame, match="damaged at event"):
        await broken.on(other).view()
    with pytest.raises(errors.CorruptGame):
        await broken.on(other).send(0, "hold")

    assert store.xlen(keys.stream(broken.id)) == length
    assert await sound.on(other).send(0, "activate", fighter="a")


async def test_a_key_that_is_not_a_stream_is_a_corrupt_game(worker, store):
    game = await duel(worker)
    store.set(keys.stream(game.id), "hello")

    with pytest.raises(errors.CorruptGame):
        await game.view()


async def test_a_damaged_index_fails_no_command(worker, store):
    game = await duel(worker, visibility="public", clock={"seconds": 600})
    for index in keys.all_of(game.id)[2:8]:
        store.set(index, "hello")

    await game.send(0, "resign")

    assert await game.finished()


async def test_a_newer_format_is_neither_read_nor_written_after(worker, store):
    game = await duel(worker)
    watcher = await game.watch()
    seq = watcher.view["seq"] + 1
    store.xadd(keys.stream(game.id), {"v": FORMAT + 1, "unheard": "of"}, f"{seq}-0")

    with pytest.raises(errors.NewerFormat, match=f"format {FORMAT + 1}"):
        await game.send(0, "activate", fighter="a")
    with pytest.raises(errors.Unavailable):
        await game.view()
    store.spublish(keys.stream(game.id), seq)

    assert isinstance(await soon(lambda: watcher.error), errors.NewerFormat)
    assert store.xlen(keys.stream(game.id)) == seq

import asyncio
import gzip
import json
from pathlib import Path

import pytest

from escarmouche_domain.engine.commits import FORMAT
from escarmouche_domain.lobby import NewFork
from escarmouche_service import errors
from escarmouche_service.store import keys
from escarmouche_service.store.archive import segments
from escarmouche_service.store.archive.compression import NotCompressible, compress, decompress
from escarmouche_service.store.streams import Streams
from tests.support.stored import bytes_of, entries_in, finished_entries, is_archived, write_as_released
from tests.support.workers import duel, plain, soon

pytestmark = pytest.mark.anyio

ID = "a" * 24
HERE = Path(__file__).parent


@pytest.fixture(scope="module", autouse=True)
def game_played_in_advance():
    """Played on a worker's loop, it would hold that up until its calls to Redis timed out."""
    finished_entries()


async def archive(worker, id):
    return await Streams(worker.link).archive(id, (await worker.games.current(id)).commit)


async def take_back(game, key=None):
    """Undoing a game's end takes the other player's consent."""
    return [await game.send(0, "undo", key=key), await game.send(1, "vote", accept=True)]


@pytest.fixture
async def finished(worker):
    game = await duel(worker, key="a key that opens it", undo="free")
    await game.play(6)
    game.resigned = await game.send(0, "resign", key="resign")
    return game


async def test_a_finished_game_takes_at_most_45_kb_and_keeps_every_byte(worker, store):
    entries, streams = finished_entries(), Streams(worker.link)
    await streams.install(ID, entries)
    before = bytes_of(store, ID)

    assert await archive(worker, ID)

    assert bytes_of(store, ID) <= 45_000 < before / 4
    assert await entries_in(worker.link, ID) == entries
    assert not await archive(worker, ID)


@pytest.mark.parametrize("segment_events", [7, 4096])
async def test_every_read_is_the_same_and_leaves_it_archived(
    finished, start_worker, store, monkeypatch, segment_events
):
    monkeypatch.setattr(segments, "SEGMENT_EVENTS", segment_events)

    async def reads(worker):
        reader, id = worker.reader, finished.id
        watcher = await finished.on(worker).watch(after=3)
        log = b"".join([chunk async for chunk in await reader.export(id, None)])
        pages = [await reader.events(id, None, after=after, limit=9) for after in (0, 5, 14, 999)]
        views = [await finished.on(worker).view(at=at) for at in (None, 9)]
        others = [await reader.updates(id, None), await reader.timeline(id, None)]
        return watcher.frames, log, plain([pages, views, others])

    before = await reads(finished.worker)
    assert await archive(finished.worker, finished.id)

    assert await reads(finished.worker) == before
    assert await reads(await start_worker()) == before
    assert is_archived(store, finished.id)


async def test_retries_get_their_first_answers_and_a_fork_plays_on(finished, other, store):
    await archive(finished.worker, finished.id)

    assert await finished.on(other).send(0, "resign", key="resign") == finished.resigned
    assert (await duel(other, key="a key that opens it", undo="free")).created == finished.created
    with pytest.raises(errors.KeyReused):
        await finished.on(other).send(0, "hold", key="resign")
    fork = await other.lobby.fork(finished.id, None, NewFork(at=(await finished.commits())[-2].seq))

    assert (await other.games.current(fork.id)).state.pending
    assert is_archived(store, finished.id)


async def test_an_undo_reopens_it_unnoticed_with_its_keys(finished, other, store):
    watcher = await finished.on(other).watch()
    entries, used = store.xrange(keys.stream(finished.id)), store.hgetall(keys.of_game(finished.id)[1])
    await archive(finished.worker, finished.id)
    await finished.on(other).view()

    _, undone = await take_back(finished)

    await watcher.reaches(undone.seq)
    assert watcher.types == ["snapshot", "update", "update"]
    assert not await finished.finished()
    assert store.xrange(keys.stream(finished.id))[: len(entries)] == entries
    assert store.hgetall(keys.of_game(finished.id)[1]) == used
    assert store.ttl(keys.stream(finished.id)) == -1


async def test_a_retry_that_would_be_legal_again_is_not_applied_twice(finished, other, store):
    first, _ = await take_back(finished, key="undo")
    await finished.send(0, "resign")
    await archive(finished.worker, finished.id)

    assert await finished.on(other).send(0, "undo", key="undo") == first
    assert not (await finished.state()).pending


async def test_commands_that_race_with_archiving_all_land_once(finished, other):
    async def keep_archiving():
        while True:
            archived.append(await archive(other, finished.id))

    archived, answers = [], []
    archiving = asyncio.create_task(keep_archiving())
    try:
        while len(answers) < 8 or sum(archived) < 3:
            answers += [*await take_back(finished), await finished.send(0, "resign")]
            await asyncio.sleep(0.005 * len(answers))
    finally:
        archiving.cancel()

    commits = await finished.on(other).commits()
    assert [commit.id for commit in commits[-len(answers) :]] == [answer.commit for answer in answers]


async def test_a_game_that_has_moved_on_is_not_archived(finished, store, monkeypatch):
    link, streams = finished.worker.link, Streams(finished.worker.link)
    run = link.run

    async def undo_first(*call):
        monkeypatch.undo()
        await take_back(finished)
        return await run(*call)

    monkeypatch.setattr(link, "run", undo_first)

    assert not await streams.archive(finished.id, finished.resigned.commit)
    assert not is_archived(store, finished.id)
    assert not await finished.finished()


async def test_a_full_redis_archives_a_released_game_and_reads_it(worker, other, store):
    write_as_released(store, ID, finished_entries())
    store.config_set("maxmemory", 1)
    try:
        assert await archive(worker, ID)
        assert await entries_in(other.link, ID) == finished_entries()
    finally:
        store.config_set("maxmemory", 0)
    assert bytes_of(store, ID) <= 45_000


async def test_a_damaged_archive_is_a_corrupt_game_and_can_be_removed(other, finished, store):
    await archive(finished.worker, finished.id)
    store.xdel(keys.stream(finished.id), "0-1")

    with pytest.raises(errors.CorruptGame):
        await finished.on(other).view()
    assert await Streams(other.link).remove(finished.id)
    assert store.keys() == []


async def test_an_older_worker_would_see_a_newer_format_and_no_commit_to_follow(finished, store):
    await archive(finished.worker, finished.id)

    entries = store.xrange(keys.stream(finished.id))
    assert {int(fields[b"v"]) for _, fields in entries} == {FORMAT}
    assert b"c" not in entries[-1][1]


async def test_a_running_service_archives_finished_games_and_those_of_earlier_releases(start_worker, store):
    write_as_released(store, ID, finished_entries())
    worker = await start_worker(archive_after=0)
    playing, ended = await duel(worker), await duel(worker)
    await ended.send(0, "resign")
    log = b"".join([chunk async for chunk in await worker.reader.export(playing.id, None)])
    imported = await worker.lobby.import_log(log)

    await soon(lambda: all(is_archived(store, id) for id in (ID, ended.id, imported.id)), "the archives")

    assert not is_archived(store, playing.id)
    assert store.keys("*idle:finished") == []


def test_every_game_of_the_released_backup_comes_back_byte_for_byte():
    backup = gzip.decompress((HERE.parents[1] / "frozen/release-1.0.0/backup.jsonl.gz").read_bytes())
    games = [line["entries"] for line in map(json.loads, backup.splitlines()) if line["type"] == "game"]
    assert games
    for game in games:
        entries = [(id.encode(), {k.encode(): v.encode() for k, v in fields.items()}) for id, fields in game]
        assert decompress(compress(entries, 1), 1) == entries


@pytest.mark.parametrize(
    "fields", [{b"e": b'{"a":"\t"}'}, {b"e": b"{\x01}"}, {b"e": b'{"seq":007}'}, {b"e": b"{}", b"x": b"y"}]
)
def test_what_would_not_come_back_the_same_is_refused(fields):
    with pytest.raises(NotCompressible):
        compress([(b"1-0", fields)], 1)


def test_a_segment_is_a_stored_format():
    header = b'{"id":"5f0c1e9ab2d47c63","time":"2030-01-01T00:00:00Z","receipt":["%s"]}' % (b"0f" * 16)
    entries = [
        (b"9-0", {b"e": b'{"decision":7,"seq":9}', b"v": b"2", b"h": header}),
        (b"10-0", {b"e": b'{"decision":{"id":10},"seq":10}', b"c": b"5f0c1e9ab2d47c63"}),
    ]
    stored = (
        "92c494fd377a585a000004e6d6b4460200210110000000a8708e86e000710057030019025f638e62d0d49539f1df02b6"
        "101ff946c676e019a1c0184a865d075253e6aef97246005f94fe1a4584d4150825924414d3090c7c6553cd9b009f9508"
        "574069d5f3885160044f08de8d7852ba9456ea3ef83f6d600000004ccd3c655b6d5cf8000173720e8f9f9a1fb6f37d01"
        "0000000004595ac4185f0c1e9ab2d47c630f0f0f0f0f0f0f0f0f0f0f0f0f0f0f0f"
    )

    assert decompress(bytes.fromhex(stored), 9) == entries

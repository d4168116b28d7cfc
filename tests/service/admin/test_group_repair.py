"""Groups through backups, restores, archives, damage and reindexing."""

import pytest

from escarmouche_messages.groups import NewGroup
from escarmouche_service.admin.backup import back_up, restore
from escarmouche_service.admin.maintenance import Maintenance
from escarmouche_service.errors import GroupNotEmpty, GroupNotFound, StoreUnavailable, UnknownCursor
from escarmouche_service.store import keys
from escarmouche_service.store.streams import Streams
from tests.support.workers import Watcher, duel, soon

pytestmark = pytest.mark.anyio


class Club:
    """A group with a game that is over, and one under way."""

    async def open(self, worker):
        self.worker, self.group = worker, await worker.group_opener.create(NewGroup(name="Club"))
        self.over, self.live = [await duel(worker, group=self.group.token, labels=["one"]) for _ in range(2)]
        await self.over.send(0, "resign")
        return self

    async def notices(self, after=0):
        return list((await self.worker.group_reader.notices(self.group.id, self.group.token, after)).notices)

    async def listed(self):
        reader, group = self.worker.group_reader, self.group
        return [
            await reader.games(group.id, token, status=status, label="one")
            for token in (group.token, group.spectator_token)
            for status in (None, "playing", "finished")
        ]

    async def reindex(self):
        assert not [found.fault async for found in Maintenance(self.worker.link).reindex() if found.fault]


@pytest.fixture
async def club(worker):
    return await Club().open(worker)


async def test_a_backup_keeps_tokens_listings_and_cursors_and_an_archive_changes_nothing(
    club, store, tmp_path
):
    link, file = club.worker.link, tmp_path / "backup.gz"
    notices, listed = await club.notices(), await club.listed()
    assert await Streams(link).archive(club.over.id, (await club.over.commits())[-1].id)
    await club.reindex()
    assert (await back_up(link, file)).groups == 1
    await club.live.step()
    (lost,) = await club.notices(notices[-1].cursor)

    store.flushall()
    assert (await restore(link, file, replace=False, policy={"finished": 0})).groups == 1

    assert (await club.notices(), await club.listed()) == (notices, listed)
    assert (await club.worker.group_reader.info(club.group.id, club.group.token)).name == "Club"
    await club.over.send(0, "undo")
    await club.over.send(1, "vote", accept=True)
    told = await club.notices(notices[-1].cursor)
    assert [(n.status, n.waiting_for) for n in told] == [("finished", (1,)), ("playing", (0,))]
    with pytest.raises(UnknownCursor):
        await club.notices(lost.cursor)

    await restore(link, file, replace=True, policy={})

    (wound_back,) = await club.notices(told[-1].cursor)
    assert (wound_back.game, wound_back.seq, wound_back.status) == (club.over.id, notices[-1].seq, "finished")
    assert await club.listed() == listed


async def test_a_command_fails_whole_if_its_notice_would_and_the_games_can_rebuild_their_group(club, store):
    id, listed, seq = club.group.id, await club.listed(), (await club.live.state()).seq
    for key in (keys.notices(id), keys.group_games(id), keys.group_rows(keys.bucket_of(id))):
        store.set(key, "damaged")
    with pytest.raises(StoreUnavailable):
        await club.live.step()
    assert (await club.live.state()).seq == seq
    await club.reindex()
    assert await club.listed() == listed

    store.delete(keys.group(id), keys.notices(id), keys.group_games(id), keys.stream(club.live.id))
    await club.reindex()

    assert [(notice.game, notice.status) for notice in await club.notices()] == [(club.over.id, "finished")]
    assert [len(page.games) for page in await club.listed()] == [1, 0, 1] * 2


async def test_an_operator_deletes_a_group_once_it_is_empty_and_nothing_is_left(club, other, store):
    maintenance, watcher = Maintenance(other.link), Watcher()
    await other.notice_feed.watch(club.group.id, club.group.token, watcher)
    with pytest.raises(GroupNotEmpty):
        await maintenance.delete(club.group.id)

    for game in (club.over, club.live):
        await maintenance.delete(game.id)
    await soon(lambda: [frame["status"] for frame in watcher.frames[-2:]] == ["deleted"] * 2)
    await maintenance.delete(club.group.id)

    assert await soon(lambda: watcher.error)
    assert store.keys("*group*") + store.keys("*notices*") == []
    with pytest.raises(GroupNotFound):
        await club.notices()

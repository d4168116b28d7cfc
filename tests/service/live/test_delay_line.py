"""What a delay holds back comes out, never early. tests/api/test_delay.py goes over the routes."""

import time

import pytest

from escarmouche_domain.lobby import NewPlayer
from escarmouche_messages.groups import NewGroup
from escarmouche_service.admin.backup import back_up, restore
from escarmouche_service.errors import GameNotFound, InviteSpent, UnknownToken
from escarmouche_service.store.streams import Streams
from tests.support.workers import Watcher, duel, open_game, soon

pytestmark = pytest.mark.anyio

DELAY = 0.4


class TimedWatcher(Watcher):
    def read(self, frame):
        super().read(frame)
        self.frames[-1].setdefault("heard", time.time())


async def test_each_command_reaches_the_feed_the_view_and_the_listings_once_its_time_has_come(worker, other):
    group = await worker.group_opener.create(NewGroup())
    game = await duel(worker, delay=DELAY, visibility="public", group=group.token)
    watchers = [await game.on(at).watch(watcher=TimedWatcher(), after=0) for at in (worker, other)]

    await game.play(3)
    last = (await game.send(1, "resign")).seq

    due = [commit.time.timestamp() + DELAY for commit in await game.commits()]

    async def shown():
        listed = (await other.lobby.listing("finished")).games
        in_group = (await other.group_reader.games(group.id, group.spectator_token, status="finished")).games
        viewed = (await game.on(other).view())["seq"] == last
        assert time.time() >= due[-1] or not (listed or in_group or viewed)
        return listed and in_group and viewed

    await soon(shown, "the end to be shown")
    for watcher in watchers:
        await watcher.reaches(last)
        assert watcher.seqs == list(range(1, last + 1))
        assert watcher.view == await game.view()
        assert all(frame["heard"] >= at for frame, at in zip(watcher.frames[1:], due[1:], strict=True))
    assert not (await other.lobby.listing("playing")).games


async def test_tokens_are_judged_now_and_an_invite_on_what_it_shows(worker, other, tmp_path):
    game = await open_game(worker, delay=3600, visibility="private")
    created = game.created
    old, guest = [await game.on(other).watch(token) for token in (created.spectator_token, created.invite)]
    await back_up(worker.link, tmp_path / "backup.gz")
    for _ in range(2):
        await worker.lobby.join(game.id, created.invite, NewPlayer())

    new = (await game.send("host", "replace_spectator_token")).token

    assert isinstance(await soon(lambda: old.error), UnknownToken)
    assert [(await game.view(token))["players"] for token in (new, created.invite)] == [[], []]
    assert (guest.error, guest.types) == (None, ["snapshot"])

    await restore(worker.link, tmp_path / "backup.gz", replace=True, policy={})
    await soon(lambda: guest.types == ["snapshot"] * 2)
    await Streams(worker.link).remove(game.id)
    assert isinstance(await soon(lambda: guest.error), GameNotFound)
    assert other.feed.watchers == 0


async def test_a_private_games_invite_is_spent_once_the_start_is_shown(worker):
    game = await open_game(worker, delay=DELAY, visibility="private")
    guest = await game.watch(game.created.invite)
    for _ in range(2):
        await worker.lobby.join(game.id, game.created.invite, NewPlayer())

    assert isinstance(await soon(lambda: guest.error), InviteSpent)
    assert guest.view["status"] == "lobby"


async def test_an_archive_and_a_worker_that_never_saw_the_game_keep_the_delay(worker, other):
    game = await duel(worker, delay=3600)
    opened = await game.view()
    last = await game.send(1, "resign")
    assert await Streams(worker.link).archive(game.id, last.commit)

    assert await game.on(other).view() == (await game.on(other).watch()).view == opened
    assert (await game.on(other).view(game.tokens[0]))["seq"] == last.seq


async def test_an_import_of_a_delayed_game_is_shown_whole(worker):
    game = await duel(worker, delay=3600)
    last = (await game.send(1, "resign")).seq
    log = b"".join([chunk async for chunk in await worker.reader.export(game.id, game.tokens[0])])

    imported = await worker.lobby.import_log(log)

    assert (await worker.reader.look(imported.id, None)).view.seq == last

"""A group's feed on a real cluster, while its worker and its node are killed in the middle of commands."""

import asyncio
from itertools import cycle

import pytest

from escarmouche import Client
from escarmouche_service.store import keys
from tests.support.servers import PATIENCE, Cluster, Service
from tests.support.workers import DUEL, soon

pytestmark = pytest.mark.anyio


async def test_each_command_has_one_notice_and_each_notice_its_command(tmp_path):
    with Cluster(tmp_path / "cluster") as cluster, Service(tmp_path, redis_url=cluster.url) as service:
        async with Client(service.url, patience=PATIENCE) as client:
            created = await client.create_group()
            group, heard, done = client.group(created.id, created.token), [], asyncio.Event()
            ids = [(await client.create(DUEL | {"group": group.token})).id for _ in range(4)]
            games = [client.game(id, group.token) for id in ids]
            (node,) = (node for node in cluster.nodes if node.client().keys(keys.notices(group.id)))

            async def follow():
                async with group.feed() as feed:
                    async for notice in feed:
                        heard.append(notice)

            async def keep_busy(game):
                commands = cycle(["pause", "resume"])
                while not done.is_set():
                    await game.send({"type": next(commands)})

            async def progress():
                so_far = len(heard)
                await soon(lambda: len(heard) > so_far + 12, "more notices")

            async with asyncio.TaskGroup() as tasks:
                following = tasks.create_task(follow())
                playing = [tasks.create_task(keep_busy(game)) for game in games]
                for server in (service, node):
                    await progress()
                    await asyncio.to_thread(server.restart)
                await progress()
                done.set()
                await asyncio.gather(*playing)
                stored = await group.notices()
                await soon(lambda: len(heard) >= len(stored), "the last notice")
                following.cancel()

            assert heard == stored
            for game in games:
                commands = [update.seq for update in await game.updates()]
                assert [notice.seq for notice in heard if notice.game == game.id] == commands

"""URLs, users and settings as operators give them."""

import asyncio
import re
from contextlib import aclosing
from pathlib import Path

import pytest

from escarmouche_service.admin.backup import back_up, restore
from escarmouche_service.config import Config
from escarmouche_service.errors import CannotStart
from escarmouche_service.live import publisher
from escarmouche_service.service import running
from escarmouche_service.store import health, keys
from escarmouche_service.store.connecting import ignored_options
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.streams import Streams
from tests.support.workers import duel, soon

pytestmark = pytest.mark.anyio

MANUAL = (Path(__file__).parents[3] / "docs" / "operations.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def no_safety_net(monkeypatch):
    """Watchers hear of other workers' commands by the way under test, or not at all."""
    monkeypatch.setattr(publisher, "CHECK_SECONDS", 1e12)


@pytest.fixture
def user(shared_redis, store):
    """The URL of a user with the manual's rights, and then these."""

    def user(*changes):
        rights = re.search(r"^ACL SETUSER escarmouche on >\S+ (.*)$", MANUAL, re.MULTILINE)[1].split()
        store.execute_command("ACL SETUSER", "escarmouche", "reset", "on", ">pw", *rights, *changes)
        return shared_redis.url.replace("//", "//escarmouche:pw@")

    store.acl_log_reset()
    yield user
    store.acl_deluser("escarmouche")


async def is_told_of_commands(here, elsewhere, store=None):
    game = await duel(elsewhere)
    watcher = await game.on(here).watch()
    if store:
        await soon(lambda: store.pubsub_shardnumsub(keys.stream(game.id))[0][1], "the subscription")
    for type, fields in (("activate", {"fighter": "a"}), ("hold", {})):
        await asyncio.sleep(0.05)
        await watcher.reaches((await game.send(0, type, **fields)).seq)
    return watcher.view == await game.view()


@pytest.mark.parametrize(
    "query",
    ["decode_responses=true", "protocol=3", "encoding=utf-16&legacy_responses=false&client_name=mine"],
)
async def test_url_options_that_change_the_replies_are_ignored(shared_redis, worker, store, query):
    url = f"{shared_redis.url}?{query}"

    async with running(Config(redis_url=url)) as odd:
        assert await is_told_of_commands(odd, worker, store)
        assert ("mine" in str(store.client_list())) == ("mine" in query)

    assert ignored_options(url) == re.findall(r"(\w+)=(?!mine)", query)


async def test_an_unknown_url_option_is_named(shared_redis):
    with pytest.raises(CannotStart, match=r"option that cannot be used here: 'sslmode'"):
        await RedisLink.open(f"{shared_redis.url}?sslmode=require")


async def test_the_rights_in_the_manual_are_enough(user, worker, store, tmp_path):
    async with running(Config(redis_url=user())) as limited:
        assert await health.risks(limited.link) == []
        assert await limited.ready()
        assert await is_told_of_commands(limited, limited, store)
        game, streams = await duel(limited, visibility="public", undo="free"), Streams(limited.link)
        assert await streams.archive(game.id, (await game.send(0, "resign", key="1")).commit)
        await game.send(0, "undo")
        await back_up(limited.link, tmp_path / "backup")
        assert (await restore(limited.link, tmp_path / "backup", replace=True, policy={})).games == 2
        assert (await limited.lobby.listing()).games
        assert await streams.remove(game.id)

    assert store.acl_log() == []


async def test_a_user_with_no_channel_rights_is_told_once_and_watchers_still_follow(user, store, caplog):
    config = Config(redis_url=user("resetchannels"))

    async with running(config) as one, running(config) as two:
        (risk,) = await health.risks(one.link)
        assert await is_told_of_commands(one, two)

    assert "may not run SPUBLISH, SSUBSCRIBE" in risk
    assert caplog.text.count("may not subscribe to the channels") == 1


async def test_a_user_who_may_not_write_is_named_and_not_ready(user):
    async with aclosing(await RedisLink.open(user("-xadd"))) as link:
        assert await health.risks(link) == [
            "The Redis user may not run XADD on the keys `esc:*`, which games need."
        ]
        assert not await health.takes_writes(link)
    with pytest.raises(CannotStart, match=r"lacks a right: .*'info'"):
        await RedisLink.open(user("-info"))


@pytest.mark.parametrize("setting", ["maxmemory", "min-replicas-to-write"])
async def test_a_server_that_refuses_writes_is_not_ready(worker, store, setting):
    store.config_set(setting, 1)
    try:
        assert not await worker.ready()
    finally:
        store.config_set(setting, 0)
    assert await worker.ready()

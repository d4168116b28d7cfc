import time
from contextlib import aclosing

import pytest

from escarmouche_domain.commands import Fire
from escarmouche_service.scheduling import scheduler
from escarmouche_service.service import Service
from escarmouche_service.store import keys
from escarmouche_service.store.redis_link import RedisLink
from escarmouche_service.store.streams import Streams
from tests.support.workers import duel, full_game, plain, soon

pytestmark = pytest.mark.anyio

HASTY = {"seconds": 0.05, "timeouts": 4}


def is_due(store, game):
    return store.zscore(keys.due(keys.bucket_of(game.id)), game.id) is not None


def timed_out(commits):
    return [
        event.decision for commit in commits for event in commit.events if event.type == "decision_timed_out"
    ]


async def test_each_clock_is_applied_once_though_two_workers_race_for_it(worker, other, monkeypatch):
    # Every sweep now finds the games that the other worker's timers are about to take.
    for name, value in [("_SWEEP", 0.02), ("_GRACE", -0.05), ("_LEASE", 0.0)]:
        monkeypatch.setattr(scheduler, name, value)
    lost, append = [], Streams.append

    async def counting(*arguments):
        landed = await append(*arguments)
        lost.extend([] if landed else [arguments])
        return landed

    monkeypatch.setattr(Streams, "append", counting)
    games = []
    while len(lost) < 5:
        games += [await duel(through, clock=HASTY) for through in (worker, other) * 4]
        await soon(games[-1].finished, "the forfeit")

    for game in games:
        await soon(game.finished, "the forfeit")
        commits = await game.commits()
        deadlines = {
            e.decision.id: e.decision.deadline
            for c in commits
            for e in c.events
            if e.type == "decision_asked"
        }

        assert [commit.sender.role for commit in commits[1:]] == ["clock"] * (len(commits) - 1)
        assert timed_out(commits) == sorted(set(timed_out(commits)))
        assert len(timed_out(commits)) == len(commits) - 1
        assert all(commit.time >= deadlines[commit.command.decision] for commit in commits[1:])


async def test_clocks_and_bots_go_on_after_a_restart(config, start_worker, store):
    # A worker that is never started sets no timer, like one that dies before they ring.
    async with aclosing(await RedisLink.open(config().redis_url)) as link:
        first = Service(config(), link)
        timed = await duel(first, clock={"seconds": 0.05, "timeouts": 1})
        botted = await duel(first, bots=["random"])
    assert is_due(store, timed)
    lengths = [store.xlen(keys.stream(game.id)) for game in (timed, botted)]

    second = await start_worker()

    await soon(timed.on(second).finished, "the forfeit")
    await soon(lambda: store.xlen(keys.stream(botted.id)) > lengths[1], "the bot's command")
    missed = timed_out(await timed.on(second).commits())
    assert missed
    assert missed == sorted(set(missed))
    assert not is_due(store, timed)


@pytest.mark.parametrize("seats", [2, 4])
async def test_a_timed_game_whose_players_all_stay_silent_ends(worker, store, seats):
    game = await full_game(worker, [None] * seats, clock={"seconds": 0.05, "timeouts": 8})

    await soon(game.finished, "the end")

    assert (await game.state()).battle.round >= 1
    assert not is_due(store, game)


async def test_a_clock_that_an_older_release_started_is_watched_for_outages(worker, store):
    game = await duel(worker, clock={"seconds": 600})
    uptime = f"esc:{{{keys.bucket_of(game.id)}}}:uptime"

    assert store.delete(uptime)

    await soon(lambda: store.exists(uptime), "a stamp")


async def test_added_time_puts_the_clock_back(worker, store):
    game = await duel(worker, clock={"seconds": 600})

    await game.send("host", "add_time", seat=0, seconds=100)

    deadline = (await game.state()).pending[0].deadline
    assert store.zscore(keys.due(keys.bucket_of(game.id)), game.id) == deadline.timestamp()


async def test_a_due_set_that_is_wrong_is_put_right_and_plays_nothing(worker, store):
    game = await duel(worker)
    for id in (game.id, "a" * 24):
        store.zadd(keys.due(keys.bucket_of(id)), {id: time.time() - 10})

    await soon(lambda: not store.keys("esc:*:due"), "the due sets to empty")

    assert len(await game.commits()) == 1


async def test_seeded_games_between_bots_repeat_on_any_worker(worker, other):
    games = [await duel(through, bots=["tactician", "random"], seed=7) for through in (worker, other)]

    for game in games:
        await soon(game.finished, "the bots to finish")

    first, second = [plain([(c.sender, c.command, c.events) for c in await g.commits()][1:]) for g in games]
    assert first == second
    assert {(sender["role"], sender["seat"]) for sender, _, _ in first} == {("bot", 0), ("bot", 1)}


async def test_a_bot_waits_for_its_turn_and_keeps_the_pace(worker):
    game = await duel(worker, bots=[None, "random"], pace=0.3)
    await game.send(0, "activate", fighter="a")
    await game.send(0, "fire", target="b")

    async def answered():
        return len(await game.commits()) > 3

    await soon(answered, "the bot")

    asked, answer = (await game.commits())[2:4]
    assert (answer.sender.role, answer.sender.seat) == ("bot", 1)
    assert (answer.time - asked.time).total_seconds() >= 0.3


def crash(*_):
    raise ZeroDivisionError


def cheat(*_):
    return Fire("nobody")


@pytest.mark.parametrize("mind", [crash, cheat])
async def test_a_bot_that_fails_takes_the_default(worker, monkeypatch, mind, caplog):
    monkeypatch.setattr(scheduler, "_choose", mind)
    game = await duel(worker, bots=["random", "random"])

    await soon(game.finished, "the end")

    assert "A bot" in caplog.text
    assert game.id not in caplog.text

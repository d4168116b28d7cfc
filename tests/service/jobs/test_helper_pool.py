import asyncio
import os
import signal
import socket
import time
from unittest.mock import AsyncMock

import pytest

from escarmouche_domain.evolve import fold
from escarmouche_domain.refusals import Refusal
from escarmouche_service import errors
from escarmouche_service.jobs import helper_pool, helper_process
from escarmouche_service.jobs.callers import CALLER, Rank, Requester
from escarmouche_service.jobs.fair_queue import Share
from escarmouche_service.jobs.helper_pool import ON_THE_LOOP, QUICK, QUICK_IF_COSTLY, HelperPool
from escarmouche_service.jobs.lane import Job, Lane
from tests.support.jobs import endless, niceness_after, other_work, pid_after
from tests.support.servers import PATIENCE
from tests.support.workers import duel, soon

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    """The service's own loop, whose pipes do not behave quite as asyncio's do."""
    return "asyncio", {"use_uvloop": True}


@pytest.fixture
def helpers():
    """Real processes, unlike the other tests of the service."""


@pytest.fixture
async def pool(caplog):
    pool = HelperPool(1)
    yield pool
    await pool.close()
    assert not caplog.get_records("call") + caplog.records


def on_behalf_of(caller, work):
    async def task():
        CALLER.set(caller)
        return await work

    return asyncio.create_task(task())


def exists(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def running(pool, file, caller, metered=True):
    """An endless job, once it has begun, and its process."""
    job = on_behalf_of(caller, pool.run(endless, file, metered))
    return job, int(await soon(lambda: file.exists() and file.read_text()))


async def test_work_moves_on_when_it_outgrows_its_place(pool):
    assert await pool.compute(pid_after, ON_THE_LOOP) == os.getpid()
    assert await pool.compute(pid_after, ON_THE_LOOP + 1000) != os.getpid()
    assert await pool.compute(niceness_after, ON_THE_LOOP + 1000) == os.nice(0)
    assert await pool.compute(niceness_after, 2 * QUICK[Rank.PERSON]) == min(os.nice(0) + 10, 19)


async def test_only_a_client_that_has_outgrown_or_abandoned_the_quick_lane_leaves_it_early(pool, monkeypatch):
    now = 0
    monkeypatch.setattr(helper_pool, "monotonic", lambda: now)

    async def is_quick(client, units, work=niceness_after):
        return await on_behalf_of(Requester(client), pool.off_loop(work, units)) == os.nice(0)

    assert await is_quick("hog", 2 * QUICK_IF_COSTLY)
    assert not await is_quick("hog", 2 * QUICK[Rank.PERSON])
    now = 8
    assert not await is_quick("hog", 2 * QUICK_IF_COSTLY)
    assert await is_quick("hog", QUICK_IF_COSTLY // 2)
    assert await is_quick("hog", 2 * QUICK_IF_COSTLY, other_work)
    assert await is_quick("player", 2 * QUICK_IF_COSTLY)
    now = 11
    assert await is_quick("hog", 2 * QUICK_IF_COSTLY)

    leaver = Requester("leaver", left=asyncio.Future())
    job = on_behalf_of(leaver, pool.off_loop(niceness_after, 1000))
    await asyncio.sleep(0)
    leaver.left.set_result(None)
    with pytest.raises(errors.CallerLeft):
        await job
    assert not await is_quick("leaver", 2 * QUICK_IF_COSTLY)


@pytest.mark.parametrize(
    ("clients", "used", "started"), [(["a", "a"], 0, 2), (["a", "a"], 1, 3), (["a", "b"], 0, 3)]
)
async def test_no_spare_is_started_for_two_small_jobs_of_one_client(monkeypatch, clients, used, started):
    monkeypatch.setattr(Lane, "_keep_helper", keeper := AsyncMock())
    lane = Lane(2, 0, __name__)
    lane._waiting.note_use(Share("a", "", Rank.PERSON), used)
    lane.keep_a_spare()
    shares = [Share(client, str(game), Rank.PERSON) for game, client in enumerate(clients)]
    jobs = asyncio.gather(*(lane.run(share, Job(int, (), None)) for share in shares), return_exceptions=True)
    await asyncio.sleep(0)
    await lane.close()
    await jobs

    assert keeper.call_count == started


async def test_the_spare_is_started_once_those_jobs_prove_long(monkeypatch):
    monkeypatch.setattr("escarmouche_service.jobs.lane._SECONDS_TO_START", 0.05)
    lane = Lane(2, 0, "time")
    lane.keep_a_spare()
    shares = [Share("a", game, Rank.PERSON) for game in "12"]
    jobs = asyncio.gather(
        *(lane.run(share, Job(time.sleep, (PATIENCE,), None)) for share in shares), return_exceptions=True
    )
    try:
        await soon(lambda: lane._processes == 3)
    finally:
        await lane.close()
        await jobs


async def test_work_that_charges_too_little_holds_up_the_loop_only_once(pool, monkeypatch):
    monkeypatch.setattr(helper_pool, "STALL_SECONDS", -1)
    monkeypatch.setattr(helper_pool, "_BARRED_SECONDS", 600)
    here = [await pool.compute(os.getpid, game=game) == os.getpid() for game in ("one", "one", "two")]
    assert here == [True, False, True]


async def test_every_kind_of_command_can_be_refereed_in_a_helper(worker, monkeypatch):
    async def outgrown(*_, **__):
        raise helper_pool.Stopped

    monkeypatch.setattr(worker.helpers, "on_loop", outgrown)
    game = await duel(worker)
    point = (await game.send(0, "activate", fighter="a")).seq
    with pytest.raises(Refusal) as refused:
        await game.send(0, "fire", target="nobody")
    assert "nobody" in refused.value.detail("fr")
    await game.send(0, "fire", target="b")
    await game.send(0, "undo", to_seq=point)
    agreed = await game.send(1, "vote", accept=True)

    assert "undone" in [event.type for event in agreed.events]
    assert await game.state() == fold(await game.commits())


async def test_one_client_never_takes_the_last_helper_and_its_people_go_before_its_bots(pool, tmp_path):
    left, served = asyncio.Future(), []
    holding, _ = await running(pool, tmp_path / "started", Requester("hog", left=left))
    ranks = list(reversed(Rank))
    jobs = [on_behalf_of(Requester("hog", rank), pool.run(abs, 1)) for rank in ranks]
    for rank, job in zip(ranks, jobs, strict=True):
        job.add_done_callback(lambda _, rank=rank: served.append(rank))

    assert await on_behalf_of(Requester("other", Rank.BACKGROUND), pool.run(abs, -1)) == 1
    assert not served

    left.set_result(None)
    await asyncio.gather(holding, *jobs, return_exceptions=True)
    assert [rank.is_awaited for rank in served] == [True, True, False, False]


@pytest.mark.parametrize("metered", [True, False])
async def test_work_is_dropped_when_its_caller_leaves(pool, tmp_path, monkeypatch, metered):
    monkeypatch.setattr(helper_process, "SECONDS_TO_STOP", 60 if metered else 0)
    caller = Requester("one", left=asyncio.Future())
    job, pid = await running(pool, tmp_path / "started", caller, metered)
    waiting = on_behalf_of(caller, pool.run((tmp_path / "never").touch))
    await asyncio.sleep(0)

    caller.left.set_result(None)

    for dropped in (job, waiting):
        with pytest.raises(errors.CallerLeft):
            await dropped
    # The client's one place is free again, and only work that would not stop has cost a process.
    await on_behalf_of(Requester("one"), pool.run(abs, 1))
    await soon(lambda: exists(pid) == metered)
    assert not (tmp_path / "never").exists()


async def test_a_helper_that_is_killed_while_idle_is_replaced_unnoticed(pool):
    pid = await pool.run(os.getpid)
    os.kill(pid, signal.SIGKILL)
    await soon(lambda: not exists(pid))
    assert await asyncio.wait_for(pool.run(os.getpid), PATIENCE) != pid


async def test_a_helper_holds_none_of_the_worker_s_sockets(pool):
    with socket.socket() as listener:
        listener.set_inheritable(True)
        with pytest.raises(OSError, match="Bad file descriptor"):
            await pool.run(os.fstat, listener.fileno())


async def test_a_helper_that_dies_costs_one_retry_and_a_long_queue_is_refused_at_once(pool):
    with pytest.raises(errors.Busy):
        await pool.run(os._exit, 1)
    jobs = (pool.run(time.sleep, 0, game="one", queue=3) for _ in range(4))

    *served, refused = await asyncio.gather(*jobs, return_exceptions=True)

    assert served == [None] * 3
    assert isinstance(refused, errors.Busy)


async def test_bots_count_against_the_client_who_set_them_off_and_rank_by_whom_they_face(worker, monkeypatch):
    seen, off_loop = {}, worker.helpers.off_loop

    async def noted(*args, game):
        seen.setdefault(game, []).append(CALLER.get()[:2])
        return await off_loop(*args, game=game)

    monkeypatch.setattr(worker.helpers, "off_loop", noted)
    facing = await on_behalf_of(Requester("ann"), duel(worker, bots=["random", None]))
    alone = await on_behalf_of(Requester("bob"), duel(worker, bots=["random", "random"]))
    await soon(lambda: len(seen.get(facing.id, ())) > 1 and len(seen.get(alone.id, ())) > 1)

    assert set(seen[facing.id]) == {("ann", Rank.BOT_FACING_PERSON)}
    assert set(seen[alone.id]) == {("bob", Rank.BOTS_ALONE)}

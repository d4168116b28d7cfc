import asyncio

import pytest

from escarmouche_service.jobs import pacing
from escarmouche_service.jobs.callers import CALLER, Rank, Requester
from escarmouche_service.jobs.fair_queue import FairQueue, Share


def served(shares, *, used=(), seconds_each=0.0, later=0.0):
    now = 0.0
    queue = FairQueue(lambda: now)
    for share, seconds in used:
        queue.note_use(share, seconds)
    now = later
    for share in shares:
        queue.push(share, share)
    order = []
    while share := queue.pop():
        queue.note_use(share, seconds_each)
        order.append(share)
    return order


def test_people_go_first_then_bots_that_face_one_then_bots_alone_then_long_jobs():
    for client_of in (lambda rank: "one", lambda rank: rank.name):
        shares = [Share(client_of(rank), "game", rank) for rank in reversed(Rank)]
        assert [share.rank for share in served(shares)] == list(Rank)


def test_a_client_with_two_jobs_does_not_wait_for_another_s_two_hundred():
    many = [Share("hog", str(game), Rank.BOTS_ALONE) for game in range(200)]
    few = [Share("other", str(game), Rank.BOTS_ALONE) for game in range(2)]
    assert {*few} <= {*served(many + few, seconds_each=0.01)[:4]}


def test_a_client_s_cheap_game_goes_before_its_costly_one_until_that_is_forgotten():
    costly, cheap = Share("one", "costly", Rank.PERSON), Share("one", "cheap", Rank.PERSON)
    assert served([costly, cheap], used=[(costly, 1)]) == [cheap, costly]
    hog, bots = Share("hog", "a", Rank.PERSON), Share("other", "b", Rank.BOTS_ALONE)
    assert served([hog, bots], used=[(hog, 5)]) == [bots, hog]
    assert served([hog, bots], used=[(hog, 5)], later=60) == [hog, bots]


@pytest.mark.anyio
async def test_the_loop_is_shared_between_clients_and_not_between_requests(monkeypatch):
    now, steps = 0.0, []
    monkeypatch.setattr(pacing, "perf_counter", lambda: now)

    async def request(client, count):
        nonlocal now
        CALLER.set(Requester(client))
        for _ in range(count):
            await pacing.pace("game")
            now += 2 * pacing.SLICE_SECONDS
            steps.append(client)

    hogs = [asyncio.create_task(request("hog", 5)) for _ in range(40)]
    await asyncio.sleep(0)
    for cancelled in hogs[:10]:
        cancelled.cancel()
    await asyncio.gather(request("other", 5), *hogs[10:])

    assert steps[:15].count("other") == 5
    assert steps.count("hog") > 150


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("others", "used", "most_in_a_pass"), [([], 1, 6), (["other"], 0, 6), (["other"], 1, 2)]
)
async def test_short_slices_are_for_a_client_that_takes_much_while_others_are_there(
    monkeypatch, others, used, most_in_a_pass
):
    now, passes = 1000.0, [0]
    monkeypatch.setattr(pacing, "perf_counter", lambda: now)
    monkeypatch.setattr(pacing, "_PACERS", {})

    async def request(client, seconds):
        nonlocal now
        CALLER.set(Requester(client))
        await pacing.pace("game")
        now += seconds
        passes[-1] += 1

    for client, seconds in [("one", used), *[(other, 0) for other in others]]:
        await asyncio.create_task(request(client, seconds))
    requests = asyncio.gather(*(request("one", 0.7 * pacing.SLICE_SECONDS) for _ in range(12)))
    while not requests.done():
        passes.append(0)
        await asyncio.sleep(0)

    assert max(passes[1:]) == most_in_a_pass

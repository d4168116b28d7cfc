import asyncio
import math
import os
import time

import pytest

from escarmouche_domain.evolve import fold
from escarmouche_domain.refusals import Refusal
from escarmouche_service import errors
from escarmouche_service.jobs import helper_pool
from escarmouche_service.jobs.helper_pool import HelperPool
from tests.support.workers import DUEL, duel, full_game

pytestmark = pytest.mark.anyio


def star(index):
    x, y = 20 + 11 * (index % 6), 5 + 11 * (index // 6)
    corners = [(math.tau * n / 32, 1.5 + n % 2) for n in range(32)]
    polygon = [
        {"x": x + reach * math.cos(angle), "y": y + reach * math.sin(angle)} for angle, reach in corners
    ]
    return {"id": f"star-{index}", "kind": "solid", "height": 5, "polygon": polygon}


async def test_a_costly_game_is_refereed_in_another_process_while_the_others_play_on(worker, tmp_path):
    cheap = await duel(worker)
    costly = await duel(
        worker, undo="free", position=DUEL["position"] | {"terrain": [star(i) for i in range(18)]}
    )
    point = (await costly.send(0, "activate", fighter="a")).seq
    # Reading a pipe keeps the costly game's turn in the pool for exactly as long as the test wants.
    os.mkfifo(gate := tmp_path / "gate")
    holding = asyncio.create_task(worker.helpers.run(gate.read_text, game=costly.id))
    moving = asyncio.create_task(costly.send(0, "move", to={"x": 14, "y": 30}))

    try:
        await cheap.play(5)
        assert await worker.helpers.run(os.getpid, game=cheap.id) != os.getpid()
        assert not moving.done()
    finally:
        await asyncio.to_thread(gate.write_text, "open")
    await asyncio.gather(holding, moving)

    await costly.send(0, "undo", to_seq=point)
    with pytest.raises(Refusal) as refused:
        await costly.send(0, "fire", target="nobody")
    assert "nobody" in refused.value.detail("fr")
    assert await costly.state() == fold(await costly.commits())


@pytest.mark.parametrize("seats", [2, 4])
async def test_a_usual_game_is_refereed_on_the_spot_until_it_proves_slow(worker, monkeypatch, seats):
    state = await (await full_game(worker, [None] * seats)).state()
    assert await worker.helpers.for_game(state.match.id, state.battle, os.getpid) == os.getpid()

    monkeypatch.setattr(helper_pool, "STALL_SECONDS", 0)
    monkeypatch.setattr(helper_pool, "STALL_BUDGET", 0)
    await worker.helpers.for_game(state.match.id, state.battle, sum, range(100_000))

    assert worker.helpers.is_costly(state.match.id, state.battle)


async def test_a_helper_that_dies_costs_one_retry_and_a_long_queue_is_refused_at_once():
    pool = HelperPool(1)
    try:
        with pytest.raises(errors.Busy):
            await pool.run(os._exit, 1)
        jobs = (pool.run(time.sleep, 0, game="one", queue=3) for _ in range(4))

        *served, refused = await asyncio.gather(*jobs, return_exceptions=True)

        assert served == [None] * 3
        assert isinstance(refused, errors.Busy)
    finally:
        await pool.close()

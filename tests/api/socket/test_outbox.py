import asyncio
from types import SimpleNamespace

import pytest

from escarmouche_api.socket.outbox import Outbox

pytestmark = pytest.mark.anyio


def outbox_into(writes):
    transport = SimpleNamespace(get_write_buffer_size=lambda: sum(map(len, writes)))
    return Outbox(SimpleNamespace(send=writes.append, open=True, transport=transport), print)


async def test_the_frames_of_one_turn_of_the_loop_share_a_write():
    writes = []
    outbox = outbox_into(writes)
    outbox.send((b"update",))
    outbox.send((b"result",))
    await asyncio.sleep(0)

    assert writes == [(b"update", b"result")]


async def test_a_long_run_of_frames_shows_in_the_backlog_before_the_loop_turns():
    writes, frames = [], [b"%d" % number for number in range(30)]
    outbox = outbox_into(writes)
    backlogs = [outbox.send((frame,)) for frame in frames]
    await asyncio.sleep(0)

    assert backlogs[-1] > 20
    assert [frame for write in writes for frame in write] == frames

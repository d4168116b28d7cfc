import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from escarmouche_api.socket.outbox import Flusher, Outbox
from tests.support.workers import soon

pytestmark = pytest.mark.anyio


def outbox_into(writes, flusher=None):
    transport = SimpleNamespace(get_write_buffer_size=lambda: sum(map(len, writes)))
    return Outbox(
        SimpleNamespace(send=writes.append, open=True, transport=transport), print, flusher or Flusher()
    )


async def test_the_frames_of_one_turn_of_the_loop_share_a_write():
    writes = []
    outbox = outbox_into(writes)
    outbox.send((b"update",))
    outbox.send((b"result",))
    await asyncio.sleep(0)

    assert writes == [(b"update", b"result")]


async def test_outboxes_that_share_a_flusher_each_get_their_own_frames_turn_after_turn():
    first, second, flusher = [], [], Flusher()
    outboxes = outbox_into(first, flusher), outbox_into(second, flusher)
    for turn in (b"1", b"2"):
        outboxes[0].send((b"a" + turn,))
        outboxes[1].send((b"b" + turn,))
        await asyncio.sleep(0)

    assert (first, second) == ([(b"a1",), (b"a2",)], [(b"b1",), (b"b2",)])


async def test_an_outbox_that_fails_does_not_hold_up_the_next():
    writes, flusher, errors = [], Flusher(), []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context["exception"]))
    broken = Outbox(SimpleNamespace(send=Mock(side_effect=OSError), open=False), print, flusher)
    for outbox in broken, outbox_into(writes, flusher):
        outbox.send((b"update",))
    await soon(lambda: writes)

    assert (writes, list(map(type, errors))) == ([(b"update",)], [OSError])


async def test_a_long_run_of_frames_shows_in_the_backlog_before_the_loop_turns():
    writes, frames = [], [b"%d" % number for number in range(30)]
    outbox = outbox_into(writes)
    backlogs = [outbox.send((frame,)) for frame in frames]
    await asyncio.sleep(0)

    assert backlogs[-1] > 20
    assert [frame for write in writes for frame in write] == frames

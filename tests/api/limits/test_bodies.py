import asyncio

import pytest

from escarmouche_api.limits.intake import Intake
from escarmouche_api.validation.request_errors import BadHttp, BodyLate
from escarmouche_service.errors import Busy

pytestmark = pytest.mark.anyio
LARGE = b" " * 100_000


def arriving(body, *, whole):
    queue = asyncio.Queue()
    queue.put_nowait({"type": "http.request", "body": body, "more_body": not whole})
    return queue


async def test_a_body_that_never_ends_is_given_up():
    with pytest.raises(BodyLate):
        await Intake(seconds=0.01).read(arriving(b"{", whole=False).get, 10)


async def test_uploads_wait_while_a_worker_is_full_of_them_but_commands_do_not():
    intake, stalled = Intake(room=len(LARGE)), arriving(LARGE, whole=False)
    reading = asyncio.create_task(intake.read(stalled.get, 10**6))
    while not stalled.empty():
        await asyncio.sleep(0)
    with pytest.raises(Busy):
        await intake.read(arriving(LARGE, whole=True).get, 10**6)
    assert await intake.read(arriving(b"{}", whole=True).get, 10**6) == b"{}"

    stalled.put_nowait({"type": "http.disconnect"})
    with pytest.raises(BadHttp):
        await reading
    assert await intake.read(arriving(LARGE, whole=True).get, 10**6) == LARGE

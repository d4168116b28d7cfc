import asyncio

import pytest

from escarmouche_service.store.script_runner import ScriptRunner

pytestmark = pytest.mark.anyio


async def test_a_connection_is_kept_unless_it_was_told_to_go_even_while_in_use(worker):
    runner = ScriptRunner(worker.link.client.connection_pool)

    def whoami():
        return asyncio.create_task(runner.run([("CLIENT", "ID")]))

    first = await whoami()
    in_use = whoami()
    await asyncio.sleep(0)
    await runner.disconnect()

    assert await in_use == first
    assert await whoami() != first
    await runner.disconnect()

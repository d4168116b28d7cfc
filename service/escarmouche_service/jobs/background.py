"""Background tasks, which are logged if they fail and stopped with the service."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

log = logging.getLogger(__name__)


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, job: Coroutine[Any, Any, None]) -> None:
        if self._stopped:
            job.close()
            return
        # A fresh context, or its log lines would carry the id of whichever request set it off.
        task = asyncio.create_task(job, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    async def stop(self) -> None:
        self._stopped = True
        # Again and again: on Python 3.11, a cancellation can be lost in a `wait_for` that has just finished.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed.", exc_info=error)

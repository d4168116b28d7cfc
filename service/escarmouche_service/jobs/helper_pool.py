"""Costly domain work, in other processes. A thread would not do: it would hold the interpreter's lock."""

import asyncio
import io
import multiprocessing
import os
import pickle
import signal
import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import lru_cache
from time import thread_time
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec

from escarmouche_domain.geometry.terrain import Battlefield
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state.battle import Scene
from escarmouche_service.errors import Busy
from escarmouche_service.jobs.costs import STALL_BUDGET, STALL_SECONDS, is_costly

T = TypeVar("T")

_REMEMBERED = 1024


class _Queue:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.length = 0


class HelperPool:
    """A pool that starts its processes when they are first needed."""

    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None
        self._lines: WeakValueDictionary[str | None, _Queue] = WeakValueDictionary()
        self._stalls: OrderedDict[str, float] = OrderedDict()

    async def run(self, work: Callable[..., T], *args: Any, game: str | None = None, queue: int = 64) -> T:
        """A game gets one process at a time, so that none can take them all, and only `queue` jobs may wait.

        Work for no game is treated likewise, by function.
        """
        line = self._lines.setdefault(game or getattr(work, "__qualname__", None), _Queue())
        if line.length >= queue:
            raise Busy
        line.length += 1
        try:
            async with line.turn:
                return await self._submit(work, args)
        finally:
            line.length -= 1

    async def for_game(self, id: str, scene: Scene, work: Callable[..., T], *args: Any) -> T:
        if self.is_costly(id, scene):
            return await self.run(work, *args, game=id)
        return self.inline(id, work, *args)

    def is_costly(self, id: str, scene: Scene) -> bool:
        return self._stalls.get(id, 0) > STALL_BUDGET or is_costly(scene)

    def inline(self, id: str, work: Callable[..., T], *args: Any) -> T:
        """A game that keeps proving slower than its table promised is sent to the pool from then on."""
        began = thread_time()
        try:
            return work(*args)
        finally:
            if (took := thread_time() - began) > STALL_SECONDS:
                self._stalls[id] = self._stalls.pop(id, 0) + took
                if len(self._stalls) > _REMEMBERED:
                    self._stalls.popitem(last=False)

    async def close(self) -> None:
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)

    async def _submit(self, work: Callable[..., T], args: tuple[Any, ...]) -> T:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._processes, context, _start_helper)
        pool = self._pool
        try:
            failure, outcome = await asyncio.wrap_future(pool.submit(_perform, _pickled((work, args))))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise Busy from None
        if failure:
            raise _rebuilt(*failure)
        result: T = outcome
        return result


def on_parent_exit(then: Callable[[], object]) -> None:
    """For a process started by `multiprocessing`, whose parent may be killed without notice."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            then()

    threading.Thread(target=wait, daemon=True).start()


def _start_helper() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    on_parent_exit(lambda: os._exit(0))


def _pickled(job: object) -> bytes:
    file = io.BytesIO()
    pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {Pack: _by_content, Battlefield: _by_content}
    pickler.dump(job)
    return file.getvalue()


def _by_content(value: Pack | Battlefield) -> tuple[Any, ...]:
    """These come with job after job, so a helper decodes each once, and keeps what it compiled from them."""
    return _decoded, (type(value), msgspec.msgpack.encode(value))


@lru_cache(maxsize=256)
def _decoded(kind: type, encoded: bytes) -> Any:
    return msgspec.msgpack.decode(encoded, type=kind)


_Failure = tuple[type[Exception], tuple[Any, ...], dict[str, Any]]


def _perform(job: bytes) -> tuple[_Failure | None, Any]:
    work, args = pickle.loads(job)
    try:
        return None, work(*args)
    except Exception as error:
        if type(error).__module__ == "builtins":
            raise
        # Pickle would call the constructor with `args`, which breaks the pool if it takes anything else.
        return (type(error), error.args, vars(error)), None


def _rebuilt(kind: type[Exception], args: tuple[Any, ...], fields: dict[str, Any]) -> Exception:
    error = kind.__new__(kind)
    error.args = args
    vars(error).update(fields)
    return error

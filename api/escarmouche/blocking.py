"""The client for programs that have no event loop, or one of their own, as a notebook has.

Each method waits for its asynchronous twin, which runs in a thread that they all share.
"""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager
from functools import cache, wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from escarmouche_api.client import Client, Feed, Game, Group, GroupFeed, Update
from escarmouche_domain.decisions import Decision
from escarmouche_domain.values import Language
from escarmouche_domain.views import View
from escarmouche_messages.groups import Notice

P = ParamSpec("P")
A = TypeVar("A")
T = TypeVar("T")
R = TypeVar("R")


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """One for each process, since a fork does not copy threads."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="escarmouche", daemon=True).start()
    return loop


def _wait(work: Awaitable[T]) -> T:
    async def run() -> T:
        return await work

    future = asyncio.run_coroutine_threadsafe(run(), _loop(os.getpid()))
    try:
        return future.result()
    finally:
        # After Ctrl-C, the request must not go on being retried.
        future.cancel()


def _each(items: AsyncIterator[T]) -> Iterator[T]:
    try:
        while True:
            yield _wait(anext(items))
    except StopAsyncIteration:
        return


def _same(value: T) -> T:
    return value


class _Twin(Generic[A]):
    def __init__(self, twin: A) -> None:
        self._twin = twin


def _giving(
    wrap: Callable[[T], R], method: Callable[Concatenate[A, P], Awaitable[T]]
) -> Callable[Concatenate[_Twin[A], P], R]:
    @wraps(method)
    def call(self: _Twin[A], /, *args: P.args, **kwargs: P.kwargs) -> R:
        return wrap(_wait(method(self._twin, *args, **kwargs)))

    return call


def _blocking(method: Callable[Concatenate[A, P], Awaitable[T]]) -> Callable[Concatenate[_Twin[A], P], T]:
    return _giving(_same, method)


def _opening(
    wrap: Callable[[T], R], method: Callable[Concatenate[A, P], AbstractAsyncContextManager[T]]
) -> Callable[Concatenate[_Twin[A], P], AbstractContextManager[R]]:
    @contextmanager
    @wraps(method)
    def call(self: _Twin[A], /, *args: P.args, **kwargs: P.kwargs) -> Iterator[R]:
        block = method(self._twin, *args, **kwargs)
        opened = _wait(block.__aenter__())
        try:
            yield wrap(opened)
        finally:
            _wait(block.__aexit__(None, None, None))

    return call


class BlockingFeed(_Twin[Feed]):
    """A `Feed` for a plain `for`."""

    send = _blocking(Feed.send)

    @property
    def view(self) -> View:
        return self._twin.view

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Update:
        return next(_each(self._twin))

    def decisions(self) -> Iterator[Decision]:
        return _each(self._twin.decisions())


class BlockingGame(_Twin[Game]):
    """A `Game` with no `await`."""

    view = _blocking(Game.view)
    pack = _blocking(Game.pack)
    timeline = _blocking(Game.timeline)
    events = _blocking(Game.events)
    updates = _blocking(Game.updates)
    options = _blocking(Game.options)
    preview = _blocking(Game.preview)
    standings = _blocking(Game.standings)
    hints = _blocking(Game.hints)
    review = _blocking(Game.review)
    send = _blocking(Game.send)
    fork = _blocking(Game.fork)
    delete = _blocking(Game.delete)
    svg = _blocking(Game.svg)
    png = _blocking(Game.png)
    log = _blocking(Game.log)
    feed = _opening(BlockingFeed, Game.feed)

    @property
    def id(self) -> str:
        return self._twin.id

    @property
    def token(self) -> str | None:
        return self._twin.token


class BlockingGroupFeed(_Twin[GroupFeed]):
    """A `GroupFeed` for a plain `for`."""

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Notice:
        return next(_each(self._twin))


class BlockingGroup(_Twin[Group]):
    """A `Group` with no `await`."""

    info = _blocking(Group.info)
    games = _blocking(Group.games)
    notices = _blocking(Group.notices)
    logs = _blocking(Group.logs)
    feed = _opening(BlockingGroupFeed, Group.feed)

    @property
    def id(self) -> str:
        return self._twin.id

    @property
    def token(self) -> str:
        return self._twin.token


class BlockingClient(_Twin[Client]):
    """A `Client` with no `await`."""

    def __init__(
        self, url: str, *, patience: float = 30, language: Language = "en", operator_key: str | None = None
    ) -> None:
        super().__init__(Client(url, patience=patience, language=language, operator_key=operator_key))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.close()

    def game(self, id: str, token: str | None = None) -> BlockingGame:
        return BlockingGame(self._twin.game(id, token))

    def group(self, id: str, token: str) -> BlockingGroup:
        return BlockingGroup(self._twin.group(id, token))

    close = _blocking(Client.close)
    create = _blocking(Client.create)
    create_group = _blocking(Client.create_group)
    join = _giving(BlockingGame, Client.join)
    games = _blocking(Client.games)
    check_layout = _blocking(Client.check_layout)
    import_log = _blocking(Client.import_log)
    packs = _blocking(Client.packs)
    pack = _blocking(Client.pack)
    upload_pack = _blocking(Client.upload_pack)
    pack_schema = _blocking(Client.pack_schema)
    rules = _blocking(Client.rules)
    bands = _blocking(Client.bands)
    check_band = _blocking(Client.check_band)
    band_template = _blocking(Client.band_template)
    health = _blocking(Client.health)
    metrics = _blocking(Client.metrics)
    contract = _blocking(Client.contract)

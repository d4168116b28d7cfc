"""Whom work is done for: which client, how soon it is wanted, and whether it still is."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from enum import IntEnum, auto
from typing import NamedTuple

from escarmouche_service.errors import CallerLeft


class Rank(IntEnum):
    """From first served to last."""

    PERSON = auto()
    BOT_FACING_PERSON = auto()
    BOTS_ALONE = auto()
    BACKGROUND = auto()

    @property
    def is_awaited(self) -> bool:
        """Whether somebody is waiting to play."""
        return self <= Rank.BOT_FACING_PERSON


class Requester(NamedTuple):
    client: str = ""
    rank: Rank = Rank.PERSON
    left: asyncio.Future[None] | None = None
    """Done once the caller has hung up."""

    def check_present(self) -> None:
        if self.left and self.left.done():
            raise CallerLeft

    @asynccontextmanager
    async def while_present(self) -> AsyncIterator[None]:
        """If the caller leaves, the block is cancelled and `CallerLeft` is raised."""
        self.check_present()
        left = self.left or asyncio.Future()
        inside = True

        def give_up(_: object) -> None:
            if inside:
                limit.reschedule(0)

        try:
            async with asyncio.timeout(None) as limit:
                left.add_done_callback(give_up)
                yield
        except TimeoutError:
            self.check_present()
            raise
        finally:
            inside = False
            left.remove_done_callback(give_up)


_NOBODY = Requester()
CALLER: ContextVar[Requester] = ContextVar("caller", default=_NOBODY)
"""Set for each request, socket and bot's turn, so that the code between need not pass it along."""

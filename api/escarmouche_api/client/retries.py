"""What can go wrong, and how long to wait before trying again."""

import asyncio
import random
import time
from collections.abc import Mapping
from typing import Any, cast

from escarmouche_api.client.tolerance import understand
from escarmouche_domain.engine.by_hand import Needed
from escarmouche_domain.events import Event

_FIRST_WAIT, _LONGEST_WAIT = 0.05, 5.0


class ApiError(Exception):
    """The service said no. Programs read `code` and `rule`; people read `detail`.

    If `code` is `chance_needed`, `needed` says what to roll or draw, and `events` what has led to it.
    """

    def __init__(self, status: int, problem: Mapping[str, Any]) -> None:
        self.status = status
        self.code: str = problem.get("code", "unknown")
        self.detail: str = problem.get("detail", f"The service answered with status {status}.")
        self.rule: str | None = problem.get("rule")
        self.retry_after: float | None = problem.get("retry_after")
        self.needed: Needed | None = None
        self.events: tuple[Event, ...] = ()
        if self.code == "chance_needed":
            self.needed = understand(problem.get("needed"), cast(type[Needed], Needed))
            self.events = understand(problem.get("events", ()), tuple[Event, ...])
        super().__init__(self.detail)

    @property
    def passing(self) -> bool:
        """Whether the same request may well succeed later."""
        return self.status in (408, 429, 502, 503, 504)


class Unreachable(ConnectionError):
    """No answer came within the client's patience. A command may or may not have been applied."""

    def __init__(self, url: str, cause: BaseException) -> None:
        super().__init__(f"Cannot reach {url}: {str(cause) or type(cause).__name__}")


class Backoff:
    """Ever longer waits, jittered so that the clients of a restarted service do not return all at once."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._deadline: float | None = None
        self._wait = _FIRST_WAIT

    async def endure(self, error: ApiError | Unreachable) -> None:
        """Waits for the next attempt, or raises the error if there is to be none."""
        wait = self._wait * random.uniform(0.5, 1)
        if isinstance(error, ApiError):
            if not error.passing:
                raise error
            wait += error.retry_after or 0
        if self._deadline is None:
            self._deadline = time.monotonic() + self._patience
        if time.monotonic() + wait > self._deadline:
            raise error
        self._wait = min(2 * self._wait, _LONGEST_WAIT)
        await asyncio.sleep(wait)

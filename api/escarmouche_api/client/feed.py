"""A game as it happens: its updates, the view that they keep current, and commands over the socket."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, Self

import jsonpatch
from msgspec import Struct

from escarmouche_api.client.channel import Channel, Frame
from escarmouche_api.client.link import new_key
from escarmouche_api.client.retries import ApiError, Backoff
from escarmouche_api.client.tolerance import understand
from escarmouche_domain.analysis.shapes import Standings
from escarmouche_domain.commands import Command
from escarmouche_domain.decisions import Decision
from escarmouche_domain.events import Event
from escarmouche_domain.views import View
from escarmouche_messages.frames import ResultFrame

AnyCommand = Command | Mapping[str, Any]


class Update(Struct, frozen=True, kw_only=True):
    """One command's events, with lines and standings if asked for. A snapshot has no time or events."""

    seq: int
    commit: str | None = None
    events: tuple[Event, ...] = ()
    narration: tuple[str, ...] | None = None
    standings: Standings | None = None
    time: datetime | None = None


def envelope(command: AnyCommand, decision: int | None, expected_seq: int | None) -> Frame:
    fields = {"command": command, "decision": decision, "expected_seq": expected_seq}
    return {name: value for name, value in fields.items() if value is not None} | {
        "idempotency_key": new_key()
    }


def by_hand(dice: Sequence[int], cards: Sequence[str], roll_rest: bool) -> Frame:
    """Only what is given, since an older service refuses these fields."""
    fields = {"dice": list(dice), "cards": list(cards), "roll_rest": roll_rest}
    return {name: value for name, value in fields.items() if value}


class Feed:
    """Iterating yields each update once and in order, across reconnections, for as long as you like."""

    def __init__(self, channel: Channel, document: Frame, patience: float, *, narrated: bool = False) -> None:
        self._untold: Frame = {"narration": ()} if narrated else {}
        self._channel, self._document, self._patience = channel, document, patience
        self._view: View | None = None
        self._updates: deque[Frame] = deque()
        self._answers: dict[str, Frame | None] = {}
        self._reading = asyncio.Lock()

    @property
    def view(self) -> View:
        """The view after the last update yielded."""
        if not self._document:
            raise LookupError("A feed has no view until it has yielded its first update.")
        if self._view is None:
            self._view = understand(self._document, View)
        return self._view

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        await self._read_until(lambda: bool(self._updates))
        frame = self._updates.popleft()
        self._view = None
        if frame["type"] == "snapshot":
            self._document = frame["view"]
        else:
            self._document = jsonpatch.apply_patch(self._document, frame["patch"], in_place=True)
        return understand(self._untold | frame, Update)

    async def decisions(self) -> AsyncIterator[Decision]:
        """Each decision that this seat has not delegated, once, until the end. It consumes the updates.

        None comes during a pause, after which those still open come again.
        """
        offered: set[int] = set()
        async for update in self:
            if self._updates:
                continue
            if self._document["status"] == "finished":
                return
            paused, seat = self._document.get("paused"), self._document["seat"]
            if paused or not update.events:
                offered.clear()
            if not paused and any(entry["seat"] == seat for entry in self._document["pending"]):
                player = self.view.players[seat]
                own = (
                    asked for asked in self.view.pending if asked.seat == seat and not player.bot_for(asked)
                )
                if fresh := next((asked for asked in own if asked.id not in offered), None):
                    offered.add(fresh.id)
                    yield fresh

    async def send(
        self,
        command: AnyCommand,
        *,
        decision: int | None = None,
        expected_seq: int | None = None,
        dice: Sequence[int] = (),
        cards: Sequence[str] = (),
        roll_rest: bool = False,
    ) -> ResultFrame:
        """Applied at most once, even if the connection drops. Its update is kept for the iteration."""
        frame = envelope(command, decision, expected_seq) | by_hand(dice, cards, roll_rest)
        request_id = frame["idempotency_key"]
        backoff = Backoff(self._patience)
        while True:
            answer = await self._ask(frame | {"type": "command", "request_id": request_id}, request_id)
            if answer["type"] == "result":
                return understand(answer, ResultFrame)
            await backoff.endure(ApiError(answer["status"], answer))

    async def _ask(self, frame: Frame, request_id: str) -> Frame:
        self._answers[request_id] = None
        try:
            await self._channel.send(frame)
            await self._read_until(lambda: self._answers[request_id] is not None)
            return self._answers[request_id] or {}
        finally:
            del self._answers[request_id]
            self._channel.forget(request_id)

    async def _read_until(self, arrived: Callable[[], bool]) -> None:
        """Whoever waits reads for all, so nothing is read, or piles up, while nobody is waiting."""
        while not arrived():
            async with self._reading:
                if arrived():
                    return
                frame = await self._channel.receive()
                if frame["type"] in ("snapshot", "update"):
                    self._updates.append(frame)
                elif frame.get("request_id") in self._answers:
                    self._answers[frame["request_id"]] = frame

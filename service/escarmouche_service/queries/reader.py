"""All the ways to read a game. Each catches up first, and shows only what the token may see."""

from collections.abc import AsyncIterator, Iterable
from functools import reduce
from typing import NamedTuple

from escarmouche_domain.advice.shapes import Timeline
from escarmouche_domain.advice.timeline import timeline_in_steps
from escarmouche_domain.analysis.review.episodes import Episode, Turn, episodes_of
from escarmouche_domain.engine.commits import Commit
from escarmouche_domain.events import Event
from escarmouche_domain.evolve import evolve
from escarmouche_domain.log import write_log
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state import State
from escarmouche_domain.values import Language
from escarmouche_domain.views import View, view
from escarmouche_messages.answers import EventPage, UpdatePage
from escarmouche_service.cache.game_cache import GameCache
from escarmouche_service.cache.past import Past
from escarmouche_service.errors import Busy, CallerLeft, HintsOff, NoSuchSeq
from escarmouche_service.jobs.pacing import pace
from escarmouche_service.live.audience import Audience
from escarmouche_service.live.updates import update_after
from escarmouche_service.store.entries import PAGE
from escarmouche_service.store.streams import Diverged, Streams

_CHUNK = 64 * 1024


class Reading(NamedTuple):
    """A game as one caller may know it, and the id of the commit that it stands at."""

    view: View
    pack: Pack
    commit: str


class _Admitted(NamedTuple):
    """`state` holds everyone's secrets, so this never leaves the reader."""

    state: State
    seat: int | None
    commit: str


class Reader:
    def __init__(self, games: GameCache, past: Past, streams: Streams) -> None:
        self._games = games
        self._past = past
        self._streams = streams

    async def look(self, id: str, token: str | None, at: int | None = None) -> Reading:
        state, seat, commit = await self._admit(id, token, at)
        return Reading(view(state, seat), state.match.pack, commit)

    async def is_delayed(self, id: str, token: str | None) -> bool:
        return (await self._games.seen_by(id, token)).delayed

    async def last_command(self, reading: Reading) -> tuple[Event, ...]:
        """The events of the command that a reading stands at, as far as it has got."""
        seen = reading.view
        commit = (await self._past.step_at(seen.id, seen.seq)).commit
        if commit.id != reading.commit:
            raise Busy
        return Audience(seen.seat, None).events(tuple(e for e in commit.events if e.seq <= seen.seq))

    async def look_for_help(self, id: str, token: str | None, at: int | None = None) -> Reading:
        """For hints and reviews. Whether they are allowed is judged on the present, whatever `at` is."""
        if not (await self._admit(id, token)).state.hints_allowed:
            raise HintsOff
        return await self.look(id, token, at)

    async def episodes(self, id: str, reading: Reading) -> list[Episode]:
        """What a review examines. They hold secrets, so only their findings may be shown."""
        steps = [step async for step in self._past.steps(id, 0, reading.view.seq)]
        if steps[-1].commit.id != reading.commit:
            raise Busy
        turns = [Turn(step.before.state if step.before else None, step.commit) for step in steps]
        episodes = []
        for episode in episodes_of(turns, steps[-1].after.state, reading.view.seat):
            episodes.append(episode)
            await pace(id)
        return episodes

    async def timeline(self, id: str, token: str | None) -> Timeline:
        # On the loop, since sending a whole history to another process would cost more than walking it.
        steps = timeline_in_steps((await self._admit(id, token)).state)
        while (timeline := next(steps)) is None:
            await pace(id)
        return timeline

    async def events(
        self,
        id: str,
        token: str | None,
        *,
        after: int = 0,
        limit: int = 1000,
        narrate: Language | None = None,
    ) -> EventPage:
        now = await self._admit(id, token)
        audience, until = Audience(now.seat, narrate), min(after + limit, now.state.seq)
        events: list[Event] = []
        if narrate is None:
            for start in range(after, until, PAGE):
                page = await self._streams.events(id, start, min(start + PAGE, until))
                await pace(id)
                events += audience.events(page)
            return EventPage(now.state.seq, tuple(events))
        # Each line is told with the names of its own time: an undo may have taken a figure away since.
        lines: list[str] = []
        async for step in self._past.steps(id, after, until):
            told = audience.events(tuple(event for event in step.commit.events if after < event.seq <= until))
            events += told
            lines += audience.narration(told, step.after.state) or ()
        return EventPage(now.state.seq, tuple(events), tuple(lines))

    async def updates(
        self,
        id: str,
        token: str | None,
        *,
        after: int = 0,
        limit: int = 1000,
        narrate: Language | None = None,
        standings: bool = False,
    ) -> UpdatePage:
        """At most `limit` updates."""
        now = await self._admit(id, token)
        audience = Audience(now.seat, narrate, standings)
        updates = []
        async for step in self._past.steps(id, after, now.state.seq):
            updates.append(update_after(after, step, audience))
            if len(updates) >= limit:
                break
        return UpdatePage(now.state.seq, tuple(updates))

    async def export(self, id: str, token: str | None) -> AsyncIterator[bytes]:
        return await self._log(await self._admit(id, token))

    async def export_for_operator(self, id: str) -> AsyncIterator[bytes]:
        """The log as a spectator would get it, even of a private game, and with no delay."""
        game = await self._games.current(id)
        return await self._log(_Admitted(game.state, None, game.commit))

    async def _admit(self, id: str, token: str | None, at: int | None = None) -> _Admitted:
        game, seat, _ = await self._games.seen_by(id, token)
        await pace(id)
        if at is None or at == game.state.seq:
            return _Admitted(game.state, seat, game.commit)
        if not 1 <= at < game.state.seq:
            raise NoSuchSeq(at, game.state.seq)
        step = await self._past.step_at(id, at)
        before, commit = step.before, step.commit
        if at == commit.seq:
            return _Admitted(step.after.state, seat, commit.id)
        first, *others = (event for event in commit.events if event.seq <= at)
        return _Admitted(
            reduce(evolve, others, evolve(before.state if before else None, first)), seat, commit.id
        )

    async def _log(self, now: _Admitted) -> AsyncIterator[bytes]:
        commits: list[Commit] = []
        try:
            async for commit in self._streams.commits(now.state.match.id):
                await pace(now.state.match.id)
                commits.append(commit)
                if commit.seq >= now.state.seq:
                    break
        except Diverged:
            raise Busy from None
        # What may be revealed was judged on this commit, so the log must end with it and no other.
        if not commits or commits[-1].id != now.commit:
            raise Busy
        finished = now.state.battle.status == "finished"
        return _chunks(now.state.match.id, write_log(commits, now.seat, finished=finished))


async def _chunks(id: str, lines: Iterable[bytes]) -> AsyncIterator[bytes]:
    chunk = bytearray()
    for line in lines:
        chunk += line
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
            try:
                await pace(id)
            except CallerLeft:  # The answer has begun, so there is no other to give.
                return
    yield bytes(chunk)

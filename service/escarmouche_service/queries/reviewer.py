"""Reviews: worked out in the background by one worker, an episode at a time, and kept for all of them."""

import asyncio
import logging
import zlib
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import msgpack

from escarmouche_domain.analysis.review.episodes import Episode
from escarmouche_domain.analysis.review.examining import examine, skim
from escarmouche_domain.analysis.review.findings import Findings, analysis_id
from escarmouche_domain.analysis.review.summary import summarise
from escarmouche_domain.analysis.shapes import Review, ReviewProgress
from escarmouche_domain.values import Language
from escarmouche_service.errors import ServiceError
from escarmouche_service.jobs.background import BackgroundTasks
from escarmouche_service.jobs.callers import CALLER, Rank, Requester
from escarmouche_service.jobs.helper_pool import HelperPool
from escarmouche_service.queries.reader import Reader, Reading
from escarmouche_service.store.derived import DerivedValues
from escarmouche_service.store.leases import Lease
from escarmouche_service.store.redis_link import RedisLink

log = logging.getLogger(__name__)

MOST_JOBS = 16
MOST_JOBS_PER_CLIENT = 2
"""A review that is asked for beyond these starts at a later poll."""
_REMEMBERED = 32
_CATCH_UP_SECONDS = 2.0
_RENEWAL_SECONDS = 1.0


class _Subject(NamedTuple):
    """A game, and a name for the model and for the briefings that its review may use."""

    game: str
    name: str


class _Found(NamedTuple):
    commit: str
    findings: list[Findings]


@dataclass
class _ReviewJob:
    client: str
    progress: float = 0.0
    ended: asyncio.Event = field(default_factory=asyncio.Event)


class Reviewer:
    def __init__(
        self,
        reader: Reader,
        helpers: HelperPool,
        kept: DerivedValues,
        link: RedisLink,
        background: BackgroundTasks,
    ) -> None:
        self._reader, self._helpers, self._link, self._background = reader, helpers, link, background
        self._kept = kept
        self._jobs: dict[_Subject, _ReviewJob] = {}
        self._failures: dict[_Subject, Exception] = {}
        self._recent: OrderedDict[_Subject, _Found] = OrderedDict()

    async def review(self, id: str, token: str | None, language: Language) -> Review | ReviewProgress:
        reading = await self._reader.look_for_help(id, token)
        view = reading.view
        name = f"review:{analysis_id()}:{'all' if view.status == 'finished' else view.seat}"
        # Work on the present must neither displace that on a delayed moment, nor show in its progress.
        delayed = view.settings.delay and await self._reader.is_delayed(id, token)
        subject = _Subject(id, f"{name}:delayed" if delayed else name)
        findings = await self._findings(subject, reading.commit)
        if findings is None:
            progress = await self._advance(subject, reading)
            # Another worker may have finished just before it gave its lease up.
            if (findings := await self._findings(subject, reading.commit)) is None:
                return ReviewProgress(seq=view.seq, progress=progress)
        return await self._helpers.compute(summarise, findings, view, reading.pack, language, game=id)

    async def _findings(self, subject: _Subject, commit: str) -> list[Findings] | None:
        if (found := self._recent.get(subject)) and found.commit == commit:
            return found.findings
        kept = await self._kept.get(subject.game, commit, subject.name)
        if kept is None:
            return None
        findings = msgpack.decode(zlib.decompress(kept), type=list[Findings])
        self._remember(subject, _Found(commit, findings))
        return findings

    def _remember(self, subject: _Subject, found: _Found) -> None:
        self._recent[subject] = found
        self._recent.move_to_end(subject)
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)

    async def _advance(self, subject: _Subject, reading: Reading) -> float:
        """See that someone is at work on it, if there is room, and say how far they have got."""
        if subject in self._failures:
            raise self._failures.pop(subject)
        if job := self._jobs.get(subject):
            return job.progress
        lease, client = Lease(self._link, *subject), CALLER.get().client
        own = sum(job.client == client for job in self._jobs.values())
        if own >= MOST_JOBS_PER_CLIENT or len(self._jobs) >= MOST_JOBS:
            return await lease.progress()
        job = self._jobs[subject] = _ReviewJob(client)
        self._background.start(self._run(subject, reading, job, lease))
        if subject in self._recent:
            # A running game has little that is new, and may have moved on again by the next poll.
            with suppress(TimeoutError):
                await asyncio.wait_for(job.ended.wait(), _CATCH_UP_SECONDS)
        return job.progress or await lease.progress()

    async def _run(self, subject: _Subject, reading: Reading, job: _ReviewJob, lease: Lease) -> None:
        CALLER.set(Requester(job.client, Rank.BACKGROUND))
        try:
            if not await lease.take():
                return
            renewing = asyncio.create_task(_keep_renewing(lease, job))
            try:
                if await self._findings(subject, reading.commit) is None:
                    await self._work_out(subject, reading, job)
            except Exception as error:
                # The next poll is told, and the one after it tries again.
                self._failures[subject] = error
                if len(self._failures) > _REMEMBERED:
                    del self._failures[next(iter(self._failures))]
            finally:
                renewing.cancel()
                await lease.give_up()
        finally:
            del self._jobs[subject]
            job.ended.set()

    async def _work_out(self, subject: _Subject, reading: Reading, job: _ReviewJob) -> None:
        earlier = self._recent.get(subject)
        known = {found.episode: found for found in earlier.findings} if earlier else {}
        episodes = await self._reader.episodes(subject.game, reading)
        findings: list[Findings] = []
        spent = 0
        for episode in episodes:
            findings.append(known.get(episode.id) or await self._examine(subject.game, episode, spent))
            spent += findings[-1].work
            job.progress = len(findings) / (len(episodes) + 1)
        self._remember(subject, _Found(reading.commit, findings))
        await self._kept.put(
            subject.game, reading.commit, subject.name, zlib.compress(msgpack.encode(findings))
        )

    async def _examine(self, game: str, episode: Episode, spent: int) -> Findings:
        try:
            return await self._helpers.run(examine, episode, spent, game=game, rank=Rank.BACKGROUND)
        except ServiceError:
            raise
        except Exception:
            # It would fail again at every poll, and the rest of the review is worth having.
            log.exception("An episode of a review could not be examined.")
            return await self._helpers.run(skim, episode, game=game, rank=Rank.BACKGROUND)


async def _keep_renewing(lease: Lease, job: _ReviewJob) -> None:
    while True:
        await asyncio.sleep(_RENEWAL_SECONDS)
        await lease.renew(job.progress)

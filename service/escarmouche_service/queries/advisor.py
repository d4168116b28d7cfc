"""Options, previews, standings and hints. They come from the caller's view, so they can use no secret."""

from functools import partial

from msgspec.structs import replace

from escarmouche_domain.advice.options import options
from escarmouche_domain.advice.previews import preview
from escarmouche_domain.advice.shapes import Options, Preview, Supposition
from escarmouche_domain.analysis.hints import hints
from escarmouche_domain.analysis.shapes import Hints, Standings
from escarmouche_domain.analysis.standings import standings
from escarmouche_domain.rules.dispatch import still_open
from escarmouche_domain.values import Language
from escarmouche_messages.requests import PreviewRequest
from escarmouche_service.errors import SeatNeeded, StaleSeq, TokenNeeded
from escarmouche_service.jobs.helper_pool import HelperPool
from escarmouche_service.live.standings import standings_at
from escarmouche_service.queries.reader import Reader


class Advisor:
    def __init__(self, reader: Reader, helpers: HelperPool) -> None:
        self._reader = reader
        self._helpers = helpers

    async def options(
        self,
        id: str,
        token: str | None,
        *,
        decision: int | None,
        areas: bool,
        at: int | None = None,
        narrate: Language | None = None,
        suppose: Supposition | None = None,
    ) -> Options:
        view, pack, _ = await self._reader.look(id, token, at)
        if at is not None and decision is not None:
            # Options hold no secret, so whoever replays a game may see what any seat could have done.
            view = replace(view, seat=still_open(decision, view.pending).seat, imported=False)
        listing = partial(
            options, view, pack, decision=decision, areas=areas, narrate=narrate, suppose=suppose
        )
        if areas and (suppose or any(asked.seat == view.seat for asked in view.pending)):
            return await self._helpers.off_loop(listing, game=id)
        return await self._helpers.compute(listing, game=id)

    async def preview(
        self, id: str, token: str | None, asked: PreviewRequest, language: Language, at: int | None = None
    ) -> Preview:
        view, pack, _ = await self._reader.look(id, token, at)
        if view.seat is None and asked.suppose is None:
            raise SeatNeeded if token else TokenNeeded
        if asked.expected_seq not in (None, view.seq):
            raise StaleSeq(asked.expected_seq, view.seq)
        if asked.decision is not None:
            still_open(asked.decision, view.pending)
        judging = partial(preview, view, pack, asked.command, language, suppose=asked.suppose)
        return await self._helpers.compute(judging, game=id)

    async def standings(self, id: str, token: str | None, at: int | None, language: Language) -> Standings:
        view, pack, commit = reading = await self._reader.look(id, token, at)
        so_far = await self._reader.last_command(reading) if at is not None and not view.pending else ()
        if quick := standings_at(commit, view, pack, language, so_far):
            return quick
        return await self._helpers.off_loop(partial(standings, view, pack, language, so_far=so_far), game=id)

    async def hints(self, id: str, token: str | None, at: int | None, language: Language) -> Hints:
        view, pack, _ = await self._reader.look_for_help(id, token, at)
        return await self._helpers.off_loop(hints, view, pack, language, game=id)

"""Options, previews and hints. They are worked out from the caller's view, so they can use no secret."""

from functools import partial

from escarmouche_domain.advice.options import options
from escarmouche_domain.advice.previews import preview
from escarmouche_domain.advice.shapes import Options, Preview
from escarmouche_domain.analysis.hints import hints
from escarmouche_domain.analysis.shapes import Hints
from escarmouche_domain.rules.dispatch import still_open
from escarmouche_domain.values import Language
from escarmouche_messages.requests import Envelope
from escarmouche_service.errors import SeatNeeded, StaleSeq, TokenNeeded
from escarmouche_service.jobs.helper_pool import HelperPool
from escarmouche_service.queries.reader import Reader


class Advisor:
    def __init__(self, reader: Reader, helpers: HelperPool) -> None:
        self._reader = reader
        self._helpers = helpers

    async def options(self, id: str, token: str | None, *, decision: int | None, areas: bool) -> Options:
        view, pack, _ = await self._reader.look(id, token)
        listing = partial(options, view, pack, decision=decision, areas=areas)
        if areas and any(asked.seat == view.seat for asked in view.pending):
            return await self._helpers.off_loop(listing, game=id)
        return await self._helpers.compute(listing, game=id)

    async def preview(self, id: str, token: str | None, envelope: Envelope, language: Language) -> Preview:
        view, pack, _ = await self._reader.look(id, token)
        if view.seat is None:
            raise SeatNeeded if token else TokenNeeded
        if envelope.expected_seq not in (None, view.seq):
            raise StaleSeq(envelope.expected_seq, view.seq)
        if envelope.decision is not None:
            still_open(envelope.decision, view.pending)
        return await self._helpers.compute(preview, view, pack, envelope.command, language, game=id)

    async def hints(self, id: str, token: str | None, at: int | None, language: Language) -> Hints:
        view, pack, _ = await self._reader.look_for_help(id, token, at)
        return await self._helpers.off_loop(hints, view, pack, language, game=id)

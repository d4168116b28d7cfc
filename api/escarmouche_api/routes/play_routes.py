"""Looking at a game, asking what can be done in it, and doing it."""

from functools import partial

from litestar import Controller, Response, get, post

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.queries import NarratedQuery, OptionsQuery, SeekQuery
from escarmouche_api.validation.request_errors import SeatNeeded, SocketOnly
from escarmouche_api.validation.sizes import MAX_COMMAND_BYTES
from escarmouche_domain.advice.options import options
from escarmouche_domain.advice.previews import preview
from escarmouche_domain.advice.shapes import Options, Preview
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.views import View
from escarmouche_messages.answers import Played
from escarmouche_messages.content import NamedPack
from escarmouche_messages.requests import Envelope
from escarmouche_service.errors import StaleSeq, TokenNeeded


class PlayController(Controller):
    """See the table, learn what you may do and what it would cost, and do it."""

    path = "/v1/games/{id:str}"

    @get(
        operation_id="getView",
        spec=RouteSpec(
            query=SeekQuery, answer=View, token="optional", etag=True, conflicts="No event has the seq `at`."
        ),
    )
    async def view(self, request: ApiRequest) -> Response[View]:
        """See the game.

        A seat's token shows that seat's briefing; anybody else sees what spectators see. `pending` says
        who must decide what. The ETag is `"COMMIT.SEQ.VIEWER"`.
        """
        sight = await request.service.reader.look(request.game, request.token, at=request.query(SeekQuery).at)
        view = sight.view
        headers = {
            "ETag": f'"{sight.commit}.{view.seq}.{"all" if view.seat is None else view.seat}"',
            "Cache-Control": "private, no-cache",
            "Vary": "Authorization",
        }
        return request.not_modified(headers) or Response(view, headers=headers)

    @get(
        "/options",
        operation_id="getOptions",
        spec=RouteSpec(
            query=OptionsQuery,
            answer=Options,
            token="optional",
            conflicts="That decision is not open to you.",
        ),
    )
    async def choices(self, request: ApiRequest) -> Options:
        """List what you may do.

        Every option is a legal command, ready to send. When nothing is asked of the caller, `decision` is
        null and there are none.
        """
        query, service = request.query(OptionsQuery), request.service
        sight = await service.reader.look(request.game, request.token)
        listing = partial(options, decision=query.decision, areas=query.areas)
        if query.areas and any(decision.seat == sight.seat for decision in sight.state.pending):
            return await service.helpers.run(listing, sight.view, sight.pack, game=request.game)
        return await service.helpers.for_game(sight.state, listing, sight.view, sight.pack)

    @post(
        "/previews",
        operation_id="previewCommand",
        status_code=200,
        spec=RouteSpec(
            body=Envelope,
            answer=Preview,
            token="required",
            max_bytes=MAX_COMMAND_BYTES,
            conflicts="`expected_seq` or `decision` is stale, or the command answers no decision.",
        ),
    )
    async def foresee(self, request: ApiRequest) -> Preview:
        """Preview a command.

        Nothing is appended or rolled. An illegal command is answered with 200 too: `legal` is false, and
        `rule` and `detail` say why.
        """
        envelope, service = await request.read(Envelope), request.service
        sight = await service.reader.look(request.game, request.token)
        if sight.seat is None:
            raise SeatNeeded if request.token else TokenNeeded
        if envelope.expected_seq not in (None, sight.view.seq):
            raise StaleSeq(envelope.expected_seq, sight.view.seq)
        if envelope.decision is not None and all(d.id != envelope.decision for d in sight.state.pending):
            raise Conflict("stale_decision", decision=envelope.decision)
        task = (sight.view, sight.pack, envelope.command, request.language)
        return await service.helpers.for_game(sight.state, preview, *task)

    @post(
        "/commands",
        operation_id="sendCommand",
        status_code=200,
        spec=RouteSpec(
            query=NarratedQuery,
            body=Envelope,
            answer=Played,
            token="required",
            max_bytes=MAX_COMMAND_BYTES,
            conflicts="The rule in `rule` forbids it; or, without `rule`, `expected_seq` is stale or the "
            "idempotency key was used for another command.",
        ),
    )
    async def send(self, request: ApiRequest) -> Played:
        """Send a command.

        It is answered once it is stored. A refused command appends nothing and rolls nothing.
        """
        narrate, envelope = request.query(NarratedQuery).narrate, await request.read(Envelope)
        return await request.service.handler.play(request.game, request.token, envelope, narrate=narrate)

    @get("/pack", operation_id="getGamePack", spec=RouteSpec(answer=NamedPack, token="optional"))
    async def pack(self, request: ApiRequest) -> NamedPack:
        """Read the game's pack.

        It holds the names and texts of the game's spells, scenarios, briefings and ready bands.
        """
        sight = await request.service.reader.look(request.game, request.token)
        return NamedPack(sight.view.settings.pack, sight.pack)

    @get("/live", include_in_schema=False)
    async def live(self) -> None:
        # A real handshake never comes this far: `live.wire` takes the connection over.
        raise SocketOnly

"""Looking at a game, asking what can be done in it, and doing it."""

from litestar import Controller, Response, delete, get, post

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.queries import NarratedQuery, OptionsQuery, PreviewQuery, SeekQuery
from escarmouche_api.validation.request_errors import SocketOnly
from escarmouche_api.validation.sizes import MAX_COMMAND_BYTES
from escarmouche_domain.advice.shapes import Options, Preview, Supposition
from escarmouche_domain.engine.by_hand import ChanceNeeded
from escarmouche_domain.views import View
from escarmouche_messages.answers import Played
from escarmouche_messages.content import NamedPack
from escarmouche_messages.requests import Envelope, PreviewRequest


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
        view, _, commit = await request.service.reader.look(
            request.game, request.token, at=request.query(SeekQuery).at
        )
        headers = {
            "ETag": f'"{commit}.{view.seq}.{"all" if view.seat is None else view.seat}"',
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
            conflicts="That decision is not open to you, no event has the seq `at`, or that fighter is not "
            "on the table.",
        ),
    )
    async def options(self, request: ApiRequest) -> Options:
        """List what you may do.

        Every option is a legal command, ready to send. When nothing is asked of the caller, `decision` is
        null and there are none. With `suppose`, anyone who may watch gets a fighter's orders and reach, and
        `decision` is null too.
        """
        query = request.query(OptionsQuery)
        return await request.service.advisor.options(
            request.game,
            request.token,
            decision=query.decision,
            areas=query.areas,
            at=query.at,
            narrate=query.narrate,
            suppose=Supposition(query.suppose) if query.suppose else None,
        )

    @post(
        "/previews",
        operation_id="previewCommand",
        status_code=200,
        spec=RouteSpec(
            query=PreviewQuery,
            body=PreviewRequest,
            answer=Preview,
            token="optional",
            max_bytes=MAX_COMMAND_BYTES,
            conflicts="`expected_seq` or `decision` is stale, no event has the seq `at`, the command answers "
            "no decision, or the supposed fighter is not on the table or could not stand there.",
        ),
    )
    async def preview(self, request: ApiRequest) -> Preview:
        """Preview a command.

        Nothing is appended or rolled. An illegal command is answered with 200 too: `legal` is false, and
        `rule` and `detail` say why. It needs a seat's token, unless `suppose` names the fighter: then anyone
        who may watch can ask.
        """
        query, asked = request.query(PreviewQuery), await request.read(PreviewRequest)
        return await request.service.advisor.preview(
            request.game, request.token, asked, request.language, query.at
        )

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
            "idempotency key was used for another command. At a real table, `chance_needed` says what to "
            "roll or draw before sending the command again.",
        ),
    )
    async def send(self, request: ApiRequest) -> Played:
        """Send a command.

        It is answered once it is stored. A refused command appends nothing and rolls nothing.
        """
        narrate, envelope = request.query(NarratedQuery).narrate, await request.read(Envelope)
        try:
            return await request.service.handler.play(request.game, request.token, envelope, narrate=narrate)
        except ChanceNeeded as error:
            if narrate:  # It decides the language of the lines, whatever that of the error.
                error.lines = dict.fromkeys(error.lines, error.lines[narrate])
            raise

    @get("/pack", operation_id="getGamePack", spec=RouteSpec(answer=NamedPack, token="optional"))
    async def pack(self, request: ApiRequest) -> NamedPack:
        """Read the game's pack.

        It holds the names and texts of the game's spells, scenarios, briefings and ready bands.
        """
        view, pack, _ = await request.service.reader.look(request.game, request.token)
        return NamedPack(view.settings.pack, pack)

    @delete(
        operation_id="deleteGame",
        spec=RouteSpec(token="required", conflicts="Two people or more have begun this game."),
    )
    async def remove(self, request: ApiRequest) -> None:
        """Delete a game, as its host.

        It must be a lobby, a sandbox, a fork, an import, or a game with no second person in it. Its
        watchers are disconnected, and its forks stay.
        """
        await request.service.lobby.delete(request.game, request.token)

    @get("/live", include_in_schema=False)
    async def live(self) -> None:
        # A real handshake never comes this far: `socket.wire` takes the connection over.
        raise SocketOnly

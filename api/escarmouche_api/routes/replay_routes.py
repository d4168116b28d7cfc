"""A game's past: its events, updates and timeline, and the forks and files made from it."""

from litestar import Controller, Response, get, post
from litestar.response import Stream

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.routes.lobby_routes import location_of
from escarmouche_api.validation.queries import EventsQuery, UpdatesQuery, WordedQuery
from escarmouche_api.validation.sizes import MAX_EVENTS_PER_PAGE, MAX_UPDATES_PER_PAGE
from escarmouche_domain import log
from escarmouche_domain.advice.shapes import Timeline
from escarmouche_domain.lobby import NewFork
from escarmouche_messages.answers import Created, EventPage, Imported, UpdatePage
from escarmouche_service.commands.capacity import Capacity


class ReplayController(Controller):
    """Go through a game's past, play on from any point of it, and move it between services."""

    path = "/v1"

    @get(
        "/games/{id:str}/events",
        operation_id="listEvents",
        spec=RouteSpec(query=EventsQuery, answer=EventPage, token="optional"),
    )
    async def events(self, request: ApiRequest) -> EventPage:
        """List events.

        Ask again, with `after` set to the last event's seq, until that is the page's `seq`.
        """
        query = request.query(EventsQuery)
        limit = min(query.limit, MAX_EVENTS_PER_PAGE)
        return await request.service.reader.events(
            request.game, request.token, after=query.after, limit=limit, narrate=query.narrate
        )

    @get(
        "/games/{id:str}/updates",
        operation_id="listUpdates",
        spec=RouteSpec(query=UpdatesQuery, answer=UpdatePage, token="optional"),
    )
    async def updates(self, request: ApiRequest) -> UpdatePage:
        """List the live feed's updates.

        One for each command. From 0, or from the middle of a command, the first patch replaces the whole
        view.
        """
        query = request.query(UpdatesQuery)
        limit = min(query.limit, MAX_UPDATES_PER_PAGE)
        return await request.service.reader.updates(
            request.game,
            request.token,
            after=query.after,
            limit=limit,
            narrate=query.narrate,
            standings=bool(query.standings),
        )

    @get(
        "/games/{id:str}/timeline",
        operation_id="getTimeline",
        spec=RouteSpec(answer=Timeline, token="optional"),
    )
    async def timeline(self, request: ApiRequest) -> Timeline:
        """List rounds, activations and the points that can be returned to.

        A point's `seq` can be given to a view's `at`, a fork's `at` or an undo's `to_seq`.
        """
        return await request.service.reader.timeline(request.game, request.token)

    @post(
        "/games/{id:str}/forks",
        operation_id="forkGame",
        spec=RouteSpec(
            body=NewFork,
            answer=Created,
            token="optional",
            idempotent=True,
            creates=True,
            conflicts="`at` is not the end of a command that a game can go on from, or the idempotency key "
            "was used for another body.",
        ),
    )
    async def fork(self, request: ApiRequest) -> Response[Created]:
        """Play on from any point, in a new game.

        The fork is a sandbox with new tokens and fresh dice. Briefings that the caller cannot see are
        asked for again.
        """
        fork, key = await request.read(NewFork), request.idempotency_key
        created = await request.service.lobby.fork(request.game, request.token, fork, key=key)
        return Response(created, headers=location_of(created.id))

    @get(
        "/games/{id:str}/log",
        operation_id="exportLog",
        spec=RouteSpec(download=log.MEDIA_TYPE, token="optional"),
    )
    async def export(self, request: ApiRequest) -> Stream:
        """Export the game.

        One JSON Lines file, pack included. Until the game is over it holds only what the caller may see.
        """
        chunks = await request.service.reader.export(request.game, request.token)
        # The name leaves out the id, which would let whoever is sent the file watch the game.
        headers = {"Content-Disposition": 'attachment; filename="escarmouche.jsonl"'}
        return Stream(chunks, media_type=request.download_type, headers=headers)

    @post(
        "/imports",
        operation_id="importLog",
        spec=RouteSpec(
            query=WordedQuery,
            uploads=(log.MEDIA_TYPE,),
            max_bytes=Capacity().import_size,
            answer=Imported,
            idempotent=True,
            creates=True,
            conflicts="The idempotency key was used for another file, or the game has too many events.",
        ),
    )
    async def import_log(self, request: ApiRequest) -> Response[Imported]:
        """Import a game.

        It gets a new id, and can be replayed and forked. A faulty file is refused with its line and cause.
        """
        key, service = request.idempotency_key, request.service
        data = await request.upload(service.handler.capacity.import_size)
        imported = await service.lobby.import_log(data, key=key)
        return Response(imported, headers=location_of(imported.id))

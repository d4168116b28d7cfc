"""Many games under one token."""

from litestar import Controller, Response, get, post
from litestar.response import Stream

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.group_queries import (
    MAX_NOTICES_PER_PAGE,
    GroupExportQuery,
    GroupGamesQuery,
    NoticesQuery,
)
from escarmouche_api.validation.request_errors import SocketOnly
from escarmouche_api.validation.sizes import MAX_GAMES_PER_PAGE
from escarmouche_messages.answers import Listing
from escarmouche_messages.groups import CreatedGroup, GroupInfo, NewGroup, NoticePage


class GroupsController(Controller):
    """Run a club's or a tournament's games with one token, and follow them all on one feed."""

    path = "/v1/groups"

    @post(
        operation_id="createGroup",
        spec=RouteSpec(
            body=NewGroup,
            answer=CreatedGroup,
            idempotent=True,
            creates=True,
            conflicts="The idempotency key was used for another body.",
        ),
    )
    async def create(self, request: ApiRequest) -> Response[CreatedGroup]:
        """Create a group.

        `{}` is enough. Keep the `token`: a new game joins with it as `group`, and it is then that game's
        host's token too.
        """
        group, key = await request.read(NewGroup), request.idempotency_key
        created = await request.service.group_opener.create(group, key=key)
        return Response(created, headers={"Location": f"/v1/groups/{created.id}"})

    @get("/{id:str}", operation_id="getGroup", spec=RouteSpec(answer=GroupInfo, token="required"))
    async def info(self, request: ApiRequest) -> GroupInfo:
        """See a group.

        Either of its tokens will do.
        """
        return await request.service.group_reader.info(request.path_params["id"], request.token)

    @get(
        "/{id:str}/games",
        operation_id="listGroupGames",
        spec=RouteSpec(query=GroupGamesQuery, answer=Listing, token="required"),
    )
    async def games(self, request: ApiRequest) -> Listing:
        """List a group's games.

        Newest first, whatever their visibility. The group's spectator token gets each after its delay.
        """
        query = request.query(GroupGamesQuery)
        return await request.service.group_reader.games(
            request.path_params["id"],
            request.token,
            status=query.status,
            label=query.label,
            cursor=query.cursor,
            limit=min(query.limit, MAX_GAMES_PER_PAGE),
        )

    @get(
        "/{id:str}/notices",
        operation_id="listNotices",
        spec=RouteSpec(
            query=NoticesQuery,
            answer=NoticePage,
            token="required",
            conflicts="No notice has the cursor `after`, as after a restore. Start again from 0.",
        ),
    )
    async def notices(self, request: ApiRequest) -> NoticePage:
        """List a group's notices.

        One for each command in any of its games, with no delay. Ask again with `after` set to the last
        `cursor`.
        """
        query = request.query(NoticesQuery)
        return await request.service.group_reader.notices(
            request.path_params["id"], request.token, query.after, min(query.limit, MAX_NOTICES_PER_PAGE)
        )

    @get(
        "/{id:str}/logs",
        operation_id="exportGroup",
        spec=RouteSpec(query=GroupExportQuery, download="application/zip", token="required"),
    )
    async def export(self, request: ApiRequest) -> Stream:
        """Export a group's games.

        A ZIP file with each game's log as its host gets it, oldest first.
        """
        query = request.query(GroupExportQuery)
        chunks = await request.service.group_reader.export(
            request.path_params["id"], request.token, status=query.status, label=query.label
        )
        headers = {"Content-Disposition": 'attachment; filename="escarmouche.zip"'}
        return Stream(chunks, media_type=request.download_type, headers=headers)

    @get("/{id:str}/live", include_in_schema=False)
    async def live(self) -> None:
        # A real handshake never comes this far: `socket.wire` takes the connection over.
        raise SocketOnly

"""Opening, finding and joining games."""

from litestar import Controller, Response, get, post
from msgspec.structs import asdict

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.queries import ListingQuery
from escarmouche_api.validation.sizes import MAX_GAMES_PER_PAGE
from escarmouche_domain.lobby import NewGame, NewPlayer
from escarmouche_messages.answers import Created, Joined, Listing
from escarmouche_messages.requests import JoinRequest


def location_of(game: str) -> dict[str, str]:
    return {"Location": f"/v1/games/{game}"}


class LobbyController(Controller):
    """Open a game, find one, take a seat."""

    path = "/v1/games"

    @post(
        operation_id="createGame",
        spec=RouteSpec(
            body=NewGame,
            answer=Created,
            idempotent=True,
            creates=True,
            conflicts="The game cannot be set up as asked, or the idempotency key was used for another body.",
        ),
    )
    async def create(self, request: ApiRequest) -> Response[Created]:
        """Create a game.

        `{}` is enough. Keep the tokens: the service stores only their hashes. With a `position` the game
        is a sandbox that skips the lobby and the set-up, and the answer has `seat_tokens`.
        """
        created = await request.service.lobby.create(await request.read(NewGame), key=request.idempotency_key)
        return Response(created, headers=location_of(created.id))

    @get(operation_id="listGames", spec=RouteSpec(query=ListingQuery, answer=Listing))
    async def listing(self, request: ApiRequest) -> Listing:
        """List the public games.

        Newest first. For the following page, pass `next` as `cursor`.
        """
        query = request.query(ListingQuery)
        limit = min(query.limit, MAX_GAMES_PER_PAGE)
        return await request.service.lobby.listing(query.status, query.cursor, limit)

    @post(
        "/{id:str}/players",
        operation_id="joinGame",
        spec=RouteSpec(
            body=JoinRequest,
            answer=Joined,
            token="optional",
            idempotent=True,
            conflicts="No seat is free, the band breaks a rule, or the idempotency key is another body's.",
        ),
    )
    async def join(self, request: ApiRequest) -> Joined:
        """Take a seat, or seat a bot.

        The set-up begins when the last seat is taken.
        """
        fields = asdict(await request.read(JoinRequest))
        invite = fields.pop("invite")
        player = NewPlayer(**fields)
        # With both given, a bot needs the host's token, and a person may hold a token that does not invite.
        token = (request.token or invite) if player.bot else (invite or request.token)
        return await request.service.lobby.join(request.game, token, player, key=request.idempotency_key)

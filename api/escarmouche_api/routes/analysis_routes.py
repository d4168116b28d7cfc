"""Who is winning, what to play, and where a game was lost."""

from litestar import Controller, Response, get

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.queries import AnalysisQuery, WordedQuery
from escarmouche_domain.analysis.shapes import Hints, Review, ReviewProgress, Standings

_NO_SUCH_SEQ = "No event has the seq `at`."


class AnalysisController(Controller):
    """Learn who leads, what to play, and where a game was lost. Chances are estimates between bots."""

    path = "/v1/games/{id:str}"

    @get(
        "/standings",
        operation_id="getStandings",
        spec=RouteSpec(query=AnalysisQuery, answer=Standings, token="optional", conflicts=_NO_SUCH_SEQ),
    )
    async def standings(self, request: ApiRequest) -> Standings:
        """See who leads.

        Each side's score, what it would be if the game ended now and why, and its chance of winning. Only
        the briefings that the caller may see are counted.
        """
        query = request.query(AnalysisQuery)
        return await request.service.advisor.standings(
            request.game, request.token, query.at, request.language
        )

    @get(
        "/hints",
        operation_id="getHints",
        spec=RouteSpec(
            query=AnalysisQuery,
            answer=Hints,
            token="optional",
            conflicts="No event has the seq `at`, or there are too many answers to weigh.",
        ),
    )
    async def hints(self, request: ApiRequest) -> Hints:
        """List the best plans for the open decision.

        They are worked out from the caller's view. While people play each other, the answer is 403
        `hints_off` unless the game was created with `hints`.
        """
        query = request.query(AnalysisQuery)
        return await request.service.advisor.hints(request.game, request.token, query.at, request.language)

    @get(
        "/review",
        operation_id="getReview",
        spec=RouteSpec(query=WordedQuery, answer=Review, progress=ReviewProgress, token="optional"),
    )
    async def review(self, request: ApiRequest) -> Response[Review | ReviewProgress]:
        """Review the game: its luck, its mistakes and its turning points.

        The first request starts the work. Ask again while the answer is 202. It is refused when hints are.
        """
        language = request.language
        answer = await request.service.reviewer.review(request.game, request.token, language)
        if isinstance(answer, ReviewProgress):
            return Response(answer, status_code=202, headers={"Retry-After": "1"})
        return Response(answer)

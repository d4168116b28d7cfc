"""Tables that players lay out themselves."""

from litestar import Controller, post

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.queries import WordedPackQuery
from escarmouche_domain.advice.layouts import LayoutReport, check_layout
from escarmouche_domain.lobby import Layout


class LayoutsController(Controller):
    """For a table editor: whether a layout of terrain can open a game."""

    path = "/v1/layouts"

    @post(
        "/check",
        operation_id="checkLayout",
        status_code=200,
        spec=RouteSpec(query=WordedPackQuery, body=Layout, answer=LayoutReport),
    )
    async def check(self, request: ApiRequest) -> LayoutReport:
        """Check a table's layout.

        It counts the large and small pieces against the set-up rule. A layout that could not open a game is
        answered with 200 too: `legal` is false, and `problems` says why.
        """
        _, pack = await request.service.packs.get(request.query(WordedPackQuery).pack)
        layout = await request.read(Layout)
        return await request.service.helpers.compute(check_layout, layout, pack, request.language)

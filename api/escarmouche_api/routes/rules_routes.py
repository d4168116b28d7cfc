"""The rules in short."""

from litestar import Controller, get

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.queries import WordedPackQuery
from escarmouche_domain.text.rulebook import Rulebook, rulebook


class RulesController(Controller):
    """What the rule ids in refusals, rolls and wounds stand for."""

    path = "/v1/rules"

    @get(operation_id="listRules", spec=RouteSpec(query=WordedPackQuery, answer=Rulebook))
    async def listing(self, request: ApiRequest) -> Rulebook:
        """List the rules.

        Each id has a name and a sentence or two, with the pack's own numbers. The pack's abilities are
        listed too, as `ability.ID`.
        """
        _, pack = await request.service.packs.get(request.query(WordedPackQuery).pack)
        return rulebook(pack, request.language)

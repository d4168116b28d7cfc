"""Rule packs and bands."""

from functools import cache, partial
from typing import Any

from litestar import Controller, Response, get, post

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.queries import BandQuery, PackQuery, TemplateQuery, WordedQuery
from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.pack_files.json_schema import pack_json_schema
from escarmouche_domain.pack_files.pack_reader import MAX_PACK_BYTES, read_pack
from escarmouche_domain.profiles import Band
from escarmouche_domain.rules.setup.recruitment import band_cost, band_problems
from escarmouche_domain.work import bounds
from escarmouche_messages.content import BandList, BandProblem, BandReport, NamedPack, PackEntry, PackList
from escarmouche_service.bands import MAX_BAND_BYTES, band_template, read_band

_SPREADSHEETS = (
    "text/csv",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.oasis.opendocument.spreadsheet",
)
_pack_schema = cache(pack_json_schema)


class PacksController(Controller):
    """The numbers, profiles, spells and scenarios that games are played with."""

    path = "/v1"

    @get("/packs", operation_id="listPacks", spec=RouteSpec(answer=PackList))
    async def listing(self, request: ApiRequest) -> PackList:
        """List the service's own packs.

        An uploaded pack is not listed: it is known to those who have its id.
        """
        packs = request.service.packs
        return PackList(packs.default, tuple(PackEntry(id, pack.name) for id, pack in packs.offered.items()))

    @get("/packs/{id:str}", operation_id="getPack", spec=RouteSpec(answer=NamedPack))
    async def read(self, request: ApiRequest) -> NamedPack:
        """Read a pack.

        `starter` stands for the id of the starter pack.
        """
        return NamedPack(*await request.service.packs.get(request.path_params["id"]))

    @post(
        "/packs",
        operation_id="uploadPack",
        spec=RouteSpec(
            query=WordedQuery,
            uploads=("application/toml", "application/json"),
            max_bytes=MAX_PACK_BYTES,
            answer=PackEntry,
            conflicts="Checking that its bands fit its zones would take too long.",
            creates=True,
        ),
    )
    async def upload(self, request: ApiRequest) -> Response[PackEntry]:
        """Upload a pack.

        A pack is named by its content, so sending it again gives the same id. A faulty one is refused with
        all its mistakes in `errors`.
        """
        reading = partial(read_pack, await request.upload())
        pack = await request.service.helpers.run(affordable, reading, bounds.PACK)
        id = await request.service.packs.put(pack)
        return Response(PackEntry(id, pack.name), headers={"Location": f"/v1/packs/{id}"})

    @get("/schemas/pack.json", operation_id="getPackSchema", spec=RouteSpec(answer=dict[str, Any]))
    async def schema(self) -> dict[str, Any]:
        """Get the JSON Schema of pack files, for editors.

        An editor that is given it completes a pack's fields and marks mistakes, in TOML or JSON.
        """
        return _pack_schema()


class BandsController(Controller):
    """From a spreadsheet to a band that is ready to join with."""

    path = "/v1/bands"

    @get(operation_id="listBands", spec=RouteSpec(query=PackQuery, answer=BandList))
    async def listing(self, request: ApiRequest) -> BandList:
        """List a pack's ready bands.

        To play one, give its id as `band` when joining.
        """
        _, pack = await request.service.packs.get(request.query(PackQuery).pack)
        return BandList(pack.bands)

    @post(
        "/check",
        operation_id="checkBand",
        status_code=200,
        spec=RouteSpec(
            query=BandQuery, body=Band, uploads=_SPREADSHEETS, max_bytes=MAX_BAND_BYTES, answer=BandReport
        ),
    )
    async def check(self, request: ApiRequest) -> BandReport:
        """Read and check a band.

        The kind of file is told from its content. A band that breaks recruitment rules is answered with 200
        and its `problems`; a file that cannot be read, with 400 and the row, column and cause.
        """
        query, service = request.query(BandQuery), request.service
        _, pack = await service.packs.get(query.pack)
        band = await service.helpers.run(read_band, await request.upload(), pack)
        problems = tuple(
            BandProblem(refusal.rule, refusal.code, refusal.detail(request.language))
            for refusal in band_problems(pack, band, own_numbers=query.own_numbers)
        )
        return BandReport(band, band_cost(pack, band), problems)

    @get(
        "/template", operation_id="getBandTemplate", spec=RouteSpec(query=TemplateQuery, download="text/csv")
    )
    async def template(self, request: ApiRequest) -> Response[bytes]:
        """Download a band to fill in.

        A CSV file that a spreadsheet opens, and that `/v1/bands/check` reads back.
        """
        query = request.query(TemplateQuery)
        _, pack = await request.service.packs.get(query.pack)
        language = query.language or request.language
        name = "bande.csv" if language == "fr" else "band.csv"
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(band_template(pack, language), media_type="text/csv", headers=headers)

"""The table as a picture."""

from litestar import Controller, Response, get

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation.queries import PictureQuery, PngQuery
from escarmouche_service.queries.pictures import PictureFormat

_NO_SUCH_EVENT = "No event has the seq `at`."


class PicturesController(Controller):
    """Show a game where there is no front end: in a chat, on a forum or on paper."""

    path = "/v1/games/{id:str}"

    @get(
        "/table.svg",
        operation_id="getTableSvg",
        spec=RouteSpec(
            query=PictureQuery,
            download="image/svg+xml",
            token="optional",
            etag=True,
            conflicts=_NO_SUCH_EVENT,
        ),
    )
    async def svg(self, request: ApiRequest) -> Response[bytes]:
        """Draw the table as SVG.

        To scale, with the last command drawn and told, and a key to the figures. It shows no secret,
        whoever asks.
        """
        return await _picture(request, request.query(PictureQuery), None)

    @get(
        "/table.png",
        operation_id="getTablePng",
        spec=RouteSpec(
            query=PngQuery, download="image/png", token="optional", etag=True, conflicts=_NO_SUCH_EVENT
        ),
    )
    async def png(self, request: ApiRequest) -> Response[bytes]:
        """Draw the table as PNG.

        The same picture as `table.svg`.
        """
        query = request.query(PngQuery)
        return await _picture(request, query, query.width)


async def _picture(request: ApiRequest, query: PictureQuery, width: int | None) -> Response[bytes]:
    reading = await request.service.reader.look(request.game, request.token, at=query.at)
    format = PictureFormat(request.language, width, query.text)
    headers = {
        "ETag": f'"{reading.commit}.{reading.view.seq}.{format.language}"',
        "Cache-Control": "private, no-cache",
        "Vary": "Accept, Accept-Language",
        "Content-Security-Policy": "default-src 'none'",
    }
    if unchanged := request.not_modified(headers):
        return unchanged
    picture = await request.service.pictures.draw(reading, format)
    return Response(picture, media_type=request.download_type, headers=headers)

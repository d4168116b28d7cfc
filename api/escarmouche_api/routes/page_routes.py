"""What browsers load: the table, and the reference at /docs."""

import asyncio
import hashlib
from functools import cache
from pathlib import Path

from litestar import Controller, Response, get

from escarmouche_api.contract import documents
from escarmouche_api.http.request import ApiRequest
from escarmouche_api.validation.request_errors import NoSuchRoute

_PACKAGE = Path(__file__).parent.parent
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
# Not `mimetypes`, whose answers depend on the machine.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}


class PagesController(Controller):
    include_in_schema = False

    @get("/")
    async def table(self, request: ApiRequest) -> Response[bytes]:
        return _file(request, "browser", "index.html")

    @get("/table/{file:path}")
    async def table_file(self, request: ApiRequest) -> Response[bytes]:
        return _file(request, "browser", request.path_params["file"].lstrip("/"))

    @get("/docs")
    async def reference(self, request: ApiRequest) -> Response[bytes]:
        return _page(request, await asyncio.to_thread(documents.reference, request.app), "text/html")

    @get("/docs/{file:str}")
    async def reference_file(self, request: ApiRequest) -> Response[bytes]:
        return _file(request, "contract/static", request.path_params["file"])


@cache
def _files(folder: str) -> dict[str, Path]:
    """A request only ever picks from this list, so no path of its own reaches the disk."""
    root = _PACKAGE / folder
    return {
        file.relative_to(root).as_posix(): file for file in root.rglob("*") if file.suffix in _MEDIA_TYPES
    }


def _file(request: ApiRequest, folder: str, name: str) -> Response[bytes]:
    file = _files(folder).get(name)
    if file is None:
        raise NoSuchRoute
    return _page(request, file.read_bytes(), _MEDIA_TYPES[file.suffix])


def _page(request: ApiRequest, content: bytes, media_type: str) -> Response[bytes]:
    headers = {
        "ETag": f'"{hashlib.blake2b(content, digest_size=12).hexdigest()}"',
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
    }
    return request.not_modified(headers) or Response(content, media_type=media_type, headers=headers)

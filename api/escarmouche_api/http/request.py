"""A request, as the controllers see it."""

import hmac
import re
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from litestar import Request, Response
from msgspec import Struct

from escarmouche_api.http.route_spec import ANY_FILE, RouteSpec
from escarmouche_api.validation.decoding import decode_json, decode_query
from escarmouche_api.validation.problems import preferred_language
from escarmouche_api.validation.queries import NoQuery, WordedQuery
from escarmouche_api.validation.request_errors import BadHttp, Invalid, NotBearer, OperatorKeyNeeded, TooLarge
from escarmouche_api.validation.sizes import MAX_COMMAND_BYTES
from escarmouche_api.worker import STATE_KEY, Worker
from escarmouche_domain.values import Language
from escarmouche_service.jobs.pacing import pace
from escarmouche_service.service import Service

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

IDEMPOTENCY_KEY = re.compile(r"^[!-~]{16,200}$")
_UNROUTED = RouteSpec(unlimited=True)


class ApiRequest(Request[Any, Any, Any]):
    __slots__ = ()

    @property
    def worker(self) -> Worker:
        worker: Worker = self.scope["state"][STATE_KEY]
        return worker

    @property
    def service(self) -> Service:
        return self.worker.service

    @property
    def spec(self) -> RouteSpec:
        spec: RouteSpec = self.route_handler.opt.get("spec", _UNROUTED)
        return spec

    @property
    def game(self) -> str:
        return str(self.path_params["id"])

    @property
    def language(self) -> Language:
        """That of `?narrate=`, even in a query that is otherwise refused, or else of `Accept-Language`."""
        narrate = dict(parse_qsl(self._query_string)).get("narrate")
        return preferred_language(
            narrate if narrate in ("en", "fr") else self.header("accept-language")[:200]
        )

    @property
    def _query_string(self) -> str:
        return self.scope["query_string"].decode("latin-1")

    @property
    def token(self) -> str | None:
        scheme, _, token = self.header("authorization").partition(" ")
        # Basic credentials are those of a proxy in front of the service.
        if scheme.lower() in ("", "basic"):
            return None
        if scheme.lower() != "bearer" or not token.strip():
            raise NotBearer
        return token.strip()

    @property
    def idempotency_key(self) -> str | None:
        """Whoever repeats a key is given the same tokens, so one that could be guessed is refused."""
        key: str | None = self.scope["state"]["headers"].get("idempotency-key")
        if key is not None and not IDEMPOTENCY_KEY.fullmatch(key):
            raise Invalid(
                "Idempotency-Key",
                "it must be 16 to 200 random ASCII characters, such as a UUID",
                "il faut de 16 à 200 caractères ASCII tirés au hasard, par exemple un UUID",
            )
        return key

    @property
    def download_type(self) -> str | None:
        return ANY_FILE if self.header("accept") == ANY_FILE else self.spec.download

    def header(self, name: str) -> str:
        return str(self.scope["state"]["headers"].get(name, "")).strip()

    def query(self, shape: type[S]) -> S:
        return decode_query(self._query_string, shape)

    async def read(self, shape: type[T]) -> T:
        """No body at all is taken for `{}`."""
        data = await self.upload() or b"{}"
        if len(data) > MAX_COMMAND_BYTES:
            # Finding the mistake in a large body would hold up the event loop.
            return await self.service.helpers.run(decode_json, data, shape)
        return decode_json(data, shape)

    async def upload(self, limit: int | None = None) -> bytes:
        limit = limit or self.spec.max_bytes
        announced = int(self.header("content-length") or 0)
        if announced > limit:
            raise TooLarge(limit)
        body = await self.worker.intake.read(self.receive, limit)
        if len(body) < announced:
            raise BadHttp
        return body

    def not_modified(self, headers: dict[str, str]) -> Response[Any] | None:
        """The 304 to send, if the client already has the ETag among these headers."""
        held = [tag.strip().removeprefix("W/") for tag in self.header("if-none-match").split(",")]
        return Response(None, status_code=304, headers=headers) if {headers["ETag"], "*"} & {*held} else None


async def admit(request: Request[Any, Any, Any]) -> None:
    """Hold a request to the spec of its route, before its body is read."""
    assert isinstance(request, ApiRequest)
    spec, worker = request.spec, request.worker
    if spec.unlimited:
        return
    if worker.quotas:
        client = request.scope["state"]["client"]
        worker.quotas.requests.spend(client)
        if spec.creates:
            worker.quotas.creations.spend(client)
    if spec.creates and (key := worker.config.operator_key):
        given = request.header("operator-key").encode("latin-1")
        if not hmac.compare_digest(given, key.encode()):
            raise OperatorKeyNeeded
    if spec.query in (NoQuery, WordedQuery):  # Their routes have no call to read them.
        request.query(spec.query)
    await pace(request.path_params.get("id", ""))

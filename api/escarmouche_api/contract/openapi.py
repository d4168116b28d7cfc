"""The OpenAPI document: paths from the routes and their specs, schemas from the types."""

from collections.abc import Iterator
from importlib.metadata import version
from types import MethodType
from typing import cast, get_args

from litestar import Litestar
from litestar.handlers import HTTPRouteHandler
from litestar.routes import HTTPRoute
from msgspec.structs import fields

from escarmouche_api.contract import examples
from escarmouche_api.contract.failures import RETRY_AFTER, failure_components, failures_of
from escarmouche_api.contract.links import LINKS
from escarmouche_api.contract.prose import paragraphs
from escarmouche_api.contract.schemas import JsonObject, Schemas
from escarmouche_api.http.request import IDEMPOTENCY_KEY
from escarmouche_api.http.route_spec import ANY_FILE, RouteSpec
from escarmouche_domain.lobby import NewFork, NewGame
from escarmouche_messages.frames import ClientFrame, ServiceFrame
from escarmouche_messages.problem import Problem
from escarmouche_messages.requests import Envelope, JoinRequest

EVOLUTION = (
    "Requests refuse unknown fields. Responses may gain fields, event types and enum values in any release, "
    "so a client must ignore those that it does not know."
)
_INTRODUCTION = (
    "A referee for a skirmish game with miniatures. A front end needs no rule logic: a view's `pending` says "
    "who must decide, `options` what they may do, `previews` what it would cost, and events what changed.",
    "Lengths are in centimetres, from the table's lower left corner. Errors are RFC 9457 problems with a "
    "stable `code`, and a `detail` in English or French according to `narrate` or `Accept-Language`.",
    EVOLUTION,
    "The WebSocket at `/v1/games/{id}/live` is described by `/asyncapi.json`. Its frames are among the "
    "schemas here too, so that a generated client has their types.",
)
_SECURITY = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's token, the host's, the spectators' or the invite. Public and unlisted games "
        "can be read without one.",
    },
    "operatorKey": {
        "type": "apiKey",
        "in": "header",
        "name": "Operator-Key",
        "description": "Needed only if the operator has set one.",
    },
}
_TEXT = {"type": "string"}
_LANGUAGE = {"name": "Accept-Language", "in": "header", "schema": _TEXT}
_LANGUAGE["description"] = "`en` or `fr`, for the `detail` of a refusal, and for sentences."
_IDEMPOTENCY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A random secret, such as a UUID. A retry with the same key gets the same answer, tokens "
    "included.",
    "schema": _TEXT | {"pattern": IDEMPOTENCY_KEY.pattern},
}
_IF_NONE_MATCH = {"name": "If-None-Match", "in": "header", "schema": _TEXT}
_IF_NONE_MATCH["description"] = "The ETag of the answer that you hold."
# Linters expand every reference, and each route has several problems. With `Event` here, they take minutes.
_ANY_EVENTS = {"type": "array", "items": {}, "description": "Each is an `Event`."}
_ID_OF = {"games": "The game's id.", "groups": "The group's id.", "packs": "The pack's id, or `starter`."}
_ETAG = {"ETag": {"description": "Changes whenever the answer does.", "required": True, "schema": _TEXT}}


def openapi_document(router: Litestar) -> JsonObject:
    schemas = Schemas(bodies=(NewGame, JoinRequest, Envelope, NewFork, *get_args(ClientFrame)))
    paths: JsonObject = {}
    tags: dict[str, str] = {}
    for path, handler in _operations(router):
        controller = _controller(handler)
        tags[_tag(controller)] = controller.__doc__ or ""
        (method,) = handler.http_methods
        paths.setdefault(path, {})[method.lower()] = _operation(path, handler, schemas)
    frames = {"sent": schemas.request(ClientFrame), "received": schemas.answer(ServiceFrame)}
    responses = failure_components(schemas.answer(Problem))
    schemas.components["Problem"]["properties"]["events"] = _ANY_EVENTS
    return {
        "openapi": "3.1.0",
        "info": about("Escarmouche", *_INTRODUCTION),
        "servers": [{"url": "/"}],
        "tags": [{"name": name, "description": meaning} for name, meaning in tags.items()],
        "paths": paths,
        "x-websocket-frames": frames,
        "components": {
            "securitySchemes": _SECURITY,
            "responses": responses,
            "schemas": dict(sorted(schemas.components.items())),
        },
    }


def about(title: str, *text: str) -> JsonObject:
    licence = {"name": "MIT", "url": "https://opensource.org/license/mit"}
    return {
        "title": title,
        "version": version("escarmouche"),
        "description": "\n\n".join(text),
        "license": licence,
    }


def _operations(router: Litestar) -> Iterator[tuple[str, HTTPRouteHandler]]:
    """Controller by controller, each in the order of its source."""
    found = [
        (route.path_format, handler)
        for route in router.routes
        if isinstance(route, HTTPRoute)
        for handler in route.route_handlers
        if "spec" in handler.opt
    ]
    for controller in dict.fromkeys(_controller(handler) for _, handler in found):
        own = {h.handler_name: (path, h) for path, h in found if _controller(h) is controller}
        yield from (own[name] for name in vars(controller) if name in own)


def _controller(handler: HTTPRouteHandler) -> type:
    return type(cast(MethodType, handler.fn).__self__)


def _tag(controller: type) -> str:
    return controller.__name__.removesuffix("Controller")


def _operation(path: str, handler: HTTPRouteHandler, schemas: Schemas) -> JsonObject:
    spec: RouteSpec = handler.opt["spec"]
    name = str(handler.operation_id)
    summary, *details = paragraphs(handler.fn.__doc__ or "")
    responses = {str(handler.status_code): _success(name, handler.status_code, spec, schemas)}
    if spec.progress:
        content = {"application/json": {"schema": schemas.answer(spec.progress)}}
        responses["202"] = {
            "description": "Under way: ask again.",
            "headers": RETRY_AFTER,
            "content": content,
        }
    if spec.etag:
        responses["304"] = {"description": "Nothing has changed.", "headers": _ETAG}
    operation = {
        "operationId": name,
        "tags": [_tag(_controller(handler))],
        "summary": summary.removesuffix("."),
        "description": "\n\n".join(details),
        "parameters": list(_parameters(path, spec, schemas)),
        "requestBody": _body(name, spec, schemas),
        "responses": responses | failures_of(spec, path),
    }
    return {key: value for key, value in operation.items() if value} | {"security": _security(spec)}


def _parameters(path: str, spec: RouteSpec, schemas: Schemas) -> Iterator[JsonObject]:
    if "{id}" in path:
        meaning = _ID_OF[path.split("/")[2]]
        yield {"name": "id", "in": "path", "required": True, "description": meaning, "schema": _TEXT}
    for name, schema in schemas.parameters(spec.query).items():
        yield {"name": name, "in": "query", "description": schema.pop("description"), "schema": schema}
    if spec.idempotent:
        yield _IDEMPOTENCY
    if spec.etag:
        yield _IF_NONE_MATCH
    if spec.body or spec.uploads or "narrate" in spec.query.__struct_fields__:
        yield _LANGUAGE


def _body(name: str, spec: RouteSpec, schemas: Schemas) -> JsonObject | None:
    content: JsonObject = {"application/json": {"schema": schemas.request(spec.body)}} if spec.body else {}
    # Generators know few media types, and some take the first that they are offered.
    for media_type in (ANY_FILE, *spec.uploads) if spec.uploads else ():
        if media_type == "application/json":
            schema = {"type": "object", "description": "As `/v1/schemas/pack.json` describes it."}
        else:
            schema = _file(media_type)
        content[media_type] = {"schema": schema}
    if not content:
        return None
    if given := examples.REQUESTS.get(name):
        content["application/json"]["examples"] = {title: {"value": value} for title, value in given.items()}
    # No body at all is taken for `{}`, so one is needed only if that would be refused.
    required = bool(spec.uploads) or any(field.required for field in fields(spec.body))
    return {
        "description": f"At most {spec.max_bytes // 1024} KiB.",
        "required": required,
        "content": content,
    }


def _file(media_type: str) -> JsonObject:
    binary = "/vnd." in media_type or media_type in (ANY_FILE, "image/png")
    return _TEXT | ({"format": "binary"} if binary else {})


def _success(name: str, status: int, spec: RouteSpec, schemas: Schemas) -> JsonObject:
    if status == 204:
        return {"description": "Done."}
    content: JsonObject = {"schema": _file(spec.download) if spec.download else schemas.answer(spec.answer)}
    if name in examples.ANSWERS:
        content["example"] = examples.ANSWERS[name]
    response: JsonObject = {"description": "Created." if status == 201 else "Done."}
    if spec.etag:
        response["headers"] = _ETAG
    if spec.creates:
        response["headers"] = {
            "Location": {"description": "Where to read it.", "required": True, "schema": _TEXT}
        }
    response["content"] = {spec.download or "application/json": content}
    if spec.download and not spec.download.startswith("text/"):
        response["content"][ANY_FILE] = {"schema": _file(ANY_FILE)}
    return response | ({"links": LINKS[name]} if name in LINKS else {})


def _security(spec: RouteSpec) -> list[JsonObject]:
    """Every combination that may be enough."""
    ways: list[JsonObject] = [] if spec.token == "required" else [{}]
    if spec.token:
        ways.append({"token": []})
    if spec.creates:
        ways += [way | {"operatorKey": []} for way in ways]
    return [] if ways == [{}] else ways

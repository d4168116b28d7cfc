"""The errors that each route can answer with, worked out from its spec."""

from escarmouche_api.contract.schemas import JsonObject
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.validation import request_errors
from escarmouche_api.validation.problems import MEDIA_TYPE, problem_of
from escarmouche_service.errors import GameNotFound, NotAPlayer, StaleSeq, StoreUnavailable, UnknownToken

RETRY_AFTER = {
    "Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
}

FAILURES: dict[int, tuple[str, str, Exception]] = {
    400: (
        "Invalid",
        "The request breaks the schema, or its file cannot be read. `errors` names each place.",
        request_errors.Invalid("command.to.x", "expected a number, not a string", ""),
    ),
    401: ("Unauthenticated", "A token, or the operator's key, is missing or wrong.", UnknownToken()),
    403: ("Forbidden", "The token is good, but not for this.", NotAPlayer()),
    404: ("NotFound", "There is no such game, group or pack.", GameNotFound()),
    408: ("TooSlow", "The body took too long to arrive.", request_errors.BodyLate(120)),
    409: ("Conflict", "The request fits the schema, but cannot be carried out.", StaleSeq(41, 43)),
    413: ("TooLarge", "The body is over the route's limit.", request_errors.TooLarge(65536)),
    429: ("RateLimited", "This address has asked too much.", request_errors.RateLimited(600, 2)),
    500: ("Failed", "A fault of the service.", request_errors.Broken("7c1f0b9a52e4d863")),
    503: ("Unavailable", "Try again, with the same idempotency key.", StoreUnavailable()),
}


def failures_of(spec: RouteSpec, path: str) -> JsonObject:
    possible = {
        400: not spec.unlimited,
        401: spec.token or spec.creates,
        403: spec.token,
        404: "{id}" in path or "pack" in spec.query.__struct_fields__,
        408: spec.body or spec.uploads,
        409: spec.conflicts,
        413: spec.body or spec.uploads,
        429: not spec.unlimited,
        500: True,
        503: not spec.unlimited or path == "/health/ready",
    }
    return {
        str(status): {"$ref": f"#/components/responses/{FAILURES[status][0]}"}
        | ({"description": spec.conflicts} if status == 409 else {})
        for status, can in possible.items()
        if can
    }


def failure_components(problem: JsonObject) -> JsonObject:
    return {
        name: {"description": meaning}
        | ({"headers": RETRY_AFTER} if status in (429, 503) else {})
        | {"content": {MEDIA_TYPE: {"schema": problem, "example": problem_of(example, "en", "")}}}
        for status, (name, meaning, example) in FAILURES.items()
    }

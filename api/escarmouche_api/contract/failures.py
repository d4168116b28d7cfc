"""The errors that each route can answer with, worked out from its terms."""

from escarmouche_api.contract.schemas import Json
from escarmouche_api.http.route_spec import Terms
from escarmouche_api.validation import request_errors
from escarmouche_api.validation.problems import MEDIA_TYPE, problem_of
from escarmouche_service.errors import GameNotFound, NotAPlayer, StaleSeq, StoreUnavailable, UnknownToken

_RETRY_AFTER = {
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
    404: ("NotFound", "There is no such game or pack.", GameNotFound()),
    408: ("TooSlow", "The body took too long to arrive.", request_errors.BodyLate(120)),
    409: ("Conflict", "The request fits the schema, but cannot be carried out.", StaleSeq(41, 43)),
    413: ("TooLarge", "The body is over the route's limit.", request_errors.TooLarge(65536)),
    429: ("RateLimited", "This address has asked too much.", request_errors.RateLimited(600, 2)),
    500: ("Failed", "A fault of the service.", request_errors.Broken("7c1f0b9a52e4d863")),
    503: ("Unavailable", "Try again, with the same idempotency key.", StoreUnavailable()),
}


def failures_of(terms: Terms, path: str) -> Json:
    possible = {
        400: not terms.unlimited,
        401: terms.token or terms.creates,
        403: terms.token,
        404: "{id}" in path or "pack" in terms.query.__struct_fields__,
        408: terms.body or terms.uploads,
        409: terms.conflicts,
        413: terms.body or terms.uploads,
        429: not terms.unlimited,
        500: True,
        503: not terms.unlimited or path == "/health/ready",
    }
    return {
        str(status): {"$ref": f"#/components/responses/{FAILURES[status][0]}"}
        | ({"description": terms.conflicts} if status == 409 else {})
        for status, can in possible.items()
        if can
    }


def failure_components(problem: Json) -> Json:
    return {
        name: {"description": meaning}
        | ({"headers": _RETRY_AFTER} if status in (429, 503) else {})
        | {"content": {MEDIA_TYPE: {"schema": problem, "example": problem_of(example, "en", "")}}}
        for status, (name, meaning, example) in FAILURES.items()
    }

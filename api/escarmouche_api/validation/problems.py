"""The one place where an exception becomes what a client is told, over HTTP and the socket alike."""

import logging
import re
from functools import lru_cache
from http import HTTPStatus

from msgspec.structs import replace

from escarmouche_api.validation.request_errors import Broken, Invalid, RequestError
from escarmouche_domain.documents.mistakes import FileError, PackError
from escarmouche_domain.documents.wording import said
from escarmouche_domain.engine.by_hand import ChanceNeeded
from escarmouche_domain.log import LogError
from escarmouche_domain.refusals import Forbidden, Refusal
from escarmouche_domain.values import Language
from escarmouche_messages.problem import Mistake, Problem
from escarmouche_service import errors

MEDIA_TYPE = "application/problem+json"

_STATUSES = (
    (errors.Unauthenticated, 401),
    (errors.NotAllowed, 403),
    (errors.NotFound, 404),
    (errors.TooSlow, 408),
    (errors.RequestConflict, 409),
    (errors.Unavailable, 503),
)
_RANGE = re.compile(r"\s*(en|fr)(?:-[a-z0-9-]+)?\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?)\s*)?")

log = logging.getLogger("escarmouche.api")


@lru_cache(maxsize=256)
def preferred_language(accept_language: str) -> Language:
    """French if the header ranks it above English; of equals, the first."""
    ranges = [match for part in accept_language.lower().split(",") if (match := _RANGE.fullmatch(part))]
    best = max(ranges, key=lambda match: float(match[2] or 1), default=None)
    return "fr" if best and best[1] == "fr" and float(best[2] or 1) > 0 else "en"


def problem_of(error: BaseException, language: Language, request_id: str) -> Problem:
    """An exception that was not meant for clients is logged, and they learn only the request's id."""
    match error:
        case ChanceNeeded():
            problem = _problem(409, error.code, error.detail(language))
            return replace(problem, needed=error.needed, events=error.events, narration=error.lines[language])
        case Refusal():
            status = 403 if isinstance(error, Forbidden) else 409
            return _problem(status, error.code, error.detail(language), rule=error.rule)
        case Invalid():
            mistake = Mistake(error.place, error.reasons[language])
            return _problem(400, error.code, error.detail(language), mistakes=(mistake,))
        case RequestError():
            return _problem(error.status, error.code, error.detail(language), retry_after=error.retry_after)
        case errors.ServiceError():
            status = next(status for kind, status in _STATUSES if isinstance(error, kind))
            retry_after = error.retry_after if isinstance(error, errors.Unavailable) else None
            return _problem(status, error.code, error.detail(language), retry_after=retry_after)
        case FileError():
            code = "invalid_pack" if isinstance(error, PackError) else "invalid_band"
            mistakes = tuple(
                Mistake(str(m.place) or "body", said(m.message, language), m.line) for m in error.mistakes
            )
            return _problem(400, code, error.detail(language), mistakes=mistakes)
        case LogError():
            status, code = (413, "too_large") if error.too_large else (400, "invalid_log")
            mistake = Mistake(f"line {error.line}", error.reason(language), error.line)
            return _problem(status, code, error.detail(language), mistakes=(mistake,))
    log.error("request failed", exc_info=error, extra={"request_id": request_id})
    return problem_of(Broken(request_id), language, request_id)


def _problem(
    status: int,
    code: str,
    detail: str,
    *,
    rule: str | None = None,
    mistakes: tuple[Mistake, ...] = (),
    retry_after: int | None = None,
) -> Problem:
    return Problem(
        type="about:blank",
        # Python's own phrase for 413 changes with its version.
        title="Content Too Large" if status == 413 else HTTPStatus(status).phrase,
        status=status,
        code=code,
        detail=detail,
        rule=rule,
        errors=mistakes,
        retry_after=retry_after,
    )

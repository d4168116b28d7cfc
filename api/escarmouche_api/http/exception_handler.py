"""The one exception handler."""

from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import ClientException, MethodNotAllowedException, NotFoundException

from escarmouche_api.http.request import ApiRequest
from escarmouche_api.validation.problems import MEDIA_TYPE, problem_of
from escarmouche_api.validation.request_errors import BadHttp, NoSuchRoute, WrongMethod


def answer_with_problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    assert isinstance(request, ApiRequest)
    state, language = request.scope["state"], request.language
    headers = {"Content-Language": language, "Vary": "Accept-Language"}
    if isinstance(error, MethodNotAllowedException):
        headers["Allow"] = ", ".join(sorted({*(error.headers or {})["allow"].split(", ")} - {"OPTIONS"}))
        error = WrongMethod(headers["Allow"])
    elif isinstance(error, NotFoundException):
        error = NoSuchRoute()
    elif isinstance(error, ClientException):
        error = BadHttp()
    problem = problem_of(error, language, state["request_id"])
    state["code"] = problem.code
    if problem.retry_after:
        headers["Retry-After"] = str(problem.retry_after)
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if problem.status == 426:
        headers["Upgrade"] = "websocket"
    content = msgspec.json.encode(problem)
    return Response(content, status_code=problem.status, media_type=MEDIA_TYPE, headers=headers)

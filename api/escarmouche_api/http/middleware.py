"""The outermost layer: request ids, CORS, safe headers, one log line and the metrics of every request."""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from escarmouche_api.limits.origins import preflight_headers
from escarmouche_api.telemetry import metrics
from escarmouche_api.telemetry.logs import REQUEST_ID, request_id
from escarmouche_api.worker import STATE_KEY, Worker
from escarmouche_service.auth.tokens import alias
from escarmouche_service.jobs.callers import CALLER, Requester

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

_METHODS = {"GET", "HEAD", "POST", "DELETE", "OPTIONS"}
# The server drops the body of a HEAD by itself. Litestar's answer to a plain OPTIONS leaves methods out,
# whereas its 405 lists them all.
_ROUTED_AS = {"HEAD": "GET", "OPTIONS": "UNSUPPORTED"}
_PROBES = {"/health/live", "/health/ready", "/metrics"}
_ALWAYS = ((b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"no-referrer"))

log = logging.getLogger("escarmouche.http")


class EdgeMiddleware:
    def __init__(self, app: Callable[..., Awaitable[None]], worker: Worker) -> None:
        self._app = app
        self._worker = worker

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Send) -> None:
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
            return
        scope["state"][STATE_KEY] = self._worker
        await self._app(scope, receive, send)

    async def _serve(self, scope: dict[str, Any], receive: Any, send: Send) -> None:
        began, method, status = time.perf_counter(), scope["method"], 500
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        forwarded = ",".join(v.decode("latin-1") for k, v in scope["headers"] if k == b"x-forwarded-for")
        client = self._worker.addresses.client(scope["client"][0] if scope.get("client") else "", forwarded)
        identifier = request_id(headers.get("x-request-id", ""))
        REQUEST_ID.set(identifier)
        CALLER.set(Requester(client, left=scope["state"].get("hung_up")))
        added = [*_ALWAYS, (b"x-request-id", identifier.encode())]
        added += self._worker.origins.headers(headers.get("origin", ""))

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, own = message["status"], message["headers"]
                cached = any(name == b"cache-control" for name, _ in own)
                message["headers"] = [*own, *added, *(() if cached else [(b"cache-control", b"no-store")])]
            await send(message)

        scope = {**scope, "method": _ROUTED_AS.get(method, method)}
        scope["state"].update(headers=headers, client=client, request_id=identifier)
        try:
            if method == "OPTIONS" and "access-control-request-method" in headers:
                allowed = preflight_headers(headers.get("access-control-request-headers", ""))
                await send_with_headers({"type": "http.response.start", "status": 204, "headers": allowed})
                await send({"type": "http.response.body"})
            else:
                await self._app(scope, receive, send_with_headers)
        finally:
            _record(scope, method if method in _METHODS else "OTHER", status, time.perf_counter() - began)


def _record(scope: dict[str, Any], method: str, status: int, seconds: float) -> None:
    """By the route's template: a raw path would give away an unlisted game, and make endless labels."""
    route = scope.get("path_template", "unmatched") or "/"
    metrics.REQUESTS.labels(method, route, status).inc()
    metrics.DURATIONS.labels(method, route).observe(seconds)
    level = logging.DEBUG if route in _PROBES and status == 200 else logging.INFO
    if log.isEnabledFor(level):
        state = scope["state"]
        facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        facts["client"] = state["client"]
        if route.startswith("/v1/games/"):
            facts["game"] = alias(scope["path_params"]["id"])
        if "code" in state:
            facts["code"] = state["code"]
        log.log(level, "request", extra=facts)

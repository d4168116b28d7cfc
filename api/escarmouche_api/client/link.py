"""The way to one service: requests that are safe to repeat, and sockets."""

import ipaddress
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect

from escarmouche_api.client.retries import ApiError, Backoff, Unreachable
from escarmouche_domain.values import Language

Query = Mapping[str, str | int | bool | None]

_TIMEOUT = 30
_LARGEST_FRAME = 16 << 20


def new_key() -> str:
    return secrets.token_urlsafe(24)


def problem(status: int, body: bytes | bytearray, retry_after: str | None) -> ApiError:
    """A proxy in front of the service may answer with anything at all."""
    fields: dict[str, Any] = {}
    with suppress(msgspec.DecodeError):
        fields = msgspec.json.decode(body, type=dict[str, Any])
    if retry_after and retry_after.isdecimal():
        fields["retry_after"] = int(retry_after)
    return ApiError(status, fields)


class Link:
    def __init__(self, url: str, patience: float, language: Language, operator_key: str | None) -> None:
        self.url = url.rstrip("/")
        self.patience = patience
        self._headers: dict[str, str] = {"Accept-Language": language}
        if operator_key:
            self._headers["Operator-Key"] = operator_key
        # A proxy set for the outside world cannot reach this machine's loopback.
        self._direct = _is_loopback(httpx.URL(url).host)
        self._http = httpx.AsyncClient(headers=self._headers, timeout=_TIMEOUT, trust_env=not self._direct)

    async def close(self) -> None:
        await self._http.aclose()

    async def request(
        self,
        path: str,
        token: str | None,
        body: object = None,
        query: Query | None = None,
        *,
        method: str | None = None,
    ) -> bytes:
        """By default a GET, or with a body a POST, whose every attempt bears the same idempotency key."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        content = None
        if body is not None:
            content = body if isinstance(body, bytes) else msgspec.json.encode(body)
            headers["Content-Type"] = "application/octet-stream" if content is body else "application/json"
            if not path.endswith(("/commands", "/previews")):
                headers["Idempotency-Key"] = new_key()
        method, url = method or ("GET" if content is None else "POST"), self._address(path, query or {})
        backoff, maybe_done = Backoff(self.patience), False
        while True:
            try:
                answer = await self._http.request(method, url, headers=headers, content=content)
            except httpx.TransportError as error:
                maybe_done = True
                await backoff.endure(Unreachable(self.url, error))
                continue
            # An earlier attempt may have deleted it, and its answer been lost.
            if answer.is_success or (maybe_done and method == "DELETE" and answer.status_code == 404):
                return answer.content
            await backoff.endure(
                problem(answer.status_code, answer.content, answer.headers.get("Retry-After"))
            )

    async def socket(self, path: str, query: Query) -> ClientConnection:
        url = self._address(path, query)
        return await connect(
            str(url.copy_with(scheme="wss" if url.scheme == "https" else "ws")),
            additional_headers=self._headers,
            compression=None,
            max_size=_LARGEST_FRAME,
            close_timeout=1,
            proxy=None if self._direct else True,
        )

    def _address(self, path: str, query: Query) -> httpx.URL:
        given = {name: value for name, value in query.items() if value is not None}
        return httpx.URL(self.url + path, params=given)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")

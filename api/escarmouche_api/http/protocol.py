"""uvicorn's HTTP protocol, with a bound on headers, our own kind of 400, and no offer of HTTP/2 heeded.

It also tells each request when its caller hangs up, so that work for it can be dropped.
"""

import asyncio
import re

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from escarmouche_api.validation.problems import MEDIA_TYPE, problem_of
from escarmouche_api.validation.request_errors import BadHttp, HeadTooLarge, RequestError
from escarmouche_api.validation.sizes import MAX_HEAD_BYTES

# Java's client and `curl --http2` send this, and the parser would then drop the request's body.
_OFFER = re.compile(rb"\r\nupgrade:[ \t]*h2c[ \t]*(?=\r\n)", re.IGNORECASE)


class Http(HttpToolsProtocol):
    _head_bytes: int | None = 0
    """How much of a request's line and headers has come; None once its body has begun."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._hung_up: asyncio.Future[None] = self.loop.create_future()
        super().connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._hung_up.set_result(None)
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope["state"]["hung_up"] = self._hung_up

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            head, blank, rest = data.partition(b"\r\n\r\n")
            self._head_bytes += len(head)
            if self._head_bytes > MAX_HEAD_BYTES:
                self._refuse(HeadTooLarge(MAX_HEAD_BYTES))
                return
            if b"h2c" in head:
                data = _OFFER.sub(b"", head + blank) + rest
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(BadHttp())

    def _refuse(self, error: RequestError) -> None:
        problem = problem_of(error, "en", "")
        body = msgspec.json.encode(problem)
        head = f"HTTP/1.1 {problem.status} {problem.title}\r\ncontent-type: {MEDIA_TYPE}\r\n"
        self.transport.write(
            f"{head}content-length: {len(body)}\r\nconnection: close\r\n\r\n".encode() + body
        )
        self.transport.close()

"""Reading request bodies, so that clients cannot make a worker hold too much for too long."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from escarmouche_api.validation.request_errors import BadHttp, BodyLate, TooLarge
from escarmouche_api.validation.sizes import MAX_ARRIVING_BYTES, MAX_BODY_SECONDS, MAX_COMMAND_BYTES
from escarmouche_service.errors import Busy


class Intake:
    def __init__(self, room: int = MAX_ARRIVING_BYTES, seconds: float = MAX_BODY_SECONDS) -> None:
        self._room = room
        self._seconds = seconds

    async def read(self, receive: Callable[[], Awaitable[Mapping[str, Any]]], limit: int) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(self._seconds):
                while True:
                    message = await receive()
                    if message["type"] != "http.request":
                        raise BadHttp
                    body += message["body"]
                    self._room -= len(message["body"])
                    if len(body) > limit:
                        raise TooLarge(limit)
                    # Play goes on whatever is being uploaded.
                    if self._room < 0 and len(body) > MAX_COMMAND_BYTES:
                        raise Busy
                    if not message["more_body"]:
                        return bytes(body)
        except TimeoutError:
            raise BodyLate(self._seconds) from None
        finally:
            self._room += len(body)

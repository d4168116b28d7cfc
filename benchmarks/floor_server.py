"""The floor's server: parse a command, append five entries, tell the watchers, answer."""

import asyncio
import sys
from collections import defaultdict
from typing import Any

import msgspec
import uvicorn
import uvloop
from websockets.http11 import Request

from benchmarks.processes import HOST
from escarmouche_api.socket.wire import Wire
from escarmouche_service.store.redis_link import LuaScript, RedisLink

_APPEND = LuaScript("for i = 1, #ARGV do redis.call('XADD', KEYS[1], '*', 'e', ARGV[i]) end")
_EVENTS = [b"e" * 140] * 5
_UPDATE = {"type": "update", "padding": "u" * 1100}

_watchers: defaultdict[str, set["Session"]] = defaultdict(set)


class Session(Wire):
    redis: RedisLink

    def __init__(self, config: object, server_state: Any, app_state: object) -> None:
        super().__init__(server_state)
        self._game = ""

    def requested(self, request: Request) -> None:
        self._game = request.path
        self.accept(request, "floor")
        _watchers[self._game].add(self)
        self.send((b'{"type":"snapshot"}',))

    def received(self, message: bytes) -> None:
        task = asyncio.create_task(self._play(message))
        self.server_state.tasks.add(task)
        task.add_done_callback(self.server_state.tasks.discard)

    def ended(self) -> None:
        _watchers[self._game].discard(self)

    async def _play(self, message: bytes) -> None:
        frame = msgspec.json.decode(message)
        await self.redis.run(_APPEND, (self._game,), *_EVENTS)
        update = (msgspec.json.encode(_UPDATE),)
        for watcher in list(_watchers[self._game]):
            watcher.send(update)
        self.send((msgspec.json.encode({"type": "result", "request_id": frame["request_id"]}),))


async def _no_routes(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "http.response.start", "status": 404})
    await send({"type": "http.response.body"})


async def _serve(redis_url: str, port: int) -> None:
    Session.redis = await RedisLink.open(redis_url)
    config = uvicorn.Config(_no_routes, HOST, port, ws=Session, lifespan="off", log_level="warning")
    await uvicorn.Server(config).serve()


if __name__ == "__main__":
    uvloop.run(_serve(sys.argv[1], int(sys.argv[2])))

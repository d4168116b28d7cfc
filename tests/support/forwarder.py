"""An address that follows the primary, as hosts give: connections stay with the server that took them."""

import asyncio
from contextlib import suppress


class Forwarder:
    """Set `port` to send new connections to another of the test's servers."""

    def __init__(self, port):
        self.port = port
        self._writers, self._tasks = set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _serve(self, requests, client):
        self._tasks.add(asyncio.current_task())
        self._writers.add(client)
        answers, server = await asyncio.open_connection("127.0.0.1", self.port)
        self._writers.add(server)

        async def carry(reader, writer):
            with suppress(OSError):
                while data := await reader.read(1 << 16):
                    writer.write(data)
            writer.close()

        await asyncio.gather(carry(requests, server), carry(answers, client))

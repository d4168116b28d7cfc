"""A relay in front of a test's own service, which misbehaves as networks do."""

import asyncio
from contextlib import suppress


class Relay:
    """Set `lose_answer_to` to bytes of the next request whose answer is to be lost, or queue `refusals`."""

    def __init__(self, port):
        self._port = port
        self._writers = set()
        self._tasks = set()
        self.lose_answer_to = None
        self.refusals = []
        self.connections = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()

    async def _serve(self, requests, client):
        self._tasks.add(asyncio.current_task())
        self.connections += 1
        if self.refusals:
            await requests.readuntil(b"\r\n\r\n")
            client.write(f"HTTP/1.1 {self.refusals.pop(0)}\r\nConnection: close\r\n\r\n<html>".encode())
            return client.close()
        answers, service = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers |= {client, service}
        doomed = False

        async def carry(reader, writer):
            nonlocal doomed
            with suppress(OSError):
                while (data := await reader.read(1 << 16)) and not (doomed and writer is client):
                    if writer is service and self.lose_answer_to is not None and self.lose_answer_to in data:
                        doomed, self.lose_answer_to = True, None
                    writer.write(data)
            client.close()
            service.close()

        await asyncio.gather(carry(requests, service), carry(answers, client))
        return None

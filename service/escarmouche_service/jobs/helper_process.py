"""One helper process, as the service sees it. A thread would not do: it would hold the interpreter's lock."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from escarmouche_service.jobs.transfer import HEADER_BYTES, framed, length_of

SECONDS_TO_STOP = 1.0
"""Work that charges the meter stops within milliseconds of being dropped. Any other is killed after this."""

# Ctrl-C and SIGTERM may reach the whole process group, and the service needs its helpers while it drains.
# They are ignored before anything is imported, even `site`, or an early Ctrl-C would print a traceback.
# uvloop passes on the worker's listening socket, which would then take connections that nobody answers.
_PROGRAM = """
import _signal
_signal.signal(_signal.SIGINT, _signal.SIG_IGN)
_signal.signal(_signal.SIGTERM, _signal.SIG_IGN)
import gc, os, site, sys
site.main()
os.closerange(3, 4096)
if hasattr(os, "nice"):
    os.nice(int(sys.argv[1]))
sys.path[:] = sys.argv[3:]
gc.set_threshold(20_000, 20, 100)
__import__(sys.argv[2])
from escarmouche_service.jobs.helper_main import main
gc.freeze()
main()
"""


class HelperDied(Exception):
    """Its process has ended, or was killed."""


class HelperProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self._jobs, self._answers = process, process.stdin, process.stdout
        self._killing: asyncio.TimerHandle | None = None

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    async def perform(self, job: bytes) -> bytes:
        self._send(job)
        try:
            return await self.answer()
        finally:
            if self._killing:
                self._killing.cancel()

    def drop(self) -> None:
        """Have `perform` end soon."""
        self._send(b"")
        self._killing = asyncio.get_running_loop().call_later(SECONDS_TO_STOP, self.kill)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()

    async def close(self) -> None:
        self.kill()
        self._jobs.close()
        with suppress(OSError):
            await self._answers.read()  # A process has not ended while its output is unread.
        await self._process.wait()

    async def answer(self) -> bytes:
        try:
            return await self._answers.readexactly(length_of(await self._answers.readexactly(HEADER_BYTES)))
        except (asyncio.IncompleteReadError, OSError):
            raise HelperDied from None

    def _send(self, message: bytes) -> None:
        if not self._jobs.is_closing():
            self._jobs.writelines(framed(message))


@asynccontextmanager
async def helper_process(niceness: int, module: str) -> AsyncIterator[HelperProcess]:
    """On entry it has imported `module`, so that no job waits for that. On exit it is gone."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-PS", "-c", _PROGRAM, str(niceness), module, *sys.path, stdin=pipe, stdout=pipe
    )
    helper = HelperProcess(process)
    try:
        await helper.answer()
        yield helper
    finally:
        await helper.close()

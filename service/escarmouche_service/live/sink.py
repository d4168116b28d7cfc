"""What the feed needs of a socket."""

from typing import Protocol

from escarmouche_service.errors import ServiceError


class Sink(Protocol):
    def send(self, frames: tuple[bytes, ...]) -> int:
        """Never waits or raises. Returns the number of bytes that the reader has yet to take."""

    async def drain(self) -> None:
        """Returns once few bytes are waiting, or the socket is closed."""

    def close(self, error: ServiceError) -> None:
        """The feed has ended for this reader, and this is why."""

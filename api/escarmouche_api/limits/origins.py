"""CORS. Tokens are never sent by the browser itself, so any origin is safe to allow, and is by default.

Litestar's own middleware overwrites `Vary`, which views need to keep one seat's from another.
"""

from collections.abc import Iterable

Headers = list[tuple[bytes, bytes]]

_EXPOSED = (
    b"access-control-expose-headers",
    b"ETag, Retry-After, Location, Content-Disposition, X-Request-Id",
)


class Origins:
    def __init__(self, allowed: Iterable[str]) -> None:
        self._allowed = {origin.lower().rstrip("/") for origin in allowed}
        self._any = "*" in self._allowed

    def allow(self, origin: str, host: str) -> bool:
        """A program sends no origin, and the service's own table has its host."""
        origin = origin.lower()
        return (
            self._any or not origin or origin in self._allowed or origin.partition("://")[2] == host.lower()
        )

    def headers(self, origin: str) -> Headers:
        if self._any:
            return [(b"access-control-allow-origin", b"*"), _EXPOSED]
        if origin.lower() in self._allowed:
            return [
                (b"access-control-allow-origin", origin.encode("latin-1")),
                _EXPOSED,
                (b"vary", b"Origin"),
            ]
        return [(b"vary", b"Origin")]


def preflight_headers(requested: str) -> Headers:
    """Whatever headers a page asks for are allowed, since its tools may add their own."""
    return [
        (b"access-control-allow-methods", b"GET, HEAD, POST, DELETE"),
        (b"access-control-allow-headers", requested.encode("latin-1")),
        (b"access-control-max-age", b"7200"),
    ]

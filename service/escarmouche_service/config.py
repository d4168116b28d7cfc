"""Everything that an operator can set."""

from msgspec import Struct


class Config(Struct, frozen=True, kw_only=True):
    """One field per flag of `escarmouche serve`, which explains each."""

    host: str = "127.0.0.1"
    port: int = 8000
    data_dir: str | None = None
    redis_url: str | None = None
    """A worker always has one: that of the embedded server, if the operator gave none."""
    workers: int = 1
    packs: tuple[str, ...] = ()
    rate_limit: bool = True
    requests_per_minute: int = 12_000
    creations_per_minute: int = 600
    sockets_per_client: int = 500
    megabytes_per_day: int = 100
    operator_key: str | None = None
    cors_origins: tuple[str, ...] = ("*",)
    trusted_proxies: tuple[str, ...] = ()
    log_level: str = "info"
    max_events: int = 100_000
    cache_events: int = 2_000_000
    drain_seconds: int = 10
    archive_after: float | None = 600
    """In idle seconds, as the next two are. None for never."""
    expire_lobbies_after: float | None = None
    expire_sandboxes_after: float | None = None

    def __repr__(self) -> str:
        # The Redis URL and the operator's key must not reach a log by way of a traceback.
        return f"Config(host={self.host!r}, port={self.port}, ...)"

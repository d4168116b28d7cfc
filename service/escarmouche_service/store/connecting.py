"""From an operator's URL to a client of one Redis or of a cluster."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from escarmouche_service.errors import CannotStart

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)

_TIMEOUT = 3.0

# redis-py lets a URL override its caller. These change the replies, or which node gives them.
_NOT_FOR_URLS = frozenset(
    {
        "decode_responses",
        "encoding",
        "encoding_errors",
        "legacy_responses",
        "load_balancing_strategy",
        "protocol",
        "read_from_replicas",
        "retry",
    }
)


async def connect(url: str) -> Redis | RedisCluster:
    address = address_of(url)
    try:
        return await _connect(url)
    except ValueError:
        raise CannotStart(
            "Cannot read the Redis URL: write redis://HOST:PORT, rediss://HOST:PORT or unix:///PATH."
        ) from None
    except exceptions.AuthenticationError:
        raise CannotStart(f"Redis at {address} refused the user name or password.") from None
    except exceptions.NoPermissionError as error:
        raise CannotStart(f"The user of Redis at {address} lacks a right: {error}.") from None
    except TypeError as error:
        option = str(error).rpartition(" ")[2]
        raise CannotStart(f"The Redis URL has an option that cannot be used here: {option}.") from None
    except FAILURES as error:
        raise CannotStart(f"Cannot reach Redis at {address}: {error}") from None


def ignored_options(url: str) -> list[str]:
    return sorted(_NOT_FOR_URLS & dict(parse_qsl(urlsplit(url).query)).keys())


def address_of(url: str) -> str:
    """The URL without its credentials."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "?"
    return parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]


async def _connect(url: str) -> Redis | RedisCluster:
    base, _, query = url.partition("?")
    kept = [pair for pair in query.split("&") if unquote_plus(pair.partition("=")[0]) not in _NOT_FOR_URLS]
    url = f"{base}?{'&'.join(kept)}"
    options: dict[str, Any] = {
        "protocol": 2,
        "socket_timeout": _TIMEOUT,
        "socket_connect_timeout": _TIMEOUT,
        "retry": Retry(NoBackoff(), 1, supported_errors=(exceptions.ConnectionError,)),
    }
    client = Redis.from_pool(BlockingConnectionPool.from_url(url, timeout=_TIMEOUT, **options))
    try:
        info = await _info_once_loaded(client)
        _check(info, url)
    except BaseException:
        await client.aclose()
        raise
    if not info.get("cluster_enabled"):
        return client
    await client.aclose()
    cluster = RedisCluster.from_url(url, require_full_coverage=False, max_connections=1000, **options)
    return await cluster.initialize()


async def _info_once_loaded(client: Redis) -> dict[str, Any]:
    while (info := await client.info()).get("loading"):
        await asyncio.sleep(0.1)
    return dict(info)


def _check(info: dict[str, Any], url: str) -> None:
    version = str(info.get("redis_version", "7"))
    if int(version.partition(".")[0]) < 7:
        raise CannotStart(
            f"Redis at {address_of(url)} is version {version}; 7 or later is needed, or Valkey."
        )

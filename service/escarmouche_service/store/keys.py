"""The key layout. A game and its bucket's indexes share a hash tag, so one script can write them all."""

from functools import lru_cache
from typing import Literal, get_args
from zlib import crc32

IdleKind = Literal["finished", "lobby", "sandbox"]

BUCKETS = 64
PACKS = "esc:pack:*"
GROUPS = "esc:{*}:group:*"
STREAMS = "esc:{*}:game:*"
IDLE_SETS_FILLED = "esc:idle-sets-filled"


def bucket_of(game: str) -> int:
    return crc32(game.encode()) % BUCKETS


def stream(game: str) -> str:
    """Also the name of the game's pub/sub channel."""
    return f"esc:{{{bucket_of(game)}}}:game:{game}"


def game_of(stream: bytes) -> str:
    return stream.rpartition(b":")[2].decode()


def staging(game: str, attempt: str) -> str:
    return f"esc:{{{bucket_of(game)}}}:staging:{attempt}"


def uptime(bucket: int) -> str:
    return f"esc:{{{bucket}}}:uptime"


def due(bucket: int) -> str:
    return f"esc:{{{bucket}}}:due"


def listed(bucket: int) -> str:
    return f"esc:{{{bucket}}}:listed"


def summaries(bucket: int) -> str:
    return f"esc:{{{bucket}}}:summaries"


def idle(bucket: int, kind: IdleKind) -> str:
    return f"esc:{{{bucket}}}:idle:{kind}"


def derived(game: str) -> str:
    return f"esc:{{{bucket_of(game)}}}:derived:{game}"


def lease(game: str, job: str) -> str:
    return f"esc:{{{bucket_of(game)}}}:lease:{game}:{job}"


def group(id: str) -> str:
    """A group's games are all in its own bucket, so a command and its notice are one write."""
    return f"esc:{{{bucket_of(id)}}}:group:{id}"


def notices(group: str) -> str:
    """Also the name of the group's pub/sub channel."""
    return f"esc:{{{bucket_of(group)}}}:notices:{group}"


def group_games(group: str) -> str:
    return f"esc:{{{bucket_of(group)}}}:group-games:{group}"


def group_rows(bucket: int) -> str:
    return f"esc:{{{bucket}}}:group-rows"


def shared_pack(bucket: int, digest: str) -> str:
    return f"esc:{{{bucket}}}:pack:{digest}"


def pack(id: str) -> str:
    return f"esc:pack:{id}"


def of_pack(id: str) -> tuple[str, str]:
    """The pack, and the format that it was written in. The braces put both in one cluster slot."""
    return pack(id), f"esc:format:{{{pack(id)}}}"


@lru_cache(maxsize=4096)
def of_game(game: str) -> tuple[str, str, str, str, str]:
    """All that a command may write, in the order that the scripts expect."""
    tag = f"esc:{{{bucket_of(game)}}}:"
    return f"{tag}game:{game}", f"{tag}keys:{game}", f"{tag}due", f"{tag}listed", f"{tag}summaries"


def all_of(game: str) -> tuple[str, ...]:
    """`of_game`, then the three idle sets and what was derived from the game."""
    return *of_game(game), *(idle(bucket_of(game), kind) for kind in get_args(IdleKind)), derived(game)

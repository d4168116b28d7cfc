"""The key layout. A game and its bucket's indexes share a hash tag, so one script can write them all."""

from typing import Literal, get_args
from zlib import crc32

IdleKind = Literal["finished", "lobby", "sandbox"]

BUCKETS = 64
PACKS = "esc:pack:*"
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


def shared_pack(bucket: int, digest: str) -> str:
    return f"esc:{{{bucket}}}:pack:{digest}"


def pack(id: str) -> str:
    return f"esc:pack:{id}"


def of_pack(id: str) -> tuple[str, str]:
    """The pack, and the format that it was written in. The braces put both in one cluster slot."""
    return pack(id), f"esc:format:{{{pack(id)}}}"


def of_game(game: str) -> tuple[str, str, str, str, str]:
    """All that a command may write, in the order that the scripts expect."""
    tag = f"esc:{{{bucket_of(game)}}}:"
    return f"{tag}game:{game}", f"{tag}keys:{game}", f"{tag}due", f"{tag}listed", f"{tag}summaries"


def all_of(game: str) -> tuple[str, ...]:
    """`of_game`, then the three idle sets and what was derived from the game."""
    return *of_game(game), *(idle(bucket_of(game), kind) for kind in get_args(IdleKind)), derived(game)

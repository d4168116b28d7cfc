"""The key layout. A game and its bucket's indexes share a hash tag, so one script can write them all."""

from zlib import crc32

BUCKETS = 64
PACKS = "esc:pack:*"
STREAMS = "esc:{*}:game:*"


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


def pack(id: str) -> str:
    return f"esc:pack:{id}"


def of_pack(id: str) -> tuple[str, str]:
    """The pack, and the format that it was written in. The braces put both in one cluster slot."""
    return pack(id), f"esc:format:{{{pack(id)}}}"


def of_game(game: str) -> tuple[str, str, str, str, str]:
    """All that a command may write, in the order that the scripts expect."""
    tag = f"esc:{{{bucket_of(game)}}}:"
    return f"{tag}game:{game}", f"{tag}keys:{game}", f"{tag}due", f"{tag}listed", f"{tag}summaries"

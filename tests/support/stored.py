"""Games as they lie in Redis."""

import secrets
from datetime import UTC, datetime, timedelta
from functools import cache

from msgspec.structs import replace

from escarmouche_service.store import keys
from escarmouche_service.store.entries import Receipt, entries_of
from escarmouche_service.store.streams import Streams
from tests.support.recorded import whole_game


async def entries_in(link, id):
    return [entry async for page in Streams(link).pages(id) for entry in page]


def is_archived(store, id):
    return any(b"a" in fields for _, fields in store.xrevrange(keys.stream(id), count=1))


def bytes_of(store, id):
    """Over every key that names the game."""
    return sum(store.memory_usage(key, samples=0) for key in store.scan_iter(f"*{id}*"))


@cache
def finished_entries(seed=0):
    """A whole game of last year, with the random ids, times and idempotency keys that a real one has."""
    time, entries = datetime.now(UTC) - timedelta(days=365), []
    for commit in whole_game(seed).commits:
        time += timedelta(microseconds=secrets.randbelow(30_000_000))
        receipt = Receipt(secrets.token_hex(16), secrets.token_hex(8))
        entries += entries_of(replace(commit, id=secrets.token_hex(8), time=time), receipt)
    return entries


def write_as_released(store, id, entries):
    """With the pack in the first event, and in no idle set."""
    with store.pipeline(transaction=False) as pipeline:
        for entry, fields in entries:
            pipeline.xadd(keys.stream(id), fields, entry)
        pipeline.execute()

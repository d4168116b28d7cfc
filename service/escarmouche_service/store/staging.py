"""A whole stream is written beside the game's, in pages so that Redis is never held up, and then renamed."""

import secrets
from collections.abc import Sequence
from itertools import chain

from escarmouche_service.store import keys, scripts
from escarmouche_service.store.entries import PAGE, StreamEntry
from escarmouche_service.store.redis_link import RedisLink


async def stage(link: RedisLink, game: str, entries: Sequence[StreamEntry] = ()) -> tuple[str, ...]:
    """Returns the keys for the script that renames it."""
    staging = keys.staging(game, secrets.token_hex(8))
    for start in range(0, len(entries), PAGE):
        arguments = chain.from_iterable(
            (id, 2 * len(fields), *chain.from_iterable(fields.items()))
            for id, fields in entries[start : start + PAGE]
        )
        await link.run(scripts.STAGE, (staging,), *arguments)
    return *keys.all_of(game), staging

"""Game ids and tokens. Only their hashes are stored, so a retry gets the same ones by deriving them again."""

import hmac
import re
import secrets
from base64 import b32encode
from itertools import count
from random import Random

from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.engine.signing import Hmac, sha256
from escarmouche_service.store.entries import Receipt
from escarmouche_service.store.keys import bucket_of

GAME_ID = re.compile(r"[a-z2-7]{24}")

_COMMIT_IDS = Random()
_LONG_MESSAGE = 1024
"""From here on, as for an imported log, OpenSSL signs faster."""


def hashed(token: str) -> str:
    digest: str = sha256(token.encode("utf-8", "replace")).hexdigest()
    return digest


def alias(game: str) -> str:
    """How a log names a game. Its id would let the log's reader watch it."""
    return hashed(game)[:12]


def group_id(key: str) -> str:
    """From the hash of the group's token, which is all that its games store."""
    return b32encode(sha256(f"group:{key}".encode()).digest()[:15]).decode().lower()


def new_secret() -> str:
    return secrets.token_hex(32)


def new_commit_id() -> str:
    """It must be unique, not secret, so it spares the system call."""
    return _COMMIT_IDS.getrandbits(64).to_bytes(8).hex()


class TokenDeriver:
    """Makes all that one request issues: from its idempotency key and scope, or at random without a key."""

    def __init__(self, key: str | None, *scope: object) -> None:
        self._keyed = key is not None
        self._seed = secrets.token_bytes(32) if key is None else sha256(repr((key, *scope)).encode()).digest()
        self._hmac = Hmac(self._seed)

    def game_id(self) -> str:
        return self._word("id", 15)

    def game_id_in(self, group: str) -> str:
        """One in the group's bucket, which takes 64 tries on average."""
        ids = (self._word(f"id:{attempt}", 15) for attempt in count())
        return next(id for id in ids if bucket_of(id) == bucket_of(group))

    def token(self, holder: str) -> str:
        return "esc_" + self._word(f"token:{holder}", 25)

    def receipt(self, request: object) -> Receipt | None:
        if not self._keyed:
            return None
        body = request if isinstance(request, bytes) else encode_stored(request)
        return Receipt(self._digest(b"key").hex()[:32], self._digest(b"body:" + body).hex()[:16])

    def _word(self, purpose: str, size: int) -> str:
        return b32encode(self._digest(purpose.encode())[:size]).decode().lower()

    def _digest(self, message: bytes) -> bytes:
        if len(message) < _LONG_MESSAGE:
            return self._hmac.sign(message)
        return hmac.digest(self._seed, message, "sha256")

"""SHA-256 and its HMAC, for the short messages that each command has several of."""

import hashlib
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Final

_BLOCK: Final = 64
_INNER_PAD: Final = bytes([byte ^ 0x36 for byte in range(256)])
_OUTER_PAD: Final = bytes([byte ^ 0x5C for byte in range(256)])

# Python's own code, where it was built. OpenSSL's is faster on long messages, but costs more to set up.
_OWN: Final = [name for name in ("_sha2", "_sha256") if find_spec(name)]
sha256: Final[Callable[[bytes], Any]] = import_module(_OWN[0]).sha256 if _OWN else hashlib.sha256


class Hmac:
    """HMAC-SHA-256 (RFC 2104) with its key, and what all its messages begin with, taken in once."""

    __slots__ = ("_inner", "_outer")

    def __init__(self, key: bytes, prefix: bytes = b"") -> None:
        block: bytes = key if len(key) <= _BLOCK else sha256(key).digest()
        block += bytes(_BLOCK - len(block))
        self._inner = sha256(block.translate(_INNER_PAD) + prefix)
        self._outer = sha256(block.translate(_OUTER_PAD))

    def sign(self, message: bytes) -> bytes:
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(message)
        outer.update(inner.digest())
        signature: bytes = outer.digest()
        return signature

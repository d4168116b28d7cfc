"""JSON for a terminal. It means the same, but users' text in it can neither drive nor reorder the screen."""

import json
import re
import unicodedata

import msgspec

_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]")
_UNSEEN = ("Cc", "Cf", "Zl", "Zp")


def pretty_json(value: object) -> bytes:
    return with_controls_escaped(msgspec.json.format(msgspec.json.encode(value)))


def with_controls_escaped(document: bytes) -> bytes:
    """An encoder escapes only the controls below U+0020."""

    def escaped(found: re.Match[str]) -> str:
        if unicodedata.category(found[0]) not in _UNSEEN:
            return found[0]
        return json.dumps(found[0])[1:-1]

    return _BEYOND_ASCII.sub(escaped, document.decode()).encode()

"""Comparing what people type, whatever its case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Mapping

from escarmouche_domain.packs.schema import Entry

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


def tidy(cell: str) -> str:
    """A cell as it looks on screen: one line, plain spaces, none of a spreadsheet's text guards."""
    text = " ".join(unicodedata.normalize("NFC", _mended(cell)).translate(_INVISIBLE).split())
    guarded = re.fullmatch(r"""="(.*)"|'([-+=@\d].*)""", text)
    return guarded[guarded.lastindex or 0].strip() if guarded else text


def _mended(text: str) -> str:
    """UTF-8 that was opened as Windows-1252 and saved again shows "é" as "Ã©"."""
    if not re.search("[ÃÂ][^ -~]|â€", text):
        return text
    try:
        return text.encode("cp1252").decode()
    except UnicodeError:
        return text


def plain(text: str) -> str:
    """Lower-case words with no accents, one space apart."""
    decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_LIGATURES)
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in decomposed if not unicodedata.combining(c))))


def as_id(text: str, fallback: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", plain(text)))[:44] or fallback


class Index:
    """Finds a pack's entries by id, or by name in either language."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self._ids = set(entries)
        self._by_words: dict[str, set[str]] = {}
        for id, entry in entries.items():
            for words in (id, entry.name.en, entry.name.say("fr")):
                self._by_words.setdefault(plain(words), set()).add(id)

    def matches(self, text: str) -> list[str]:
        return [text] if text in self._ids else sorted(self._by_words.get(plain(text), ()))

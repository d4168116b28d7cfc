"""From the bytes of a TOML or JSON file to plain tables and lists."""

import codecs
import json
import re
import tomllib
import unicodedata
from typing import Literal

from escarmouche_domain.documents.code_pages import decode_code_page
from escarmouche_domain.documents.mistakes import FileError, FileMistake, printable, quoted
from escarmouche_domain.documents.wording import complaint, worded

Format = Literal["toml", "json"]

_MAX_DEPTH = 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# tomllib takes quadratic time over the parts of a dotted key.
_ENDLESS_KEY = re.compile(
    r"""(?:^|[{,])[ \t]*+\[{0,2}(?:[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\.){32}""",
    re.MULTILINE,
)
_TOO_DEEP = FileMistake("", worded("tables and lists are nested more than {} deep", _MAX_DEPTH))


def text_of(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or, failing those, a Western code page. Every line ends in a plain newline."""
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or _has_utf8_letters(data):
            line = data.count(b"\n", 0, error.start) + 1
            cause = worded("the text is damaged, or only partly {}", encoding.removesuffix("-sig").upper())
            raise FileError(
                [FileMistake("", worded("{}; save the file again as UTF-8", cause), line)]
            ) from None
        # A NUL shows that it is not text at all, which is said below.
        text = data.decode("latin-1") if b"\0" in data.rstrip(b"\x1a\0") else decode_code_page(data)
    # Old DOS tools close a file with Ctrl-Z.
    text = re.sub(r"\r{1,2}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError([FileMistake("", "there is a NUL byte: this is not a text file", line)])
    return unicodedata.normalize("NFC", text)


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _has_utf8_letters(data: bytes) -> bool:
    """Read as Windows-1252, these would silently turn "é" into "Ã©"."""
    return re.search(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]", data) is not None


def parse(text: str, format: Format) -> object:
    try:
        document = _parse_json(text) if format == "json" else _parse_toml(text)
    except FileError:
        raise
    except RecursionError:
        raise FileError([_TOO_DEEP]) from None
    except ValueError:
        raise FileError([FileMistake("", "a number has far too many digits")]) from None
    if _deeper_than(_MAX_DEPTH, document):
        raise FileError([_TOO_DEEP])
    return document


def _parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise FileError(
            [
                FileMistake(
                    worded("column {}", error.colno),
                    worded("not JSON: {}", complaint(error.msg)),
                    error.lineno,
                )
            ]
        ) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise FileError([FileMistake("", worded("the key {} is given twice in one object", quoted(key)))])
        table[key] = value
    return table


def _parse_toml(text: str) -> object:
    if _ENDLESS_KEY.search(text):
        raise FileError([_TOO_DEEP])
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        message = worded("not TOML: {}", complaint(printable(cause[:200])))
        if at := re.match(r"line (\d+), column (\d+)", where):
            line = int(at[1])
            message = worded("{}{}", message, worded(_slip(text.split("\n")[line - 1])))
            raise FileError([FileMistake(worded("column {}", at[2]), message, line)]) from None
        raise FileError([FileMistake("", worded("{}, at the end of the file", message))]) from None


def _slip(line: str) -> str:
    """The usual reasons why a line typed by hand is not TOML."""
    if re.match(r"""[^"']*[\u00a0\u202f]""", line):
        return "; a no-break space stands where a plain one must"
    if re.search(r"=\s*[“”‘’«]", line):
        return '; put text between straight quotes (")'
    if re.search(r"=\s*-?\d+,\d", line):
        return "; write decimals with a point"
    if re.search(r"=\s*[\d.]+\s*cm\b", line):
        return "; write lengths without their unit"
    if re.search(r"=\s*(?!true|false)[A-Za-z]", line):
        return "; put text between quotes"
    return ""


def _deeper_than(limit: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return limit == 0 or any(_deeper_than(limit - 1, item) for item in items)

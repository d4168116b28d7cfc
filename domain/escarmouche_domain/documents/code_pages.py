"""Text that is not Unicode. No file says which code page it is in, so each is tried for how well it reads."""

import re
from typing import NamedTuple

from escarmouche_domain.documents.mistakes import FileError, FileMistake, quoted
from escarmouche_domain.documents.wording import worded

# What Excel writes in Western Europe and the Americas, as "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)".
_WINDOWS, _MAC, _DOS = "cp1252", "mac_roman", "cp850"

_FOREIGN = re.compile(r"[^\x00-\x7f]")
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]{0,20}")
_NEVER = "\ufffdƒˆˇ˜‰ıﬁﬂ"
_WITHIN_A_WORD = "’´·–—…×«»\xa0\xad"
_BEFORE_A_WORD = _WITHIN_A_WORD + "“‘„‹¿¡•§€£±°"
_AFTER_A_WORD = _WITHIN_A_WORD + "”“›°²™®©†€ªº"
_DOUBTFUL = re.compile(
    r"""  # Possible on Windows, but as likely to be the Mac's:
    [ŽŸž] | \BŠ | \B(?<![aeiouy])š  # é, ü, û, ä, ö
    | œ(?![uid]) | \b[–—][a-z]  # ú, ñ, ó
    | (?<=\w\w)(?<!qu)’(?![st]\b)[a-z]  # í
    | \b[ëå]\B  # Î, Â
    """,
    re.VERBOSE,
)
_JUDGED = 2000


class _Decoding(NamedTuple):
    text: str
    faults: list[int]
    """Where it has what nobody types, such as a bullet or a capital within a word."""
    oddities: int


def decode_code_page(data: bytes) -> str:
    """Raises a `FileError` rather than garble a name."""
    windows, mac, dos = (_decoded(data, name) for name in (_WINDOWS, _MAC, _DOS))
    # Only Macs end lines with a lone CR, and DOS always ends them with CRLF.
    if not mac.faults and b"\r" in data and b"\n" not in data:
        return mac.text
    if not windows.faults:
        if mac.faults or not _DOUBTFUL.search(windows.text):
            return windows.text
        raise _ambiguous(windows, mac)
    others = (mac, dos) if b"\r\n" in data else (mac,)
    sound = sorted((each for each in others if not each.faults), key=_oddities)
    if not sound:
        place = windows.faults[0]
        raise _unknown(
            windows, place, worded("{} is in an encoding that cannot be told", _word_at(windows, place))
        )
    if sound[1:] and sound[0].oddities == sound[1].oddities:
        raise _ambiguous(*sound)
    return sound[0].text


def _decoded(data: bytes, code_page: str) -> _Decoding:
    text = data.decode(code_page, "replace")
    places = [found.start() for _, found in zip(range(_JUDGED), _FOREIGN.finditer(text), strict=False)]
    faults = [place for place in places if _is_fault(text, place)]
    if "\ufffd" in text:
        faults.append(text.index("\ufffd"))
    # Names begin with a capital. DOS's "é" is the Mac's "Ç", which comes only before a, o or u.
    oddities = sum(text[at].islower() and not text[at - 1 : at].isalpha() for at in places)
    return _Decoding(text, faults, oddities + len(re.findall("Ç(?![aouAOU])", text)))


def _is_fault(text: str, at: int) -> bool:
    before, char, after = text[at - 1 : at], text[at], text[at + 1 : at + 2]
    if char in _NEVER or "\u2500" <= char <= "\u25a0":
        return True
    if char.isalpha() and char not in "ªº":
        run = text[at : at + 4]  # Four in a row are another alphabet.
        # "DÉs" is a slip that people do make.
        within = before.islower() or (before.isalpha() and after.islower() and char != "É")
        return (char.isupper() and within) or (run.isalpha() and len(_FOREIGN.findall(run)) == 4)
    if before.isalpha() and after.isalpha():
        return char not in _WITHIN_A_WORD and not (char == "‘" and after.isupper())
    if before.isalpha():
        return char not in _AFTER_A_WORD
    return after.isalpha() and char not in _BEFORE_A_WORD and not before.isdigit()


def _oddities(decoding: _Decoding) -> int:
    return decoding.oddities


def _ambiguous(one: _Decoding, other: _Decoding) -> FileError:
    place = next(at for at, (a, b) in enumerate(zip(one.text, other.text, strict=True)) if a != b)
    return _unknown(
        one, place, worded("this could be {} or {}", _word_at(one, place), _word_at(other, place))
    )


def _unknown(decoding: _Decoding, place: int, cause: str) -> FileError:
    line = len(re.findall(r"\r\n|\r|\n", decoding.text[:place])) + 1
    return FileError([FileMistake("", worded("{}; save the file again as UTF-8", cause), line)])


def _word_at(decoding: _Decoding, place: int) -> str:
    start, end = (
        _WORD.findall(part)[0] for part in (decoding.text[:place][::-1][:20], decoding.text[place:][:20])
    )
    return quoted(start[::-1] + end)

"""Strict decoding of JSON bodies, frames and query strings, with the place and cause of any mistake."""

import codecs
import re
from functools import cache
from typing import Any, TypeVar, cast
from urllib.parse import parse_qsl

import msgspec
from msgspec import Struct

from escarmouche_api.validation.request_errors import BadJson, Invalid
from escarmouche_api.validation.sizes import MAX_NESTING

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

_INTEGER = re.compile(r"-?[0-9]{1,18}")
_QUOTED_LENGTH = 60

_KINDS = {
    "int": ("an integer", "un entier"),
    "float": ("a number", "un nombre"),
    "str": ("a string", "une chaîne"),
    "bool": ("true or false", "un booléen"),
    "array": ("a list", "une liste"),
    "object": ("an object", "un objet"),
    "null": ("null", "null"),
}

# msgspec's complaints, and ours for each. The first that matches is used.
_REASONS = tuple(
    (re.compile(pattern, re.DOTALL), en, fr)
    for pattern, en, fr in (
        (r"Object contains unknown field `(.*)`", "unknown field `{0}`", "champ `{0}` inconnu"),
        (r"Object missing required field `(.*)`", "the field `{0}` is missing", "il manque le champ `{0}`"),
        (r"Invalid (?:enum )?value (.*)", "{0} is not among the choices", "{0} n'est pas un choix possible"),
        (r"Expected `\w+` of length >= (\d+)", "its length must be at least {0}", "longueur minimale : {0}"),
        (r"Expected `\w+` of length <= (\d+)", "its length must be at most {0}", "longueur maximale : {0}"),
        (r"Expected `\w+` >= (.*)", "must be at least {0}", "doit valoir au moins {0}"),
        (r"Expected `\w+` <= (.*)", "must be at most {0}", "doit valoir au plus {0}"),
        (r"Expected `str` matching regex '(.*?)(?:\(\?!\\\\n\))?'", "must match {0}", "doit suivre {0}"),
        (r"(?:Number|Integer value) out of range", "the number is out of range", "nombre hors limites"),
    )
)


def decode_json(data: bytes, shape: type[T]) -> T:
    """As JSON Schema would judge it: `3.0` is an integer, `"3"` is not. A byte order mark is ignored."""
    return cast(T, decode_with(_decoder(cast(Any, shape)), data))


def decode_with(decoder: msgspec.json.Decoder[T], data: bytes) -> T:
    """`decode_json` for a caller that keeps its decoder: that of a union is slow to look up."""
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        pass
    try:
        return cast(T, msgspec.convert(_with_integers(parse_json(data), 1), decoder.type))
    except msgspec.ValidationError as error:
        raise _explained(error, "body") from None


def parse_json(data: bytes) -> Any:
    try:
        return msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8))
    except msgspec.ValidationError as error:
        raise _explained(error, "body") from None
    except msgspec.DecodeError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        cause = cause[0].lower() + cause[1:]
        raise BadJson("body", f"not JSON: {cause}", f"ce n'est pas du JSON : {cause}") from None
    except UnicodeDecodeError:
        raise BadJson("body", "not UTF-8 text", "ce n'est pas du texte en UTF-8") from None
    except RecursionError:
        raise _too_deep() from None


def decode_query(query: str, shape: type[S]) -> S:
    if not query:
        return shape()
    values: dict[str, object] = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        if name in ("token", "access_token"):
            raise Invalid("query", "a token never goes in a URL", "un jeton ne se met jamais dans une URL")
        if name in values:
            raise Invalid("query", f"`{_cut(name)}` is given twice", f"`{_cut(name)}` figure deux fois")
        values[name] = text if name in _textual_fields(shape) else _scalar(text)
    try:
        return msgspec.convert(values, shape)
    except msgspec.ValidationError as error:
        raise _explained(error, "query") from None


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


@cache
def _textual_fields(shape: type[Struct]) -> frozenset[str]:
    """Those whose value stays text even when it looks like a number."""
    info = msgspec.inspect.type_info(shape)
    assert isinstance(info, msgspec.inspect.StructType)
    return frozenset(field.name for field in info.fields if _is_text(field.type))


def _is_text(kind: msgspec.inspect.Type) -> bool:
    if isinstance(kind, msgspec.inspect.Metadata):
        return _is_text(kind.type)
    if isinstance(kind, msgspec.inspect.UnionType):
        return any(map(_is_text, kind.types))
    return isinstance(kind, msgspec.inspect.StrType)


def _scalar(text: str) -> object:
    return int(text) if _INTEGER.fullmatch(text) else {"true": True, "false": False}.get(text, text)


def _with_integers(value: Any, depth: int) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) <= 2**53 else value
    if not isinstance(value, dict | list):
        return value
    if depth > MAX_NESTING:
        raise _too_deep()
    if isinstance(value, list):
        return [_with_integers(item, depth + 1) for item in value]
    return {key: _with_integers(item, depth + 1) for key, item in value.items()}


def _too_deep() -> Invalid:
    return Invalid("body", f"nested more than {MAX_NESTING} deep", f"plus de {MAX_NESTING} niveaux imbriqués")


def _explained(error: msgspec.ValidationError, root: str) -> Invalid:
    complaint, located, path = str(error).rpartition(" - at `$")
    if not located:
        complaint, path = path, ""
    path = _cut(path.removesuffix("`"), 200)
    place = path.removeprefix(".") if root == "body" and path.startswith(".") else root + path
    if match := re.fullmatch(r"Expected `(.*)`, got `(.*)`", complaint):
        wanted = [_KINDS.get(kind, (kind, kind)) for kind in match[1].split(" | ") if kind != "null"]
        found = _KINDS.get(match[2], (match[2], match[2]))
        en, fr = " or ".join(kind[0] for kind in wanted), " ou ".join(kind[1] for kind in wanted)
        return Invalid(place, f"expected {en}, not {found[0]}", f"il faut {fr}, et non {found[1]}")
    for pattern, en, fr in _REASONS:
        if match := pattern.fullmatch(complaint):
            facts = [_cut(fact) for fact in match.groups()]
            return Invalid(place, en.format(*facts), fr.format(*facts))
    return Invalid(place, _cut(complaint, 200), _cut(complaint, 200))


def _cut(text: str, length: int = _QUOTED_LENGTH) -> str:
    """A client's own text, made short and printable before it is quoted back."""
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in text[:length])
    return shown + "…" if len(text) > length else shown

"""Check parsed data against a type and find every mistake, where msgspec stops at the first."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from msgspec import inspect

from escarmouche_domain.documents.mistakes import MAX_MISTAKES, Finding, KeyPath, quoted
from escarmouche_domain.documents.suggestions import hint
from escarmouche_domain.documents.wording import either, worded
from escarmouche_domain.packs.schema import Text

BROKEN: Any = object()
"""Stands for a value that could not be built."""

References = Mapping[tuple[type, str], tuple[str, Collection[str]]]
"""For a field that holds ids: what they name, and the ids that exist."""

shape_of = cache(inspect.type_info)

_SHAPES: dict[type[inspect.Type], tuple[str, tuple[type, ...]]] = {
    inspect.NoneType: ("nothing", (type(None),)),
    inspect.BoolType: ("true or false", (bool,)),
    inspect.IntType: ("a whole number", (int, float)),
    inspect.FloatType: ("a number", (int, float)),
    inspect.StrType: ("text", (str,)),
    inspect.LiteralType: ("text", (str,)),
    inspect.VarTupleType: ("a list", (list,)),
    inspect.DictType: ("a table", (dict,)),
    inspect.StructType: ("a table", (dict,)),
}


class Conformer:
    """Builds values from parsed data, and keeps its `findings`."""

    def __init__(self, references: References | None = None) -> None:
        self.findings: list[Finding] = []
        self._references = references or {}

    def build(self, shape: inspect.Type, value: Any, path: KeyPath) -> Any:
        if len(self.findings) > MAX_MISTAKES:
            return BROKEN
        shapes = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
        if isinstance(value, str) and any(getattr(each, "cls", None) is Text for each in shapes):
            value = {"en": value}
        fitting = [each for each in shapes if type(value) in _SHAPES[type(each)][1]]
        if not fitting:
            wanted = dict.fromkeys(_SHAPES[type(each)][0] for each in shapes)
            wanted.pop("nothing", None)
            return self._refuse(
                path, worded("expected {}, not {}", either(map(worded, wanted)), _shown(value))
            )
        return self._build_one_of(fitting, value, path)

    def _build_one_of(self, shapes: list[inspect.Type], value: Any, path: KeyPath) -> Any:
        match shapes[0]:
            case inspect.IntType() | inspect.FloatType() as shape:
                return self._number(shape, value, path)
            case inspect.StrType() as shape:
                return self._text(shape, value, path)
            case inspect.LiteralType(values=choices) if value not in choices:
                return self._refuse(
                    path, worded("{} is unknown{}", quoted(value), hint(value, map(str, choices)))
                )
            case inspect.VarTupleType() as shape:
                return self._list(shape, value, path)
            case inspect.DictType() as shape:
                return self._entries(shape, value, path)
            case inspect.StructType(tag_field=None) as shape:
                return self._struct(shape, value, path)
            case inspect.StructType(tag_field=str(field)):
                tagged = {str(each.tag): each for each in shapes if isinstance(each, inspect.StructType)}
                return self._tagged(field, tagged, value, path)
        return value

    def _refuse(self, path: KeyPath, message: str) -> Any:
        self.findings.append((path, message))
        return BROKEN

    def _number(self, shape: inspect.IntType | inspect.FloatType, value: float, path: KeyPath) -> Any:
        low = -math.inf if shape.ge is None else shape.ge
        high = math.inf if shape.le is None else shape.le
        if not low <= value <= high:
            return self._refuse(path, worded("must be from {:g} to {:g}, not {}", low, high, _shown(value)))
        if isinstance(shape, inspect.FloatType):
            return float(value)
        return (
            int(value)
            if value % 1 == 0
            else self._refuse(path, worded("must be a whole number, not {}", value))
        )

    def _text(self, shape: inspect.StrType, value: str, path: KeyPath) -> Any:
        if shape.min_length and not value.strip():
            return self._refuse(path, "must not be empty")
        if shape.max_length and len(value) > shape.max_length:
            return self._refuse(
                path, worded("has {} characters; the most is {}", len(value), shape.max_length)
            )
        if shape.pattern and not re.search(shape.pattern, value):
            return self._refuse(path, worded("{} cannot be an id: use a-z, A-Z, 0-9, _ and -", quoted(value)))
        if any(unicodedata.category(char) in ("Cc", "Cs") and char not in "\n\t" for char in value):
            return self._refuse(path, worded("{} holds a control character", quoted(value)))
        return value

    def _sized(self, shape: inspect.VarTupleType | inspect.DictType, size: int, path: KeyPath) -> bool:
        low, high = shape.min_length or 0, shape.max_length or size
        if not low <= size <= high:
            bound = (
                worded("exactly {}", low)
                if low == high
                else worded("at least {}", low)
                if size < low
                else worded("at most {}", high)
            )
            self._refuse(path, worded("must have {}, but has {}", bound, size))
        return low <= size <= high

    def _list(self, shape: inspect.VarTupleType, value: list[Any], path: KeyPath) -> Any:
        sized = self._sized(shape, len(value), path)
        items = tuple(self.build(shape.item_type, item, (*path, n)) for n, item in enumerate(value))
        return items if sized and BROKEN not in items else BROKEN

    def _entries(self, shape: inspect.DictType, value: dict[str, Any], path: KeyPath) -> Any:
        """Keeps the sound entries, so that they can still be checked against one another."""
        sized = self._sized(shape, len(value), path)
        entries = [
            (self.build(shape.key_type, id, (*path, id)), self.build(shape.value_type, entry, (*path, id)))
            for id, entry in value.items()
        ]
        return dict(pair for pair in entries if BROKEN not in pair) if sized else BROKEN

    def _tagged(
        self, field: str, shapes: dict[str, inspect.StructType], value: dict[str, Any], path: KeyPath
    ) -> Any:
        tag = value.get(field)
        if not isinstance(tag, str):
            return self._refuse(path, worded('needs a "{}": one of {}', field, ", ".join(shapes)))
        if tag not in shapes:
            return self._refuse((*path, field), worded("{} is unknown{}", quoted(tag), hint(tag, shapes)))
        return self._struct(shapes[tag], {key: item for key, item in value.items() if key != field}, path)

    def _struct(self, shape: inspect.StructType, value: dict[str, Any], path: KeyPath) -> Any:
        fields = {field.name: field for field in shape.fields}
        built, explained = {}, ""
        for key, item in value.items():
            if key in fields:
                built[key] = self.build(fields[key].type, item, (*path, key))
                self._look_up(shape.cls, key, item, (*path, key))
            elif len(self.findings) <= MAX_MISTAKES:
                advice = hint(key, fields)
                explained += advice
                self._refuse((*path, key), worded("no such field{}", advice))
        missing = [name for name, field in fields.items() if field.required and name not in value]
        # A misspelt field is one mistake, not also a missing field.
        if unexplained := [f'"{name}"' for name in missing if f'"{name}"' not in explained]:
            template = "{} is missing" if len(unexplained) == 1 else "{} are missing"
            self._refuse(path, worded(template, ", ".join(unexplained)))
        return BROKEN if missing or BROKEN in built.values() else shape.cls(**built)

    def _look_up(self, owner: type, field: str, value: object, path: KeyPath) -> None:
        if (owner, field) not in self._references:
            return
        noun, ids = self._references[owner, field]
        named = (
            [((*path, n), id) for n, id in enumerate(value)] if isinstance(value, list) else [(path, value)]
        )
        for place, id in named:
            if isinstance(id, str) and id not in ids and len(self.findings) <= MAX_MISTAKES:
                self._refuse(
                    place, worded("the pack has no {} {}{}", worded(noun), quoted(id), hint(id, ids))
                )


def _shown(value: object) -> str:
    match value:
        case str():
            return worded("the text {}", quoted(value))
        case bool():
            return str(value).lower()
        case int() if abs(value) > 10**12:
            return worded("so large a number")
        case int() | float():
            return str(value)
    return worded({dict: "a table", list: "a list", type(None): "null"}.get(type(value), "a date or time"))

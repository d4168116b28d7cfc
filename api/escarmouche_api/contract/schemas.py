"""JSON Schemas of the types, as they really travel.

One type can travel both ways, on different terms. In a request its defaulted fields may be left out and an
unknown one is refused. In an answer they are always there, and more may come. So it gets two schemas: the
request's is named `…Input`.
"""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec
from msgspec import UNSET, inspect

from escarmouche_api.contract.prose import about_fields, about_type
from escarmouche_domain.commands import Answer, Cast, Command, Order
from escarmouche_domain.decisions import Decision
from escarmouche_domain.engine.by_hand import Needed
from escarmouche_domain.events import Event
from escarmouche_domain.geometry.terrain import Piece
from escarmouche_domain.packs.effects import Effect
from escarmouche_messages.frames import ClientFrame, ServiceFrame, UpdateFrame

JsonObject = dict[str, Any]

PREFIX = "#/components/schemas/"

_UNIONS = {
    frozenset(get_args(union)): name
    for name, union in {
        "Command": Command,
        "Answer": Answer,
        "Order": Order,
        "Decision": Decision,
        "Event": Event,
        "Effect": Effect,
        "Piece": Piece,
        "Needed": Needed,
        "ServiceFrame": ServiceFrame,
        "ClientFrame": ClientFrame,
    }.items()
}
_RELEASED_NAMES: dict[type, str] = {UpdateFrame: "Update"}
"""A schema keeps the name that it was released under, whatever its class is called."""
_TITLES: dict[type, str] = {Cast: "CastOrder"}
"""Generators name a class after its title. A Python class named `Cast` comes to shadow `typing.cast`."""
_STEPS = {
    "type": "array",
    "items": {},
    "description": "Opaque: the referee's own notes on what is left to do.",
}


class Schemas:
    """Collects the components that the schemas which it hands out refer to."""

    def __init__(self, bodies: Iterable[type] = ()) -> None:
        self.components: dict[str, JsonObject] = {}
        self._bodies = set(bodies)
        self._owners: dict[str, object] = {}

    def answer(self, shape: Any) -> JsonObject:
        return self._schema(inspect.type_info(shape), sent=False)

    def request(self, shape: Any) -> JsonObject:
        return self._schema(inspect.type_info(shape), sent=True)

    def parameters(self, query: type) -> dict[str, JsonObject]:
        """A query string has no null: a parameter is given, or it is not."""
        info = inspect.type_info(query)
        assert isinstance(info, inspect.StructType)
        return {field.name: _never_null(self._field(field, sent=True)) for field in info.fields}

    def _schema(self, kind: inspect.Type, *, sent: bool) -> JsonObject:
        match kind:
            case inspect.Metadata():
                return self._schema(kind.type, sent=sent) | (kind.extra_json_schema or {})
            case inspect.StructType():
                return self._struct(kind, sent=sent)
            case inspect.UnionType():
                return self._union(kind, sent=sent)
            case inspect.CollectionType():
                bounds = _given(minItems=kind.min_length, maxItems=kind.max_length) if sent else {}
                return {"type": "array", "items": self._schema(kind.item_type, sent=sent), **bounds}
            case inspect.DictType():
                values = self._schema(kind.value_type, sent=sent)
                return {"type": "object", "additionalProperties": values or True}
        return _scalar(kind, bounded=sent)

    def _struct(self, kind: inspect.StructType, *, sent: bool) -> JsonObject:
        name = self._name(kind.cls, _name_of(kind.cls), sent=sent and kind.cls not in self._bodies)
        if name not in self.components:
            self.components[name] = self._object(kind, sent=sent)
        return {"$ref": PREFIX + name}

    def _object(self, kind: inspect.StructType, *, sent: bool) -> JsonObject:
        terse = kind.cls.__struct_config__.omit_defaults
        properties: JsonObject = (
            {kind.tag_field: {"type": "string", "const": kind.tag}} if kind.tag_field else {}
        )
        required = [*properties]
        for field in kind.fields:
            schema = _given(description=about_fields(kind.cls).get(field.name)) | self._field(
                field, sent=sent
            )
            # A field that an answer leaves out when it is null is never null.
            properties[field.encode_name] = _never_null(schema) if terse and field.default is None else schema
            if field.required or (not sent and not terse and _has_default(field)):
                required.append(field.encode_name)
        return _given(
            title=None if sent else _TITLES.get(kind.cls),
            description=about_type(kind.cls),
            type="object",
            properties=properties,
            required=required or None,
            additionalProperties=False if sent else None,
        )

    def _field(self, field: inspect.Field, *, sent: bool) -> JsonObject:
        if field.name == "steps":
            return _STEPS
        schema = self._schema(field.type, sent=sent)
        if sent and field.default not in (msgspec.NODEFAULT, None):
            return schema | {"default": msgspec.json.decode(msgspec.json.encode(field.default))}
        return schema

    def _union(self, kind: inspect.UnionType, *, sent: bool) -> JsonObject:
        structs = [member for member in kind.types if isinstance(member, inspect.StructType)]
        if len(structs) < 2:
            return {"anyOf": [self._schema(member, sent=sent) for member in kind.types]}
        mapping = {member.tag: self._struct(member, sent=sent)["$ref"] for member in structs}
        tagged: JsonObject = {
            "oneOf": [{"$ref": ref} for ref in mapping.values()],
            "discriminator": {"propertyName": structs[0].tag_field, "mapping": mapping},
        }
        members = frozenset(member.cls for member in structs)
        if members in _UNIONS:
            name = self._name(members, _UNIONS[members], sent=sent)
            self.components[name], tagged = tagged, {"$ref": PREFIX + name}
        others = [self._schema(member, sent=sent) for member in kind.types if member not in structs]
        return {"anyOf": [tagged, *others]} if others else tagged

    def _name(self, owner: object, plain: str, *, sent: bool) -> str:
        name = plain + ("Input" if sent else "")
        if self._owners.setdefault(name, owner) != owner:
            raise ValueError(f"{owner} and {self._owners[name]} would both be {name} in the contract.")
        return name


def _name_of(cls: type) -> str:
    return _RELEASED_NAMES.get(cls, cls.__name__)


def _scalar(kind: inspect.Type, *, bounded: bool) -> JsonObject:
    """An answer promises no bounds, so that a later release may raise them."""
    bounds: JsonObject = {}
    match kind:
        case inspect.IntType() | inspect.FloatType():
            schema: JsonObject = {"type": "integer" if isinstance(kind, inspect.IntType) else "number"}
            bounds = _given(
                minimum=kind.ge, maximum=kind.le, exclusiveMinimum=kind.gt, exclusiveMaximum=kind.lt
            )
        case inspect.StrType():
            # The lookahead only makes Python's `$` mean what it already means in JSON Schema.
            pattern = kind.pattern and kind.pattern.removesuffix(r"(?!\n)")
            schema = {"type": "string"}
            bounds = _given(minLength=kind.min_length, maxLength=kind.max_length, pattern=pattern)
        case inspect.LiteralType():
            return {
                "type": "string" if isinstance(kind.values[0], str) else "integer",
                "enum": [*kind.values],
            }
        case inspect.DateTimeType():
            return {"type": "string", "format": "date-time"}
        case inspect.BoolType():
            return {"type": "boolean"}
        case inspect.NoneType():
            return {"type": "null"}
        case inspect.AnyType():
            return {}
        case _:
            raise TypeError(f"The contract cannot describe {kind}.")
    return schema | bounds if bounded else schema


def _has_default(field: inspect.Field) -> bool:
    """`UNSET` is no default: such a field is left out."""
    return field.default not in (UNSET, msgspec.NODEFAULT) or field.default_factory is not msgspec.NODEFAULT


def _never_null(schema: JsonObject) -> JsonObject:
    members = [member for member in schema.get("anyOf", ()) if member != {"type": "null"}]
    rest = {key: value for key, value in schema.items() if key != "anyOf"}
    return members[0] | rest if len(members) == 1 else schema


def _given(**keywords: Any) -> JsonObject:
    return {name: value for name, value in keywords.items() if value is not None}

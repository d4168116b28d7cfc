"""Reading the answers of a newer service, with types that were written to be strict about requests."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

T = TypeVar("T")


@dataclass(frozen=True)
class Unknown:
    """An event, decision or command of a type that this release has not heard of.

    Its fields can be read as attributes, such as `type` and `seq`.
    """

    fields: dict[str, Any]

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["fields"][name]
        except KeyError:
            raise AttributeError(name) from None


def understand(value: object, kind: type[T]) -> T:
    """New fields are dropped, new enum values kept as they came, and new types wrapped in `Unknown`."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return cast(T, _loosely(value, _shape(cast(type, kind))))


_shape = cache(inspect.type_info)


def _loosely(value: Any, shape: inspect.Type) -> object:
    match shape:
        case _ if value is None:
            return None
        case inspect.Metadata():
            return _loosely(value, shape.type)
        case inspect.UnionType():
            return _one_of(value, shape.types)
        case inspect.StructType() if isinstance(value, dict):
            known = (field for field in shape.fields if field.encode_name in value)
            return shape.cls(
                **{field.name: _loosely(value[field.encode_name], field.type) for field in known}
            )
        case inspect.VarTupleType():
            return tuple(_loosely(item, shape.item_type) for item in value)
        case inspect.DictType():
            return {key: _loosely(item, shape.value_type) for key, item in value.items()}
        case inspect.DateTimeType():
            return msgspec.convert(value, datetime)
    return value


def _one_of(value: Any, shapes: tuple[inspect.Type, ...]) -> object:
    members = [shape.type if isinstance(shape, inspect.Metadata) else shape for shape in shapes]
    if not isinstance(value, dict):
        wanted = inspect.VarTupleType if isinstance(value, list) else inspect.DateTimeType
        return next((_loosely(value, shape) for shape in members if isinstance(shape, wanted)), value)
    for shape in members:
        if isinstance(shape, inspect.DictType):
            return _loosely(value, shape)
        if isinstance(shape, inspect.StructType) and (
            shape.tag_field is None or value.get(shape.tag_field) == shape.tag
        ):
            return _loosely(value, shape)
    return Unknown(value)

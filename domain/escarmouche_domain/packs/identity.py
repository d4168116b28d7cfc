"""A pack is named by its content."""

import hashlib
from functools import cache

import msgspec

from escarmouche_domain.packs.schema import Pack


def pack_id(pack: Pack) -> str:
    """The same for the same rules, however their file was laid out."""
    return hashlib.sha256(msgspec.json.encode(_canonical(pack), order="sorted")).hexdigest()[:32]


def _canonical(value: object) -> object:
    if isinstance(value, msgspec.Struct):
        # Defaults are left out, so that a field added to the schema renames no pack.
        given = {
            name: _canonical(getattr(value, name))
            for name, default in _defaults(type(value))
            if getattr(value, name) != default
        }
        config = value.__struct_config__
        return given if config.tag_field is None else given | {config.tag_field: config.tag}
    if isinstance(value, dict):
        return {key: _canonical(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_canonical(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


@cache
def _defaults(kind: type[msgspec.Struct]) -> tuple[tuple[str, object], ...]:
    return tuple(
        (field.name, field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory())
        for field in msgspec.structs.fields(kind)
    )

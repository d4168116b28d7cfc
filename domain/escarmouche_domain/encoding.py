"""The JSON that is stored, exported or hashed.

A field that holds its default is left out, so adding one changes no stored byte and no digest. The API's
answers are not written this way: they always have all their fields.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, Final, NamedTuple

import msgspec
from msgspec import NODEFAULT, UNSET, Struct, inspect
from msgspec.structs import force_setattr

# Format 1 wrote these even at their defaults, and its digests depend on that. They are listed under the class
# that declares them. A new field never goes here.
ALWAYS_WRITTEN = {
    "Activation": "may_advance may_act may_improvise",
    "Aimed": "on within only",
    "Area": "ground height",
    "AttackMade": "weapon",
    "BaseDecision": "id deadline",
    "BaseEvent": "seq",
    "Battle": "steps",
    "Cast": "target",
    "Charge": "path",
    "ChooseBriefing": "briefing",
    "Clock": "seconds timeouts",
    "Combatant": "modifiers slain_by",
    "Condition": "at_least at_most",
    "Course": "hazards leaps",
    "DecisionAsked": "steps",
    "DiceRolled": "figure seat",
    "Entry": "text",
    "Envelope": "decision expected_seq idempotency_key",
    "Fighter": "leader activated reaction gauge",
    "Fire": "weapon",
    "GameCreated": "imported script",
    "Happening": "effects",
    "Improvise": "effects target",
    "JoinRequest": "invite",
    "Keys": "host invite spectator seats",
    "Modify": "rounds",
    "Move": "path to",
    "NewFork": "at bots pace",
    "NewGame": "name seats visibility pack scenario territory terrain width depth undo clock refereed "
    "own_numbers pace position bots script seed",
    "NewPlayer": "name band entropy bot",
    "Objective": "holder carrier",
    "ObjectivePlaced": "seat",
    "Objectives": "fixed per_player effects",
    "Pack": "weapons",
    "PackProfile": "faction",
    "Pit": "ground",
    "PlacedFighter": "name leader health reaction gauge",
    "PlacedHostile": "health",
    "PlayerJoined": "bot band fighters entropy",
    "Profile": "defence health weapons spells base height",
    "ReadyBand": "faction",
    "Recruit": "name leader",
    "Scenario": "rounds objectives opening each_round",
    "Scene": "round territory scenario fighters hostiles sentinels objectives deck card patrols "
    "event_cards active_seat activation last_actor pending result",
    "Script": "cards dice",
    "Sender": "seat",
    "SentinelPlaced": "seat",
    "SetStandingOrder": "decline_reactions",
    "Side": "zone reserve briefed score resigned",
    "Solid": "climbable",
    "Spell": "range sight",
    "StartingPosition": "seats round terrain hostiles sentinels objectives zones briefings",
    "Strike": "weapon",
    "Summon": "count near",
    "Suppress": "weapon",
    "Text": "fr",
    "Undo": "to_seq",
    "VoteDecision": "to_seq improvisation",
    "Waypoint": "via",
    "Weapon": "range burst name",
    "_Piece": "polygon circle",
}

# Compiled code reaches a `Final` name without looking it up.
_encode: Final = msgspec.json.Encoder().encode
_set: Final = force_setattr
_LEFT_OUT: Final = UNSET


class _StoredField(NamedTuple):
    name: str
    left_out_at: Any


def encode_stored(value: object) -> bytes:
    return _encode(_trimmed(value))


def stored_structs(shape: Any) -> set[type[Struct]]:
    """Every class that a value of this type can hold, at any depth."""
    found: set[type[Struct]] = set()
    waiting = [inspect.type_info(shape)]
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, inspect.StructType):
            if kind.cls in found:
                continue
            found.add(kind.cls)
        waiting += _parts(kind)
    return found


class _Trimming:
    """How one class is stored: which fields may be left out, and which may hold others that are."""

    __slots__ = ("deep", "optional")

    def __init__(self, kind: type[Struct]) -> None:
        fields, types = _fields(kind), [field.type for field in msgspec.structs.fields(kind)]
        self.optional = [
            (field.name, field.left_out_at) for field in fields if field.left_out_at is not NODEFAULT
        ]
        self.deep = [field.name for field, shape in zip(fields, types, strict=True) if _needs_trimming(shape)]

    def apply(self, value: Any) -> object:
        """A copy that is only fit to be encoded: msgspec leaves out a field that holds `UNSET`."""
        kept = value.__copy__()
        for name in self.deep:
            _set(kept, name, _trimmed(getattr(value, name)))
        for name, default in self.optional:
            if getattr(value, name) == default:
                _set(kept, name, _LEFT_OUT)
        return kept


_TRIMMINGS: Final[dict[type, _Trimming | None]] = {}


def _trimmed(value: Any) -> object:
    if isinstance(value, (tuple, list)):
        return [_trimmed(item) for item in value]
    if isinstance(value, dict):
        return {key: _trimmed(item) for key, item in value.items()}
    kind = type(value)
    if kind not in _TRIMMINGS:
        _TRIMMINGS[kind] = _Trimming(kind) if issubclass(kind, Struct) and _needs_trimming(kind) else None
    trimming = _TRIMMINGS[kind]
    return value if trimming is None else trimming.apply(value)


def _needs_trimming(shape: Any) -> bool:
    """False of most classes, which msgspec then encodes at its own speed."""
    return any(
        not held.__struct_config__.omit_defaults
        and any(f.left_out_at is not NODEFAULT for f in _fields(held))
        for held in stored_structs(shape)
    )


@cache
def _fields(kind: type[Struct]) -> tuple[_StoredField, ...]:
    written = {name for base in kind.__mro__ for name in ALWAYS_WRITTEN.get(base.__name__, "").split()}
    return tuple(
        _StoredField(field.name, NODEFAULT if field.name in written else default_of(field))
        for field in msgspec.structs.fields(kind)
    )


def default_of(field: msgspec.structs.FieldInfo) -> object:
    """`NODEFAULT` if the field is required."""
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


def _parts(kind: inspect.Type) -> Iterator[inspect.Type]:
    match kind:
        case inspect.StructType() | inspect.NamedTupleType():
            yield from (field.type for field in kind.fields)
        case inspect.UnionType():
            yield from kind.types
        case inspect.TupleType():
            yield from kind.item_types
        case inspect.CollectionType():
            yield kind.item_type
        case inspect.DictType():
            yield kind.value_type
        case inspect.Metadata():
            yield kind.type

"""What is stored changes only with `FORMAT`, and only in ways that keep released data readable."""

import inspect
import json
from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta, defstruct

from escarmouche_domain.encoding import ALWAYS_WRITTEN, stored_structs
from escarmouche_domain.engine.commits import FORMAT
from escarmouche_domain.lobby import NewFork
from escarmouche_messages.requests import Envelope, JoinRequest
from scripts import regenerate
from scripts.releases import RELEASED_FORMATS
from scripts.stored_schema import STORED, snapshot_path, stored_schema
from tests.support.compatibility import stored_breaks


def snapshot(format):
    return json.loads(snapshot_path(format).read_bytes())


def test_the_stored_schema_is_that_of_the_current_format():
    if FORMAT in RELEASED_FORMATS:
        # Compared both ways and not for equality, so that a class may be renamed.
        then, now = snapshot(FORMAT), stored_schema()
        same = not stored_breaks(then, now) and not stored_breaks(now, then)
        assert same, (
            f"Format {FORMAT} is released: raise FORMAT, then run `uv run python -m scripts.regenerate`"
        )
    else:
        same = snapshot_path(FORMAT).exists() and snapshot(FORMAT) == stored_schema()
        assert same, "Regenerate it: uv run python -m scripts.regenerate"


@pytest.mark.parametrize("format", RELEASED_FORMATS)
def test_all_that_a_released_format_allowed_can_still_be_read(format):
    released = snapshot(format)
    # A required field may gain a default if it is still always written, since no stored byte changes.
    harmless = {
        f"{kind}.{name}: its default changed"
        for kind, schema in released["$defs"].items()
        for name in ALWAYS_WRITTEN.get(kind, "").split()
        if name in schema.get("required", ())
    }
    assert set(stored_breaks(released, stored_schema())) - harmless == set()


@pytest.mark.parametrize(("format", "written"), [(1, False), (99, True)])
def test_only_an_unreleased_snapshot_is_regenerated(monkeypatch, format, written):
    monkeypatch.setattr(regenerate, "FORMAT", format)
    assert (snapshot_path(format) in dict(regenerate.generated())) == written


def test_the_fields_that_are_always_written_are_listed_under_their_classes():
    """If a class was renamed, or a field moved to another, follow it in `ALWAYS_WRITTEN`."""
    hashed_requests = (Envelope, JoinRequest, NewFork)
    kinds = set().union(*map(stored_structs, [*STORED.values(), *hashed_requests]))
    known = {
        (base.__name__, name)
        for kind in kinds
        for base in kind.__mro__
        for name in inspect.get_annotations(base)
    }
    assert {(kind, name) for kind, names in ALWAYS_WRITTEN.items() for name in names.split()} - known == set()


def schema_of(**changes):
    fields = {
        "id": (str,),
        "reach": (Literal["near", "far"], "near"),
        "power": (Annotated[int, Meta(le=9)], 0),
    }
    fields = [(name, *field) for name, field in (fields | changes).items() if field]
    return stored_schema({"arms": tuple[defstruct("Arm", fields, kw_only=True), ...]})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": None}, "Arm.id is gone"),
        ({"id": (int,)}, "Arm.id can no longer be string"),
        ({"id": (str, "sword")}, "Arm.id: its default changed"),
        ({"weight": (int,)}, "Arm.weight is now required"),
        ({"reach": (Literal["near"], "near")}, "Arm.reach can no longer be far"),
        ({"reach": (Literal["near", "far"], "far")}, "Arm.reach: its default changed"),
        ({"power": (Annotated[int, Meta(le=8)], 0)}, "Arm.power: its maximum is tighter"),
    ],
)
def test_a_change_that_loses_stored_data_is_caught(changes, cause):
    assert stored_breaks(schema_of(), schema_of(**changes)) == [cause]


@pytest.mark.parametrize(
    "changes",
    [
        {"traits": (dict[str, int], msgspec.field(default_factory=dict))},
        {"reach": (Literal["near", "far", "any"], "near")},
        {"power": (Annotated[int, Meta(le=10)], 0)},
        {"id": (str | None,)},
    ],
)
def test_an_addition_is_safe_but_is_seen_to_be_another_format(changes):
    assert not stored_breaks(schema_of(), schema_of(**changes))
    assert stored_breaks(schema_of(**changes), schema_of())

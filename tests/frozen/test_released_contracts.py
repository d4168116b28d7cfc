"""A program written against a release's routes, frames and Python names keeps working."""

import copy
import json
from functools import reduce
from importlib.metadata import entry_points
from operator import getitem
from pathlib import Path

import pytest

from tests.frozen.python_names import call_breaks, described, imported
from tests.support.compatibility import asyncapi_breaks, openapi_breaks

CHECKERS = {"openapi": openapi_breaks, "asyncapi": asyncapi_breaks}
GONE = object()
EVENTS = ("paths", "/v1/games/{id}/events", "get")


def schema(*path):
    return ("components", "schemas", *path)


def changed(document, path, value):
    document = copy.deepcopy(document)
    holder = reduce(getitem, path[:-1], document)
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value(holder[path[-1]]) if callable(value) else value
    return document


@pytest.mark.parametrize("name", CHECKERS)
def test_the_contract_breaks_no_released_client(release, name):
    current = json.loads((Path(__file__).parents[2] / "openapi" / f"{name}.json").read_bytes())
    assert CHECKERS[name](release.read(name), current) == []


@pytest.mark.parametrize(
    ("name", "path", "value", "cause"),
    [
        ("openapi", EVENTS, GONE, "/events is gone"),
        ("openapi", (*EVENTS, "parameters", 1), GONE, "narrate (query) is gone"),
        ("openapi", (*EVENTS, "parameters", 1, "required"), True, "narrate (query) is now required"),
        ("openapi", (*EVENTS, "parameters", 1, "schema", "enum"), ["en"], "can no longer be fr"),
        ("openapi", (*EVENTS, "parameters", 3, "schema", "default"), 5, "its default changed"),
        ("openapi", (*EVENTS, "parameters", 3, "schema", "maximum"), 5000, "its maximum is tighter"),
        ("openapi", (*EVENTS, "security"), [{"token": []}], "other credentials"),
        ("openapi", (*EVENTS, "responses", "200"), GONE, "no longer answers 200"),
        ("openapi", (*EVENTS, "responses", "200", "content"), {"text/csv": {}}, "application/json is gone"),
        ("openapi", schema("FireInput", "properties", "weapon"), GONE, "FireInput.weapon is gone"),
        ("openapi", schema("FireInput", "required"), lambda names: [*names, "aim"], "aim is now required"),
        ("openapi", schema("CommandInput", "oneOf", 0), GONE, "can no longer be choose_briefing"),
        ("openapi", schema("PointInput", "properties", "x", "type"), "integer", "x can no longer be number"),
        ("openapi", schema("View", "properties", "seq"), GONE, "View.seq is gone"),
        ("openapi", schema("View", "required"), [], "View.seq may now be missing"),
        ("openapi", schema("View", "properties", "seq", "type"), "number", "View.seq may now be number"),
        (
            "openapi",
            schema("View", "properties", "seq"),
            lambda was: {"anyOf": [was, {"type": "null"}]},
            "View.seq may now be null",
        ),
        ("asyncapi", ("operations", "ping"), GONE, "the frame ping is gone"),
        ("asyncapi", ("channels", "live", "x-close-codes", "4408"), GONE, "4408 is gone"),
        ("asyncapi", ("channels", "live", "bindings", "ws", "query", "properties", "after"), GONE, "after"),
        ("asyncapi", schema("Snapshot", "properties", "view"), GONE, "Snapshot.view is gone"),
    ],
)
def test_a_breaking_change_is_caught(release, name, path, value, cause):
    released = release.read(name)
    assert cause in "\n".join(CHECKERS[name](released, changed(released, path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ((*EVENTS, "parameters"), lambda all: [*all, {"name": "new", "in": "query", "schema": {}}]),
        ((*EVENTS, "parameters", 1, "schema", "enum"), ["en", "fr", "de"]),
        (schema("FireInput", "properties", "aim"), {"type": "boolean"}),
        (schema("View", "required"), lambda names: [*names, "weather"]),
        (schema("View", "properties", "status", "enum"), lambda values: [*values, "paused"]),
        (
            schema("Event", "oneOf"),
            lambda all: [*all, {"type": "object", "properties": {"type": {"const": "new"}}}],
        ),
    ],
)
def test_an_addition_is_no_break(release, path, value):
    released = release.read("openapi")
    assert openapi_breaks(released, changed(released, path, value)) == []


def test_a_schema_may_be_renamed_only_if_its_name_stays_as_an_alias(release):
    released = release.read("openapi")
    renamed = json.loads(json.dumps(released).replace('/Fire"', '/Shoot"').replace('"Fire":', '"Shoot":'))
    assert openapi_breaks(released, renamed) == ["the schema Fire is gone"]
    assert not openapi_breaks(
        released, changed(renamed, schema("Fire"), {"$ref": "#/components/schemas/Shoot"})
    )


def breaks_of(path, members):
    try:
        now = described(imported(path))
    except (ImportError, AttributeError):
        yield f"{path} cannot be imported"
        return
    for name, was in members.items():
        if name not in now:
            yield f"{path}.{name} is gone"
        elif was and (not now[name] or now[name]["async"] != was["async"]):
            yield f"{path}.{name} is called in another way"
        elif was:
            yield from (
                f"{path}.{name}: {cause}" for cause in call_breaks(was["parameters"], now[name]["parameters"])
            )


def test_each_released_python_name_is_imported_and_called_as_before(release):
    names = release.read("python")
    assert {"escarmouche_api.client:Client", "escarmouche_domain.profiles:Weapon"} <= names.keys()
    assert [cause for path, members in names.items() for cause in breaks_of(path, members)] == []


def test_the_command_keeps_its_entry_point():
    assert entry_points(group="console_scripts")["escarmouche"].load() is imported("escarmouche_api.cli:main")


@pytest.mark.parametrize(
    ("function", "causes"),
    [
        (lambda a, b=1, c=2, *, d=3: None, []),
        (lambda a: None, ["b is gone"]),
        (lambda a, b: None, ["b is now required"]),
        (lambda a, c=2, b=1: None, ["b has moved"]),
        (lambda a, *, b=1: None, ["b has moved"]),
        (lambda a, b=1, *, c: None, ["c is new and required"]),
    ],
)
def test_a_changed_signature_is_caught(function, causes):
    old, new = (described(each)["()"]["parameters"] for each in (lambda a, b=1: None, function))
    assert list(call_breaks(old, new)) == causes

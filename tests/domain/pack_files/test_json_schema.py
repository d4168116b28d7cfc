import json
import tomllib
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

from escarmouche_domain.pack_files.json_schema import pack_json_schema
from escarmouche_domain.packs.starter import starter_document, starter_pack
from tests.support.packs import EXAMPLE

PUBLISHED = Path(__file__).parents[3] / "openapi" / "pack.schema.json"
EDITOR = Draft202012Validator(pack_json_schema())


def test_the_published_schema_is_current():
    cure = "Regenerate it: uv run python -m scripts.regenerate"
    assert json.loads(PUBLISHED.read_text("utf-8")) == pack_json_schema(), cure


def test_an_editor_accepts_whole_packs_and_extensions():
    Draft202012Validator.check_schema(pack_json_schema())
    EDITOR.validate(starter_document())
    EDITOR.validate(json.loads(msgspec.json.encode(starter_pack())))
    EDITOR.validate(tomllib.loads(EXAMPLE + '[mishaps.2]\nname = "Hiccups"'))


@pytest.mark.parametrize("slip", [("first_aid", "first_ade"), ("level = 1", "level = 99"), ("extends", "#")])
def test_an_editor_underlines_a_mistake(slip):
    assert not EDITOR.is_valid(tomllib.loads(EXAMPLE.replace(*slip)))


def test_an_editor_can_explain_every_number():
    numbers = pack_json_schema()["$defs"]["Numbers"]["properties"]
    assert [name for name, number in numbers.items() if "description" not in number] == []

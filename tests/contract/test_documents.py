import json
from pathlib import Path

import jsonschema_rs
import pytest
import schemathesis

from escarmouche_api.contract import examples
from tests.support.api import RemoteGame, body_of


@pytest.mark.parametrize("name", ["openapi.json", "asyncapi.json"])
def test_the_committed_contract_is_the_one_served(http, name):
    committed = (Path(__file__).parents[2] / "openapi" / name).read_text("utf-8")
    drifted = http.get(f"/{name}").text != committed
    assert not drifted, "Regenerate it: uv run python -m scripts.regenerate"


def test_the_document_is_valid_openapi(contract):
    schemathesis.openapi.from_dict(contract.openapi).validate()


@pytest.mark.parametrize("name", ["openapi", "asyncapi"])
def test_every_reference_resolves(contract, name):
    document, references = getattr(contract, name), []
    json.loads(json.dumps(document), object_hook=lambda node: references.append(node.get("$ref")))
    for reference in filter(None, references):
        node = document
        for key in reference.removeprefix("#/").split("/"):
            node = node[key]
    assert any(references)


def test_unions_are_discriminated_and_steps_are_opaque(contract):
    schemas = contract.openapi["components"]["schemas"]
    for union, tag in [("Event", "type"), ("CommandInput", "type"), ("Decision", "kind")]:
        assert schemas[union]["discriminator"]["propertyName"] == tag
        for value, reference in schemas[union]["discriminator"]["mapping"].items():
            assert schemas[reference.rpartition("/")[2]]["properties"][tag]["const"] == value
    assert schemas["DecisionAsked"]["properties"]["steps"]["items"] == {}


def test_asyncapi_has_none_of_openapis_discriminators(contract):
    assert '"discriminator"' not in json.dumps(contract.asyncapi)


def test_a_problem_does_not_refer_to_the_events_which_linters_would_expand_on_every_route(contract):
    assert "schemas/Event" not in json.dumps(contract.openapi["components"]["schemas"]["Problem"])


def test_an_answer_always_has_its_fields_and_may_gain_more_but_a_request_may_not(contract):
    answer, request = (contract.openapi["components"]["schemas"][name] for name in ("Fire", "FireInput"))
    assert answer["required"] == ["type", "target", "weapon"]
    assert "additionalProperties" not in answer
    assert request["required"] == ["type", "target"]
    assert request["additionalProperties"] is False


def test_the_check_of_frames_can_fail(contract):
    for faulty in ({"seq": "43"}, {"surprise": 1}):
        with pytest.raises(jsonschema_rs.ValidationError):
            contract.check_frame(examples.FRAMES["heartbeat"] | faulty)


def test_every_example_fits_its_schema(contract):
    checked = 0
    for _, _, operation in contract.operations:
        parts = [operation.get("requestBody", {}), *operation["responses"].values()]
        for part in parts + list(contract.openapi["components"]["responses"].values()):
            for content in part.get("content", {}).values():
                values = [example["value"] for example in content.get("examples", {}).values()]
                for value in values + ([content["example"]] if "example" in content else []):
                    contract.check(value, content["schema"])
                    checked += 1
    for frame in examples.FRAMES.values():
        contract.check_frame(frame)
    assert checked > len(examples.REQUESTS) + len(examples.ANSWERS)


def test_the_examples_can_be_sent_as_they_are(http):
    requests = examples.REQUESTS
    games = {name: RemoteGame.create(http, **body) for name, body in requests["createGame"].items()}
    plain, sandbox = games["plain"], games["sandbox"]
    body_of(plain.post("/players", **requests["joinGame"]["player"] | {"invite": plain.invite}), 201)
    body_of(games["timed"].post("/players", games["timed"].host, **requests["joinGame"]["bot"]), 201)
    for name in ("activate", "move", "undo"):
        body_of(sandbox.post("/commands", sandbox.seats[0], **requests["sendCommand"][name]))
    assert body_of(sandbox.post("/previews", sandbox.seats[0], **requests["previewCommand"]["fire"]))["legal"]
    body_of(http.post("/v1/packs", json=requests["uploadPack"]["shorter"]), 201)
    assert body_of(http.post("/v1/bands/check", json=requests["checkBand"]["own_numbers"]))["problems"] == []


def test_the_guide_names_every_route_command_decision_frame_and_close_code(contract):
    guide = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    schemas, channel = contract.openapi["components"]["schemas"], contract.asyncapi["channels"]["live"]
    names = [f"{method.upper()} {path}" for path, all in contract.openapi["paths"].items() for method in all]
    names += [
        *schemas["Command"]["discriminator"]["mapping"],
        *schemas["Decision"]["discriminator"]["mapping"],
    ]
    names += channel["messages"]
    assert [name for name in names if f"`{name}`" not in guide and f"`{name} {{" not in guide] == []
    assert [code for code in channel["x-close-codes"] if code not in guide] == []

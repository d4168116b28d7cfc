import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs
import pytest

from tests.support.api import client_of

FOLDER = Path(__file__).parents[2] / "openapi"


class Contract:
    """The committed documents, made stricter: an answer with a field that they do not list fails."""

    def __init__(self):
        self.openapi = json.loads((FOLDER / "openapi.json").read_bytes())
        self.asyncapi = json.loads((FOLDER / "asyncapi.json").read_bytes())
        self.operations = [
            (method.upper(), re.compile(path.replace("{id}", "[^/]+")), operation)
            for path, methods in self.openapi["paths"].items()
            for method, operation in methods.items()
        ]
        self._validator = cache(self._compile)

    def check(self, value, schema, document="openapi"):
        self._validator(json.dumps(schema), document).validate(value)

    def check_response(self, response):
        request, _ = response.request, response.read()
        (operation,) = (
            o for m, path, o in self.operations if m == request.method and path.fullmatch(request.url.path)
        )
        promised = operation["responses"][str(response.status_code)]
        if "$ref" in promised:
            promised = self.openapi["components"]["responses"][promised["$ref"].rpartition("/")[2]]
        assert all(name in response.headers for name in promised.get("headers", ()))
        content = promised["content"][response.headers["content-type"].partition(";")[0]]
        self.check(
            response.text if content["schema"].get("type") == "string" else response.json(), content["schema"]
        )

    def check_frame(self, frame):
        self.check(frame, self.asyncapi["components"]["messages"][frame["type"]]["payload"], "asyncapi")

    def _compile(self, schema, document):
        schemas = getattr(self, document)["components"]["schemas"]
        closed = {
            name: each | {"additionalProperties": False} if "properties" in each else each
            for name, each in schemas.items()
        }
        whole = json.loads(schema) | {"components": {"schemas": closed}}
        return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)


@pytest.fixture(scope="session")
def contract():
    return Contract()


@pytest.fixture
def http(service, contract):
    """Every answer that this client gets is held to the contract."""
    with client_of(service, event_hooks={"response": [contract.check_response]}) as client:
        yield client

"""The contract as it is served and committed. Each is made once, when first asked for."""

from functools import cache

import msgspec
from litestar import Litestar

from escarmouche_api.contract.asyncapi import asyncapi_document
from escarmouche_api.contract.openapi import openapi_document
from escarmouche_api.contract.reference import Reference
from escarmouche_api.contract.schemas import JsonObject


@cache
def openapi(router: Litestar) -> bytes:
    return _printed(openapi_document(router))


@cache
def asyncapi() -> bytes:
    return _printed(asyncapi_document())


@cache
def reference(router: Litestar) -> bytes:
    return Reference(msgspec.json.decode(openapi(router)), msgspec.json.decode(asyncapi())).page().encode()


def _printed(document: JsonObject) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"

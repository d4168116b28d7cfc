"""Probes, metrics and the contract."""

import asyncio
from typing import Any

from litestar import Controller, Response, get

from escarmouche_api.contract import documents
from escarmouche_api.http.request import ApiRequest
from escarmouche_api.http.route_spec import RouteSpec
from escarmouche_api.telemetry import metrics
from escarmouche_messages.answers import Health
from escarmouche_service.errors import StoreUnavailable

_DOCUMENT = RouteSpec(answer=dict[str, Any], unlimited=True)


class OperationsController(Controller):
    """For whoever runs the service, and for tools that read its contract."""

    @get("/health/live", operation_id="checkLive", spec=RouteSpec(answer=Health, unlimited=True))
    async def live(self) -> Health:
        """Check that the process answers.

        For a liveness probe: it does not look at the store.
        """
        return Health("ok")

    @get("/health/ready", operation_id="checkReady", spec=RouteSpec(answer=Health, unlimited=True))
    async def ready(self, request: ApiRequest) -> Health:
        """Check that the store can take commands.

        For a readiness probe. While it cannot, the answer is 503.
        """
        if not await request.service.ready():
            raise StoreUnavailable
        return Health("ok")

    @get("/metrics", operation_id="getMetrics", spec=RouteSpec(download="text/plain", unlimited=True))
    async def measure(self) -> Response[bytes]:
        """Read the Prometheus metrics of all this host's workers.

        In the text format. No label names a game or a client.
        """
        return Response(await asyncio.to_thread(metrics.exposition), media_type=metrics.MEDIA_TYPE)

    @get("/openapi.json", operation_id="getOpenApi", spec=_DOCUMENT)
    async def openapi(self, request: ApiRequest) -> Response[bytes]:
        """Get this contract.

        OpenAPI 3.1, generated from the routes that serve it.
        """
        return Response(
            await asyncio.to_thread(documents.openapi, request.app), media_type="application/json"
        )

    @get("/asyncapi.json", operation_id="getAsyncApi", spec=_DOCUMENT)
    async def asyncapi(self) -> Response[bytes]:
        """Get the contract of the WebSocket feed.

        AsyncAPI 3.0, generated from the same types as this one.
        """
        return Response(await asyncio.to_thread(documents.asyncapi), media_type="application/json")

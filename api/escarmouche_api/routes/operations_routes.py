"""Probes, metrics and the contract."""

import asyncio
from typing import Any

from litestar import Controller, Response, get

from escarmouche_api.contract import documents
from escarmouche_api.http.request import Call
from escarmouche_api.http.route_spec import Terms
from escarmouche_api.messages import Health
from escarmouche_api.telemetry import metrics
from escarmouche_service.errors import StoreUnavailable

_DOCUMENT = Terms(answer=dict[str, Any], unlimited=True)


class Operations(Controller):
    """For whoever runs the service, and for tools that read its contract."""

    @get("/health/live", operation_id="checkLive", terms=Terms(answer=Health, unlimited=True))
    async def live(self) -> Health:
        """Check that the process answers."""
        return Health("ok")

    @get("/health/ready", operation_id="checkReady", terms=Terms(answer=Health, unlimited=True))
    async def ready(self, request: Call) -> Health:
        """Check that the service can reach its store."""
        if not await request.service.ready():
            raise StoreUnavailable
        return Health("ok")

    @get("/metrics", operation_id="getMetrics", terms=Terms(download="text/plain", unlimited=True))
    async def measure(self) -> Response[bytes]:
        """Read the Prometheus metrics of all this host's workers."""
        return Response(await asyncio.to_thread(metrics.exposition), media_type=metrics.MEDIA_TYPE)

    @get("/openapi.json", operation_id="getOpenApi", terms=_DOCUMENT)
    async def openapi(self, request: Call) -> Response[bytes]:
        """Get this contract."""
        return Response(
            await asyncio.to_thread(documents.openapi, request.app), media_type="application/json"
        )

    @get("/asyncapi.json", operation_id="getAsyncApi", terms=_DOCUMENT)
    async def asyncapi(self) -> Response[bytes]:
        """Get the contract of the WebSocket feed."""
        return Response(await asyncio.to_thread(documents.asyncapi), media_type="application/json")

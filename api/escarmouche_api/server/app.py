"""The one place where the routes, the service and the layers around them are put together."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from litestar import Litestar

from escarmouche_api.http.exception_handler import answer_with_problem
from escarmouche_api.http.middleware import Gate
from escarmouche_api.http.request import Call, admit
from escarmouche_api.routes.content_routes import Bands, Packs
from escarmouche_api.routes.lobby_routes import Lobby
from escarmouche_api.routes.operations_routes import Operations
from escarmouche_api.routes.page_routes import Pages
from escarmouche_api.routes.play_routes import Play
from escarmouche_api.routes.replay_routes import Replay
from escarmouche_api.worker import Worker
from escarmouche_service.config import Config


def create_app(config: Config) -> Gate:
    """The ASGI application. Run it on uvicorn with `server.UVICORN_OPTIONS`, which brings the socket."""
    worker = Worker(config)
    return Gate(create_router(lambda _: worker.at_work()), worker)


def create_router(*lifespan: Callable[[Litestar], AbstractAsyncContextManager[None]]) -> Litestar:
    return Litestar(
        route_handlers=[Lobby, Play, Replay, Packs, Bands, Operations, Pages],
        request_class=Call,
        before_request=admit,
        exception_handlers={Exception: answer_with_problem},
        lifespan=lifespan,
        # Both are ours: see `contract` and `telemetry`.
        openapi_config=None,
        logging_config=None,
    )

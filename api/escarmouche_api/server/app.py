"""The one place where the routes, the service and the layers around them are put together."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from litestar import Litestar

from escarmouche_api.http.exception_handler import answer_with_problem
from escarmouche_api.http.middleware import EdgeMiddleware
from escarmouche_api.http.request import ApiRequest, admit
from escarmouche_api.routes.analysis_routes import AnalysisController
from escarmouche_api.routes.content_routes import BandsController, PacksController
from escarmouche_api.routes.group_routes import GroupsController
from escarmouche_api.routes.layout_routes import LayoutsController
from escarmouche_api.routes.lobby_routes import LobbyController
from escarmouche_api.routes.operations_routes import OperationsController
from escarmouche_api.routes.page_routes import PagesController
from escarmouche_api.routes.picture_routes import PicturesController
from escarmouche_api.routes.play_routes import PlayController
from escarmouche_api.routes.replay_routes import ReplayController
from escarmouche_api.routes.rules_routes import RulesController
from escarmouche_api.worker import Worker
from escarmouche_service.config import Config


def create_app(config: Config) -> EdgeMiddleware:
    """The ASGI application. Run it on uvicorn with `UVICORN_OPTIONS`, which adds the socket."""
    worker = Worker(config)
    return EdgeMiddleware(create_router(lambda _: worker.at_work()), worker)


def create_router(*lifespan: Callable[[Litestar], AbstractAsyncContextManager[None]]) -> Litestar:
    return Litestar(
        route_handlers=[
            LobbyController,
            PlayController,
            ReplayController,
            AnalysisController,
            PicturesController,
            RulesController,
            GroupsController,
            PacksController,
            BandsController,
            LayoutsController,
            OperationsController,
            PagesController,
        ],
        request_class=ApiRequest,
        before_request=admit,
        exception_handlers={Exception: answer_with_problem},
        lifespan=lifespan,
        # Both are ours: see `contract` and `telemetry`.
        openapi_config=None,
        logging_config=None,
    )

"""The two flags that say where games are kept, shared by `serve` and `admin`."""

from collections.abc import Callable
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from escarmouche_service.config import Config

F = TypeVar("F", bound=Callable[..., Any])


def flag(name: str, help: str, *more: str, **options: Any) -> Callable[[F], F]:
    """An option that is also an ESCARMOUCHE_* variable."""
    variable = "ESCARMOUCHE_" + name.removeprefix("--").replace("-", "_").upper()
    if isinstance(options.get("type"), click.IntRange):
        options["metavar"] = "N"
    return click.option(
        name, *more, envvar=variable, show_envvar=True, show_default=True, help=help, **options
    )


def store_options(command: F) -> F:
    folder = flag(
        "--data-dir",
        "Where the embedded server keeps games. By default, your user data folder.",
        metavar="DIR",
    )
    url = flag(
        "--redis-url",
        "Use this Redis 7+ or Valkey, or the cluster that it is part of: "
        "redis://[USER:PASSWORD@]HOST:PORT, rediss://... for TLS, or unix:///PATH.",
        metavar="URL",
    )
    return folder(url(command))


def store_config(data_dir: str | None, redis_url: str | None, **others: Any) -> Config:
    """A flag wins over the other one's variable."""
    if data_dir and redis_url:
        source = click.get_current_context().get_parameter_source
        if source("data_dir") == source("redis_url"):
            raise click.UsageError("Give --data-dir or --redis-url, not both.")
        if source("data_dir") == ParameterSource.COMMANDLINE:
            redis_url = None
    return Config(data_dir=None if redis_url else data_dir, redis_url=redis_url or None, **others)

"""The flags that say where games are kept and for how long, shared by `serve` and `admin`."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from escarmouche_service.config import Config

F = TypeVar("F", bound=Callable[..., Any])


class Duration(click.ParamType[float | None]):
    """Seconds, or None for `never`. The unit is required, so that 7 cannot be taken for seconds or days."""

    name = "duration"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float | None:
        if not isinstance(value, str):
            return float(value)
        if value == "never":
            return None
        match = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?([smhd])", value)
        if match is None:
            self.fail(f"{value!r} is not a duration such as 90s, 10m, 12h or 30d, or `never`.", param, ctx)
        return float(match[1]) * {"s": 1, "m": 60, "h": 3600, "d": 86_400}[match[2]]


def flag(name: str, help: str, *more: str, **options: Any) -> Callable[[F], F]:
    """An option that is also an ESCARMOUCHE_* variable."""
    variable = "ESCARMOUCHE_" + name.removeprefix("--").replace("-", "_").upper()
    if isinstance(options.get("type"), click.IntRange):
        options["metavar"] = "N"
    return click.option(
        name, *more, envvar=variable, show_envvar=True, show_default=True, help=help, **options
    )


archive_option = flag(
    "--archive-after",
    "Compress a finished game once it has been idle this long, or `never`. Clients see no difference.",
    type=Duration(),
    default="10m",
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

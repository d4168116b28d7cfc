"""`escarmouche serve`."""

from ipaddress import ip_network
from typing import Any

import click

from escarmouche_api.cli.input.store_options import (
    Duration,
    archive_option,
    flag,
    store_config,
    store_options,
)
from escarmouche_service.config import Config
from escarmouche_service.errors import CannotStart

_DEFAULT = Config()
_POSITIVE = click.IntRange(min=1)


def _split(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(part for value in values for part in value.replace(",", " ").split())


def _networks(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    networks = _split(context, option, values)
    for network in networks:
        try:
            ip_network(network, strict=False)
        except ValueError:
            raise click.BadParameter(
                f"{network!r} is not an address or a network such as 10.0.0.0/8."
            ) from None
    return networks


@click.command("serve")
@flag("--host", "The address to listen on.", default=_DEFAULT.host)
@flag("--port", "The port; 0 takes any free one.", type=click.IntRange(0, 65535), default=_DEFAULT.port)
@store_options
@flag("--workers", "Worker processes; one per core is plenty.", type=click.IntRange(1, 256), default=1)
@flag(
    "--pack",
    "Offer this rule pack. Repeatable; the first becomes the default.",
    "packs",
    multiple=True,
    type=click.Path(dir_okay=False),
)
@flag("--operator-key", "Require this Operator-Key header to create games, packs and imports.", metavar="KEY")
@flag(
    "--cors-origin",
    "An origin whose pages may call the API. Repeatable.",
    "cors_origins",
    multiple=True,
    default=_DEFAULT.cors_origins,
    callback=_split,
    metavar="ORIGIN",
)
@flag(
    "--trusted-proxy",
    "The address or network of a proxy whose X-Forwarded-For names the client. Repeatable.",
    "trusted_proxies",
    multiple=True,
    callback=_networks,
    metavar="CIDR",
)
@flag("--no-rate-limit", "Turn the four limits below off, for local tests.", is_flag=True)
@flag("--requests-per-minute", "Per client.", type=_POSITIVE, default=_DEFAULT.requests_per_minute)
@flag(
    "--creations-per-minute",
    "New games, forks, imports and packs, per client.",
    type=_POSITIVE,
    default=_DEFAULT.creations_per_minute,
)
@flag("--sockets-per-client", "Open at one time.", type=_POSITIVE, default=_DEFAULT.sockets_per_client)
@flag(
    "--megabytes-per-day",
    "What a client may add to the store.",
    type=_POSITIVE,
    default=_DEFAULT.megabytes_per_day,
)
@archive_option
@flag(
    "--expire-lobbies-after",
    "Delete a game that is still in its lobby once it has been idle this long, such as 7d.",
    type=Duration(),
    default="never",
)
@flag(
    "--expire-sandboxes-after",
    "Delete an unfinished sandbox or fork once it has been idle this long, such as 30d.",
    type=Duration(),
    default="never",
)
@flag("--max-events", "Events in one game.", type=_POSITIVE, default=_DEFAULT.max_events)
@flag(
    "--cache-events",
    "How many events' worth of games each worker keeps in memory.",
    type=_POSITIVE,
    default=_DEFAULT.cache_events,
)
@flag(
    "--drain-seconds",
    "How long requests in flight may take after SIGTERM.",
    type=_POSITIVE,
    default=_DEFAULT.drain_seconds,
)
@flag(
    "--log-level",
    "The least serious JSON log lines to write.",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default=_DEFAULT.log_level,
)
def command(no_rate_limit: bool, **flags: Any) -> None:
    """Run the service. With no flags, it keeps games in a durable server of its own."""
    from escarmouche_api.server import serve  # Slow to import, and `--help` does not need it.

    try:
        serve(store_config(rate_limit=not no_rate_limit, **flags), announce=_announce)
    except CannotStart as error:
        raise click.ClickException(str(error)) from None


def _announce(url: str, store: str) -> None:
    click.echo(f"Escarmouche is at {url} (API docs: {url}/docs). Games are kept in {store}.")

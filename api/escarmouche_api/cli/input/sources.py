"""Where a game comes from: a log file, or its address on a service."""

import asyncio
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import urlsplit

import click

from escarmouche_api.client import ApiError, Client, Unreachable
from escarmouche_domain.log import MAX_LOG_BYTES, LogError
from escarmouche_domain.text.narration import printable
from escarmouche_domain.values import Language

PATIENCE = 2
"""Seconds: a person who mistyped an address wants to hear of it at once."""

_GAME = re.compile(r"(?P<root>.*?)/?(?:#|/v1)/games/(?P<id>[\w-]+)(?:[/?#].*)?")

token_option = click.option(
    "--token",
    envvar="ESCARMOUCHE_TOKEN",
    show_envvar=True,
    metavar="TOKEN",
    help="A seat's, the host's or a spectator's token. A private game needs one.",
    callback=lambda context, parameter, token: _checked_token(token),
)


class Address(NamedTuple):
    service: str
    game: str


def address(url: str) -> Address:
    """From the link to a game's page, or any of its routes."""
    found = _GAME.fullmatch(re.sub(r"^ws(s?)://", r"http\1://", url.strip()))
    if not found or not _is_service(found["root"]):
        raise click.ClickException(
            f"{printable(url)} is not a game's address, such as http://127.0.0.1:8000/#/games/ID."
        )
    return Address(found["root"], found["id"])


def log_bytes(source: str, token: str | None) -> bytes:
    if "://" in source:
        return asyncio.run(_download(address(source), token))
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            data = _at_most_a_log(file)
        if data.startswith(b"\x1f\x8b"):
            return _at_most_a_log(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise click.ClickException(printable(f"Cannot read {source}: {cause}.")) from None
    return data


def _at_most_a_log(file: IO[bytes] | gzip.GzipFile) -> bytes:
    """A little more than a log may hold is enough for the reader to refuse it."""
    data = io.BytesIO()
    while data.tell() <= MAX_LOG_BYTES and (piece := file.read(1 << 20)):
        data.write(piece)
    return data.getvalue()


@contextmanager
def explained(source: str, language: Language = "en") -> Iterator[None]:
    """Turns what a file or a service can do wrong into one line."""
    try:
        yield
    except LogError as error:
        raise click.ClickException(printable(f"{source}, {error.detail(language)}")) from None
    except (ApiError, Unreachable) as error:
        hint = (
            " Give it with --token." if isinstance(error, ApiError) and error.code == "token_needed" else ""
        )
        raise click.ClickException(printable(f"{error}{hint}")) from None


async def _download(where: Address, token: str | None) -> bytes:
    async with Client(where.service, patience=PATIENCE) as client:
        return await client.game(where.game, token).log()


def _is_service(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return (
            parts.scheme in ("http", "https")
            and bool(parts.hostname)
            and parts.port != 0
            and url.isprintable()
        )
    except ValueError:
        return False


def _checked_token(token: str | None) -> str | None:
    if token and not re.fullmatch(r"[!-~]+", token.strip()):
        raise click.BadParameter("a token has no spaces or accents.")
    return token and token.strip()

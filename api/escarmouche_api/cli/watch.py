"""`escarmouche watch`."""

import asyncio
import math
from contextlib import suppress

import click

from escarmouche_api.cli.input.sources import PATIENCE, Address, address, explained, token_option
from escarmouche_api.cli.output.scoreboard import show_position, show_score
from escarmouche_api.cli.output.standings import StandingsTeller
from escarmouche_api.cli.output.story import Story, everything_option, language_option, terminal
from escarmouche_api.client import Client
from escarmouche_domain.values import Language

_NEWS = {
    ("en", False): "The connection is lost. Reconnecting…",
    ("en", True): "Connected again.",
    ("fr", False): "La connexion est perdue. Reconnexion…",
    ("fr", True): "La connexion est rétablie.",
}


@click.command("watch")
@click.argument("url")
@click.option("--from-start", is_flag=True, help="First tell all that has happened so far.")
@language_option
@everything_option
@token_option
def command(url: str, from_start: bool, language: Language, everything: bool, token: str | None) -> None:
    """Follow a live game to its end, reconnecting whenever need be.

    URL is the link to the game's page, or its address under /v1/games.
    """
    with explained(url), suppress(KeyboardInterrupt):
        asyncio.run(_watch(address(url), token, language, from_start=from_start, everything=everything))


async def _watch(
    where: Address, token: str | None, language: Language, *, from_start: bool, everything: bool
) -> None:
    console = terminal()
    async with Client(where.service, patience=PATIENCE, language=language) as client:
        game = client.game(where.game, token)
        pack = await game.pack()
        story = Story(console, pack, language, numbered=True, everything=everything)
        teller = StandingsTeller(console, pack, language, margin=6)
        # A game that was reopened has an ending in its past, which is not where to stop.
        present = (await game.view()).seq
        async with game.feed(
            after=0 if from_start else None,
            narrate=language,
            standings=True,
            patience=math.inf,
            on_connection=lambda connected: click.echo(_NEWS[language, connected], err=True),
        ) as feed:
            async for update in feed:
                if update.events:
                    story.tell(update.events, update.narration or (), feed.view, feed.view.players)
                    teller.follow(update.standings, feed.view)
                else:
                    present = update.seq
                    show_position(console, feed.view, pack, language)
                    teller.explain(update.standings, feed.view)
                if feed.view.status == "finished" and update.seq >= present:
                    if update.events:
                        show_score(console, feed.view, pack, language)
                        teller.explain(update.standings, feed.view)
                    return

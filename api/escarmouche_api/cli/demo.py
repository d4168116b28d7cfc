"""`escarmouche demo`."""

import asyncio
import random
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from escarmouche_api.cli.input.sources import explained
from escarmouche_api.cli.output.browser import open_page
from escarmouche_api.cli.output.scoreboard import show_score
from escarmouche_api.cli.output.standings import StandingsTeller
from escarmouche_api.cli.output.story import Story, language_option, terminal
from escarmouche_api.client import Client, Game
from escarmouche_api.server import local_service
from escarmouche_domain.bots import choose
from escarmouche_domain.lobby import NewGame, NewPlayer
from escarmouche_domain.log.verifying import verify_log
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.values import Language
from escarmouche_service.errors import CannotStart

_USUAL_PORT = 8000
_PAUSE = 0.7

_WORDS = {
    "en": {
        "players": "Azure Crimson",
        "title": "Two bots, one referee",
        "pitch": "Two bots play through the public API; this story comes from the live feed.",
        "page": "Watch the table:",
        "docs": "Read the API:",
        "verified": "Verified: all {0.dice} dice and {0.cards} cards follow from the sealed secret.",
        "serving": "Still serving, until Ctrl-C.",
        "replay": "Replay this game:",
        "play": "Play one yourself:",
        "next": "Without --fast, the game plays out on a table in your browser.",
    },
    "fr": {
        "players": "Azur Carmin",
        "title": "Deux bots, un arbitre",
        "pitch": "Deux bots jouent par l’API publique ; ce récit vient du flux en direct.",
        "page": "Voir la table :",
        "docs": "Lire l’API :",
        "verified": "Vérifié : les {0.dice} dés et {0.cards} cartes découlent du secret scellé.",
        "serving": "Le service reste ouvert, jusqu’à Ctrl-C.",
        "replay": "Revoir la partie :",
        "play": "Jouer à votre tour :",
        "next": "Sans --fast, la partie se déroule sur une table dans votre navigateur.",
    },
}


@click.command("demo")
@click.option("--fast", is_flag=True, help="Make no pause, open no page, and exit when the game ends.")
@language_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"By default {_USUAL_PORT}, or any free one if that is taken.",
)
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the games in this folder, instead of a temporary one.",
)
@click.option(
    "--redis-url", metavar="URL", help="Keep the games in this Redis 7+ or Valkey. On Windows, it is needed."
)
@click.option("--open/--no-open", "opening", default=True, help="Open the game's page in the browser.")
def command(
    fast: bool,
    language: Language,
    port: int | None,
    data_dir: Path | None,
    redis_url: str | None,
    opening: bool,
) -> None:
    """Start the service and watch two bots play a whole game."""
    if data_dir and redis_url:
        raise click.UsageError("Give --data-dir or --redis-url, not both.")
    if port is None:
        port = _USUAL_PORT if not fast and _is_free(_USUAL_PORT) else 0
    try:
        with explained("the demo's log"), suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_Demo(terminal(), language, fast, opening).run(port, data_dir, redis_url))
    except CannotStart as error:
        raise click.ClickException(str(error)) from None


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


class _Demo:
    def __init__(self, console: Console, language: Language, fast: bool, opening: bool) -> None:
        self._console, self._language, self._fast, self._opening = console, language, fast, opening
        self._words = _WORDS[language]

    async def run(self, port: int, data_dir: Path | None, redis_url: str | None) -> None:
        _stop_on_signals()
        async with local_service(port, data_dir, redis_url) as url, Client(url) as client:
            created = await client.create(NewGame(name=self._words["title"], visibility="public"))
            game, page = client.game(created.id), f"{url}/#/games/{created.id}"
            self._console.print(
                Text.assemble("\n ", ("Escarmouche", "bold"), "\n ", self._words["pitch"], "\n")
            )
            if not self._fast:
                self._links({"page": page, "docs": f"{url}/docs"})
                if self._opening:
                    open_page(page)
            await self._stage(client, game, created.invite)
            report = verify_log(await game.log())
            self._console.print(Text(f" {self._words['verified'].format(report)}"))
            self._console.print(Text(f" {self._words['next' if self._fast else 'serving']}\n"))
            if not self._fast:
                self._links({"replay": page, "play": f"{url}/"})
                await asyncio.Event().wait()

    async def _stage(self, client: Client, game: Game, invite: str) -> None:
        pack = await game.pack()
        bands = random.sample(sorted(pack.bands), 2)
        players = [
            await client.join(game.id, invite, NewPlayer(name=name, band=band))
            for name, band in zip(self._words["players"].split(), bands, strict=True)
        ]
        tasks = [asyncio.create_task(self._play(player, pack)) for player in players]
        tasks.append(asyncio.create_task(self._narrate(game, pack)))
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _play(self, game: Game, pack: Pack) -> None:
        rng = random.Random()
        async with game.feed() as feed:
            async for decision in feed.decisions():
                await asyncio.sleep(0 if self._fast else _PAUSE)
                await feed.send(choose("tactician", feed.view, pack, rng), decision=decision.id)

    async def _narrate(self, game: Game, pack: Pack) -> None:
        story = Story(self._console, pack, self._language, numbered=False)
        teller = StandingsTeller(self._console, pack, self._language, margin=1)
        async with game.feed(after=0, narrate=self._language, standings=True) as feed:
            async for update in feed:
                story.tell(update.events, update.narration or (), feed.view, feed.view.players)
                teller.follow(update.standings, feed.view)
                if feed.view.status == "finished":
                    show_score(self._console, feed.view, pack, self._language)
                    teller.explain(update.standings, feed.view)
                    return

    def _links(self, links: dict[str, str]) -> None:
        width = max(len(self._words[label]) for label in links)
        for label, url in links.items():
            line = Text.assemble(f"   {self._words[label]:{width}}  ", (url, "underline cyan"))
            self._console.print(line, soft_wrap=True)
        self._console.print()


def _stop_on_signals() -> None:
    """`kill` and a closed terminal unwind as Ctrl-C does, so the store stops and its folder is removed."""
    if sys.platform == "win32":
        return  # Its event loop takes no signal handlers, and Ctrl-C needs none.
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    for number in (signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, task.cancel)

"""`escarmouche review`."""

import sys

import click

from escarmouche_api.cli.input.sources import explained, log_bytes, token_option
from escarmouche_api.cli.output.review_report import show_review
from escarmouche_api.cli.output.safe_json import pretty_json
from escarmouche_api.cli.output.story import language_option, terminal
from escarmouche_domain.analysis.review import review
from escarmouche_domain.log import read_log
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.values import Language


@click.command("review")
@click.argument("source", metavar="FILE|URL")
@click.option("--json", "as_json", is_flag=True, help="Print the review as the API gives it.")
@language_option
@token_option
def command(source: str, as_json: bool, language: Language, token: str | None) -> None:
    """Show where a game was won and lost, and how much of it was luck.

    Give a log file, which needs no server (- reads standard input), or a game's address. Chances are in
    points of one win, and are estimates for play between bots.
    """
    with explained(source, language):
        log = read_log(log_bytes(source, token))
    match, shown = log.state.match, sys.stderr.isatty()
    voice = Voice(log.state.battle, match.pack, match.players, language)

    def tell(progress: float) -> None:
        line = f"{voice.say('Reviewing', 'Analyse')}… {progress:.0%}" if progress < 1 else " " * 20
        click.echo(f"\r{line}\r", err=True, nl=False)

    found = review(log.commits, language, on_progress=tell if shown else None)
    if as_json:
        click.echo(pretty_json(found))
    else:
        show_review(terminal(), found, voice)

"""`escarmouche replay`."""

import click

from escarmouche_api.cli.input.sources import explained, log_bytes, token_option
from escarmouche_api.cli.output.safe_json import pretty_json
from escarmouche_api.cli.output.scoreboard import show_position, show_score
from escarmouche_api.cli.output.story import Story, everything_option, language_option, terminal
from escarmouche_domain.evolve import apply, state_at
from escarmouche_domain.log import Log, read_log
from escarmouche_domain.text.narration import narrate
from escarmouche_domain.values import Language
from escarmouche_domain.views import view


@click.command("replay")
@click.argument("source", metavar="FILE|URL")
@click.option("--at", type=int, metavar="SEQ", help="Show how the game stood at this event.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print a spectator's view, at the end or --at an event."
)
@language_option
@everything_option
@token_option
def command(
    source: str, at: int | None, as_json: bool, language: Language, everything: bool, token: str | None
) -> None:
    """Narrate a game from its log, or show it at one point.

    Give a log file, which needs no server (- reads standard input), or a game's address.
    """
    with explained(source, language):
        log = read_log(log_bytes(source, token))
    if at is not None and not 1 <= at <= log.state.seq:
        raise click.ClickException(f"There is no event {at}: this game's run from 1 to {log.state.seq}.")
    state = log.state if at is None else state_at(log.commits, at)
    if as_json:
        click.echo(pretty_json(view(state, None)))
    elif at is None:
        _narrate(log, language, everything)
    else:
        show_position(terminal(), view(state, None), state.match.pack, language)


def _narrate(log: Log, language: Language, everything: bool) -> None:
    console, pack = terminal(), log.state.match.pack
    story = Story(console, pack, language, numbered=True, everything=everything)
    state = None
    for commit in log.commits:
        state = apply(state, commit.events, commit.sender, commit.time)
        battle, players = state.battle, state.match.players
        lines = (narrate(event, battle, pack, players, language, state.history) for event in commit.events)
        story.tell(commit.events, lines, battle, players)
    show_score(console, view(log.state, None), pack, language)

"""A game told in the terminal. Text reaches it as `rich.text.Text`, so none of it is read as markup."""

import io
import sys
from collections.abc import Iterable

import click
from rich.console import Console
from rich.text import Text

from escarmouche_domain.battle import Scene
from escarmouche_domain.events import Event, flow, match, play
from escarmouche_domain.narration import is_dull, printable
from escarmouche_domain.packs.schema import Pack

SEAT_STYLES = ("bold blue", "bold red", "bold green", "bold yellow")
SEAT_MARKS = "●▲■◆"

_WIDEST = 110
_STYLES: dict[type, str] = {
    play.FigureWounded: "red",
    play.FigureSlain: "bold red",
    play.FigureHealed: "green",
    play.SpellCast: "magenta",
    play.MishapSuffered: "magenta",
    play.ReactionTaken: "yellow",
    play.ObjectiveTaken: "cyan",
    play.DiceRolled: "dim",
    flow.PointsScored: "cyan",
}
_HEADINGS: dict[type, tuple[str, str]] = {
    flow.CardDrawn: ("◇", "yellow"),
    flow.EventCardPlayed: ("✦", "magenta"),
    flow.RoundEnded: ("·", "bold"),
    flow.BriefingsRevealed: ("·", "bold"),
    flow.PlayerResigned: ("·", "bold"),
    flow.GameFinished: ("★", "bold"),
    match.UndoRequested: ("↩", "yellow"),
    match.Undone: ("↩", "bold yellow"),
}

language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(["en", "fr"]),
    default="en",
    show_default=True,
    help="The language of the narration.",
)
everything_option = click.option("--all", "everything", is_flag=True, help="Tell the bookkeeping events too.")


def terminal() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, _WIDEST)
    return console


def seat_label(seat: int, text: str) -> Text:
    return Text(f"{SEAT_MARKS[seat]} {printable(text)}", SEAT_STYLES[seat])


class Story:
    """With `numbered`, each line starts with its event's seq, which `replay --at` and an undo take."""

    def __init__(self, console: Console, pack: Pack, *, numbered: bool, everything: bool = False) -> None:
        self._console, self._pack = console, pack
        self._numbered, self._everything = numbered, everything

    def tell(self, events: Iterable[Event], lines: Iterable[str], scene: Scene) -> None:
        for event, line in zip(events, lines, strict=True):
            if self.tells(event):
                self._tell(event, Text(printable(line)), scene)

    def tells(self, event: Event) -> bool:
        return self._everything or not is_dull(event)

    def _tell(self, event: Event, line: Text, scene: Scene) -> None:
        if isinstance(event, flow.RoundStarted):
            self._console.print()
            self._console.print(self._ruled(line))
            return
        mark, style = _heading(event, scene)
        if mark and scene.status != "lobby" and not isinstance(event, match.PlayerJoined):
            self._console.print()
        line.stylize(style or _STYLES.get(type(event), ""))
        if isinstance(event, play.DiceRolled):
            self._light_successes(event, line)
        margin = Text(f"{event.seq:>5} " if self._numbered else " ", "dim")
        self._hang(Text.assemble(margin, (f"{mark} " if mark else "  ", style)), line)

    def _ruled(self, title: Text) -> Text:
        rest = max(3, self._console.width - title.cell_len - 4)
        return Text.assemble(
            ("━━ ", "dim"), (title.plain.removesuffix("."), "bold"), (" " + "━" * rest, "dim")
        )

    def _hang(self, margin: Text, line: Text) -> None:
        """A terminal gets long lines folded under their start; a pipe gets one line for each event."""
        width = max(20, self._console.width - margin.cell_len)
        for part in line.wrap(self._console, width) if self._console.is_terminal else [line]:
            self._console.print(Text.assemble(margin, part), soft_wrap=True)
            margin = Text(" " * margin.cell_len)

    def _light_successes(self, event: play.DiceRolled, line: Text) -> None:
        start = line.plain.rfind(" ".join(map(str, event.faces)) + " →")
        if start < 0:
            return
        for index, face in enumerate(event.faces):
            if face >= self._pack.numbers.success:
                line.stylize("not dim bold green", start + 2 * index, start + 2 * index + 1)


def _heading(event: Event, scene: Scene) -> tuple[str, str]:
    match event:
        case play.FighterActivated() if event.fighter in scene.fighters:
            seat = scene.fighters[event.fighter].seat
        case match.PlayerJoined():
            seat = event.seat
        case _:
            return _HEADINGS.get(type(event), ("", ""))
    return SEAT_MARKS[seat], SEAT_STYLES[seat]

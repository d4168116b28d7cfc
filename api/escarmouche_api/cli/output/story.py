"""A game told in the terminal. Text reaches it as `rich.text.Text`, so none of it is read as markup."""

import errno
import io
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby

import click
from rich.console import Console
from rich.text import Text

from escarmouche_domain.events import Event, flow, match, play
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.state.match import Player
from escarmouche_domain.text.narration import is_bookkeeping, printable
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.values import Language

SEAT_COLOURS = ("dodger_blue1", "indian_red1", "green3", "dark_orange")
SEAT_MARKS = "●▲■◆"

_WIDEST = 110
# An event card may do the same thing to twenty fighters.
_CROWD = 4
_CROWDS = (play.ModifierAdded, play.MarkerLost, play.MarkerTaken, play.FigureHealed)
_STYLES: dict[type, str] = {
    play.FigureSlain: "bold",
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


class _Terminal(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit on the spot. An error unwinds in order, and click then exits quietly."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, "The reader has gone")


def terminal() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = _Terminal(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, _WIDEST)
    return console


def seat_label(seat: int, text: str) -> Text:
    return Text(f"{SEAT_MARKS[seat]} {printable(text)}", f"bold {SEAT_COLOURS[seat]}")


class Story:
    """With `numbered`, each line starts with its event's seq, which `replay --at` and an undo take."""

    def __init__(
        self, console: Console, pack: Pack, language: Language, *, numbered: bool, everything: bool = False
    ) -> None:
        self._console, self._pack, self._language = console, pack, language
        self._numbered, self._everything = numbered, everything

    def tell(
        self, events: Iterable[Event], lines: Iterable[str], scene: Scene, players: Sequence[Player]
    ) -> None:
        """One command's events, with the scene after it."""
        voice = Voice(scene, self._pack, players, self._language)
        told = [
            pair
            for pair in zip(events, lines, strict=True)
            if self._everything or not is_bookkeeping(pair[0])
        ]
        for kind, group in groupby(told, key=lambda pair: type(pair[0])):
            run = list(group)
            crowd = kind in _CROWDS and len(run) > _CROWD and not self._everything
            for event, line in run[: _CROWD - 1] if crowd else run:
                self._tell(event, Text(printable(line)), voice)
            if crowd:
                more = len(run) - _CROWD + 1
                line = voice.say(f"… and {more} more like these.", f"… et {more} autres du même genre.")
                self._hang(Text(" " * (8 if self._numbered else 3)), Text(line, "dim"))

    def _tell(self, event: Event, line: Text, voice: Voice) -> None:
        if isinstance(event, flow.RoundStarted):
            self._console.print()
            self._console.print(self._ruled(line), soft_wrap=True)
            return
        mark, style = _heading(event, voice.scene)
        if mark and not isinstance(event, match.PlayerJoined):
            self._console.print()
        line.stylize(style or _STYLES.get(type(event), ""))
        if isinstance(event, play.DiceRolled):
            self._light_successes(event, line)
        elif not mark and self._console.color_system:
            _colour_sides(event, line, voice)
        number = f"{event.seq:>5} " if self._numbered else " "
        self._hang(Text.assemble((number, "dim"), (f"{mark} " if mark else "  ", style)), line)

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
    return SEAT_MARKS[seat], f"bold {SEAT_COLOURS[seat]}"


def _colour_sides(event: Event, line: Text, voice: Voice) -> None:
    for role in ("figure", "fighter", "attacker", "target", "caster", "against"):
        if fighter := voice.scene.fighters.get(getattr(event, role, "")):
            line.highlight_words([voice.name(fighter)], SEAT_COLOURS[fighter.seat])

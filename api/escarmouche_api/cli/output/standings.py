"""Who leads, for the terminal."""

from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from escarmouche_api.cli.output.story import SEAT_COLOURS, seat_label
from escarmouche_domain.analysis.shapes import BriefingProgress, Reason, Standings
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.text.analysis.standing_lines import percent
from escarmouche_domain.text.narration import printable
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.values import Language
from escarmouche_domain.views import View

_WORTH_TELLING = 0.05
_BAR = 20
_FILLS = "█░▓▒"
"""By seat, so that the bar can be read without colour."""


class StandingsTeller:
    """Tells the standings between activations, when the points have changed or the chances have moved."""

    def __init__(self, console: Console, pack: Pack, language: Language, *, margin: int) -> None:
        self._console, self._pack, self._language, self._margin = console, pack, language, margin
        self._told: Standings | None = None

    def follow(self, standings: Standings | None, view: View) -> None:
        if standings and view.status == "playing" and view.activation is None and self._is_news(standings):
            self._tell(standings, Voice(view, self._pack, view.players, self._language))

    def explain(self, standings: Standings | None, view: View) -> None:
        """With each side's reasons."""
        if standings is None or view.status not in ("playing", "finished"):
            return
        v = Voice(view, self._pack, view.players, self._language)
        if view.status == "playing":
            self._tell(standings, v)
        for side in standings.sides:
            show_reasons(self._console, v, side.seat, side.reasons, side.briefing)
        self._console.print()

    def _is_news(self, standings: Standings) -> bool:
        return self._told is None or any(
            now.projected != was.projected or abs(now.win_chance - was.win_chance) >= _WORTH_TELLING
            for now, was in zip(standings.sides, self._told.sides, strict=True)
        )

    def _tell(self, standings: Standings, v: Voice) -> None:
        margin = " " * self._margin
        if self._told is None:
            legend = v.say(
                "≈ gives the points if the game ended now, but for secret briefings, and the win chances, "
                "as estimated between bots.",
                "≈ donne les points si la partie s’arrêtait là, hors briefings secrets, et les chances de "
                "victoire, estimées entre robots.",
            )
            self._console.print(Padding(Text(legend, "dim"), (1, 0, 0, self._margin), expand=False))
        self._told = standings
        line = Text.assemble(margin, ("≈ ", "bold"), _bar(standings))
        for side in standings.sides:
            label = seat_label(side.seat, v.player(side.seat))
            line += Text.assemble("  ", label, f" {v.points(side.projected)}, {percent(v, side.win_chance)}")
        self._console.print(line, soft_wrap=True)


def show_reasons(
    console: Console, v: Voice, seat: int, reasons: Iterable[Reason], briefing: BriefingProgress | None
) -> None:
    console.print(Text.assemble(" ", seat_label(seat, v.player(seat))))
    for reason in reasons:
        if reason.points or reason.source == "briefing" or not reason.scored:
            console.print(Text(f"     {printable(reason.sentence)}"), soft_wrap=True)
        for condition in briefing.conditions if briefing and reason.source == "briefing" else ():
            mark = "✓" if condition.met else "✗"
            console.print(Text(f"       {mark} {printable(condition.sentence)}", "dim"), soft_wrap=True)


def _bar(standings: Standings) -> Text:
    bar, filled = Text(), 0.0
    for side in standings.sides:
        filled += side.win_chance + standings.draw_chance / len(standings.sides)
        bar.append(_FILLS[side.seat] * (round(filled * _BAR) - len(bar)), SEAT_COLOURS[side.seat])
    return bar

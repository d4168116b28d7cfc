"""A review in the terminal: the win chance's graph, each side's totals, and the moments that mattered."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from escarmouche_api.cli.output.standings import show_reasons
from escarmouche_api.cli.output.story import SEAT_COLOURS, seat_label
from escarmouche_domain.analysis.shapes import Review, ReviewPoint
from escarmouche_domain.text.analysis.standing_lines import percent
from escarmouche_domain.text.narration import printable
from escarmouche_domain.text.narration.voice import Voice

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGIN = 7
_MISTAKES = 5

_Mark = tuple[str, int, int]
"""A letter or digit, the seq that it stands at, and the seat that gives its colour."""


def show_review(console: Console, review: Review, v: Voice) -> None:
    if len(review.points) < 2:
        console.print(v.say("There is no play to review yet.", "Il n’y a encore rien à analyser."))
        return
    mistakes, turns = review.mistakes[:_MISTAKES], review.turning_points
    turn_marks = [(ascii_uppercase[n], turn.until, turn.seat) for n, turn in enumerate(turns)]
    mistake_marks = [(str(n), mistake.until, mistake.seat) for n, mistake in enumerate(mistakes, 1)]
    _show_graph(console, review.points, v, turn_marks, mistake_marks)
    _show_totals(console, review, v)
    _show_moments(
        console,
        v.say("Turning points", "Tournants"),
        [(mark, turn.round, turn.at, turn.sentence) for mark, turn in zip(turn_marks, turns, strict=True)],
        v,
    )
    _show_moments(
        console,
        v.say("Worst mistakes", "Pires erreurs"),
        [(mark, m.round, m.at, m.sentence) for mark, m in zip(mistake_marks, mistakes, strict=True)],
        v,
    )
    _show_moments(
        console,
        v.say("Best and worst moments", "Meilleurs et pires moments"),
        [
            ((sign, moment.until, side.seat), moment.round, moment.at, moment.sentence)
            for side in review.sides
            for sign, moment in (("+", side.best), ("-", side.worst))
            if moment
        ],
        v,
    )
    console.print(Text(v.say(" Points by source", " D’où viennent les points"), "bold"))
    for side in review.sides:
        show_reasons(console, v, side.seat, side.sources, side.briefing)
    if mistakes or turns:
        tip = v.say(
            "`escarmouche replay FILE --at EVENT` shows how the game stood before any of these.",
            "`escarmouche replay FICHIER --at ÉVÉNEMENT` montre la partie avant chacun de ces moments.",
        )
        console.print(Padding(Text(tip, "dim"), (1, 1, 0, 1), expand=False))
    if review.unjudged:
        count = v.count(review.unjudged, "command/commands", "commande/commandes")
        note = v.say(
            f"Left unjudged, and counted as play: {count}.", f"Sans jugement, au compte du jeu : {count}."
        )
        console.print(Text(f"\n {note}", "dim"))


def _show_graph(console: Console, points: Sequence[ReviewPoint], v: Voice, *marks: Sequence[_Mark]) -> None:
    """Between two players, one's chance tells the other's."""
    width = max(20, console.width - _MARGIN - 1)
    columns = [points[round(column * (len(points) - 1) / (width - 1))] for column in range(width)]
    seats = len(points[0].chances)
    for seat in range(1 if seats == 2 else seats):
        title = v.say(
            ": win chance, as estimated between bots", " : chances de victoire, estimées entre robots"
        )
        console.print(Text.assemble("\n ", seat_label(seat, v.player(seat)), title))
        for line in _plot([point.chances[seat] for point in columns], 10 if seats == 2 else 4, seat):
            console.print(line, soft_wrap=True)
    axis = ["─"] * width
    for column in reversed(range(width)):
        if column == 0 or columns[column].round != columns[column - 1].round:
            label = f"┬{v.say('R', 'T')}{columns[column].round}"
            start = min(column, width - len(label))
            axis[start : start + len(label)] = label
    console.print(Text(f"{'└':>{_MARGIN}}{''.join(axis[:width])}", "dim"), soft_wrap=True)
    for row in marks:
        console.print(_marked([point.seq for point in columns], row), soft_wrap=True)


def _plot(chances: Sequence[float], rows: int, seat: int) -> Iterator[Text]:
    for row in reversed(range(rows)):
        cells = "".join(_EIGHTHS[max(0, min(8, round(8 * (chance * rows - row))))] for chance in chances)
        # A label names the top edge of its row.
        label = {rows - 1: "100% ┐", rows // 2 - 1: "50% ┤"}.get(row, "│")
        yield Text.assemble((f"{label:>{_MARGIN}}", "dim"), (cells.rstrip(), SEAT_COLOURS[seat]))


def _marked(seqs: Sequence[int], marks: Iterable[_Mark]) -> Text:
    """A mark whose column is taken goes in the nearest free one."""
    cells: dict[int, Text] = {}
    for sign, seq, seat in marks:
        wanted = bisect_left(seqs, seq)
        column = min((abs(column - wanted), column) for column in range(len(seqs)) if column not in cells)[1]
        cells[column] = Text(sign, f"bold {SEAT_COLOURS[seat]}")
    return Text.assemble(
        " " * _MARGIN, *(cells.get(column, " ") for column in range(max(cells, default=0) + 1))
    )


def _show_totals(console: Console, review: Review, v: Voice) -> None:
    headings = v.say("Start|Play|Dice|Cards|Result|Loss|Score", "Départ|Jeu|Dés|Cartes|Résultat|Perte|Score")
    table = Table(v.say("Player", "Joueur"), box=box.SIMPLE_HEAD, header_style="dim")
    for heading in headings.split("|"):
        table.add_column(heading, justify="right")
    for side in review.sides:
        start, dice, cards, result = (
            round(100 * share) for share in (side.start, side.dice_luck, side.card_luck, side.result)
        )
        # Play takes up the rounding, so that the row adds up.
        changes = (f"{points:+}" for points in (result - start - dice - cards, dice, cards))
        table.add_row(
            seat_label(side.seat, v.player(side.seat)),
            percent(v, side.start),
            *changes,
            percent(v, side.result),
            str(round(100 * side.loss)),
            str(side.score),
        )
    console.print(table)
    legend = v.say(
        "In points of win chance. Dice and cards are luck, and play is the rest of the change. "
        "Loss is how much more a side's best plans were worth.",
        "En points de chances de victoire. Dés et cartes sont le hasard, et le jeu est le reste de l’écart. "
        "La perte est ce que les meilleurs plans d’un camp valaient de plus.",
    )
    console.print(Padding(Text(legend, "dim"), (0, 1, 1, 1), expand=False))


def _show_moments(
    console: Console, title: str, moments: Sequence[tuple[_Mark, int, int, str]], v: Voice
) -> None:
    if not moments:
        return
    console.print(Text(f" {title}", "bold"))
    table = Table.grid(padding=(0, 1))
    for (sign, _, seat), round_number, at, sentence in moments:
        when = v.say(f"round {round_number}, event {at}", f"tour {round_number}, évén. {at}")
        table.add_row("", seat_label(seat, sign), Text(when, "dim", no_wrap=True), Text(printable(sentence)))
    console.print(table)
    console.print()

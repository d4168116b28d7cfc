"""The words around the table: the title, what just happened, who is who, and what the signs mean."""

from collections.abc import Iterable, Sequence
from math import ceil, inf
from xml.etree.ElementTree import Element

from escarmouche_domain.events import Event
from escarmouche_domain.figures import Combatant
from escarmouche_domain.picture.svg import FAINT, INK, node, shortened, width_of, words, wrapped
from escarmouche_domain.picture.tokens import badge, bands, placed
from escarmouche_domain.text.narration import is_bookkeeping, narrate
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.views import View

_LINE = 17
_CAPTION_LINES = 4
_COLUMNS = 3


def title_of(view: View, voice: Voice, width: float = inf) -> str:
    """Each name has its share of the `width`, so that a long one hides no other."""
    names = [voice.player(player.seat) for player in view.players]
    if width_of(" contre ".join(names), 18) > width:
        names = [shortened(name, 18, width / len(names) - 30) for name in names]
    players = voice.say(" vs ", " contre ").join(names) if len(names) == 2 else voice.series(names)
    return view.settings.name or players or "Escarmouche"


class TextColumn:
    """Lines written one under the other. `y` is the bottom of the last."""

    def __init__(self, left: float, width: float, y: float, voice: Voice) -> None:
        self.left, self.width, self.y = left, width, y
        self.elements: list[Element] = []
        self._voice = voice

    def heading(self, view: View) -> None:
        stage, right = self._stage(view), self.left + self.width
        self.y += 22
        room = self.width - width_of(stage, 13) - 12
        title = shortened(title_of(view, self._voice, room), 18, room)
        self.elements.append(words(title, x=self.left, y=self.y - 5, font_size=17, font_weight="bold"))
        self.elements.append(words(stage, x=right, y=self.y - 5, text_anchor="end", fill=FAINT))

    def caption(self, view: View, events: Sequence[Event]) -> None:
        voice = self._voice
        told = [
            narrate(e, view, voice.pack, view.players, voice.language)
            for e in events
            if not is_bookkeeping(e)
        ]
        lines = wrapped(" ".join(told), 13, self.width) if told else []
        if len(lines) > _CAPTION_LINES:
            # The end says how it came out.
            lines[1 : 1 - _CAPTION_LINES] = []
            lines[0] = shortened(lines[0], 13, self.width - 20) + " […]"
        for line in lines:
            self.y += _LINE
            self.elements.append(words(line, x=self.left, y=self.y - 4))

    def roster(self, view: View) -> None:
        for seat, band in bands(view).items():
            self._side(view, seat)
            rows, width = ceil(len(band) / _COLUMNS), self.width / _COLUMNS
            for index, figure in enumerate(band):
                column, row = divmod(index, rows)
                x, y = self.left + column * width, self.y + (row + 1) * _LINE
                self.elements.append(self._fighter(figure, badge(seat, str(index + 1)), x, y, width - 2))
            self.y += rows * _LINE

    def legend(self, signs: Iterable[tuple[Element, str]]) -> None:
        x = self.left + self.width
        self.y += 8
        for art, name in signs:
            needed = 19 + width_of(name, 11)
            if x + needed > self.left + self.width:
                x, self.y = self.left, self.y + _LINE
            self.elements.append(placed(art, x + 7, self.y - 8, 10))
            self.elements.append(words(name, x=x + 18, y=self.y - 4, font_size=11, fill=FAINT))
            x += needed + 8

    def _stage(self, view: View) -> str:
        voice = self._voice
        stage = {
            "lobby": voice.say("Waiting for players", "En attente des joueurs"),
            "setup": voice.say("Set-up", "Mise en place"),
            "playing": voice.say(
                f"Round {view.round} of {view.rounds}", f"Tour {view.round} sur {view.rounds}"
            ),
            "finished": voice.say("Game over", "Partie terminée"),
        }[view.status]
        if view.settings.chance == "table":
            stage = voice.say(f"{stage} · Real table", f"{stage} · Vraie table")
        if view.scenario is None:
            return stage
        return f"{shortened(voice.title(voice.pack.scenarios, view.scenario), 13, 150)} · {stage}"

    def _side(self, view: View, seat: int | None) -> None:
        voice, right = self._voice, self.left + self.width
        self.y += 7
        self.elements.append(node("path", d=f"M{self.left} {self.y}H{right}", stroke=INK, opacity=0.2))
        self.y += 20
        name = voice.say("Hostiles", "Hostiles") if seat is None else voice.player(seat)
        line = node("g", placed(badge(seat), self.left + 7, self.y - 9, 7), font_size=14, font_weight="bold")
        line.append(words(shortened(name, 15, self.width - 200), x=self.left + 19, y=self.y - 4))
        if seat is not None:
            score = voice.points(view.sides[seat].score)
            if view.result and view.result.winners == (seat,):
                score = voice.say(f"Wins with {score}", f"Gagne avec {score}")
            line.append(words(score, x=right, y=self.y - 4, text_anchor="end"))
        self.elements.append(line)

    def _fighter(self, figure: Combatant, art: Element, x: float, y: float, width: float) -> Element:
        stem, _, last = (whole := self._voice.bare_name(figure)).rpartition(" ")
        # The number that tells namesakes apart is the last thing to cut.
        stem, number = (stem, f" {last}") if stem and last.isdigit() and len(last) < 3 else (whole, "")
        name = words(shortened(stem, 12, width - 42 - width_of(number, 12)) + number, "tspan")
        health = words(f"{figure.health}/{figure.max_health}", "tspan", dx=6, fill=FAINT, font_size=11)
        line = node(
            "g", placed(art, x + 7, y - 8, 7), node("text", name, health, x=x + 19, y=y - 4, font_size=12)
        )
        if not figure.health:
            name.set("text-decoration", "line-through")
            line.set("opacity", "0.55")
        return line

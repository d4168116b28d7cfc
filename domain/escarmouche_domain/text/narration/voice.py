"""Names and grammar, in the listener's language."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

from escarmouche_domain.events.base import BaseEvent
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.packs.schema import Entry, Pack
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.state.history import History
from escarmouche_domain.state.match import Player
from escarmouche_domain.text import names
from escarmouche_domain.values import Language

Words = tuple[str, str]
"""English, then French. French lines avoid agreement, since nobody knows a fighter's gender."""

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, without the characters that would steer a terminal or reorder its neighbours."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def elides(name: str) -> bool:
    return name.lower().startswith(tuple("aàâeéèêëiîïoôœuùû"))


def de(name: str) -> str:
    return f"d’{name}" if elides(name) else f"de {name}"


@dataclass(frozen=True, slots=True)
class Voice:
    """With a `history`, it can say where an undo leads."""

    scene: Scene
    pack: Pack
    players: Sequence[Player]
    language: Language
    history: History | None = None

    def say(self, english: str, french: str) -> str:
        return french if self.language == "fr" else english

    def count(self, number: int, english: str, french: str) -> str:
        """The nouns are written `singular/plural`. French keeps the singular for zero."""
        singular, _, plural = self.say(english, french).partition("/")
        many = abs(number) > 1 if self.language == "fr" else abs(number) != 1
        return f"{number} {plural if many and plural else singular}"

    def points(self, number: int) -> str:
        return self.count(number, "point/points", "point/points")

    def number(self, value: float) -> str:
        digits = f"{round(value, 1) + 0:g}"
        return self.say(digits, digits.replace(".", ","))

    def place(self, at: Point | Position) -> str:
        return f"({self.number(at.x)}{self.say(', ', ' ; ')}{self.number(at.y)})"

    def by_player(self, figures: Iterable[object]) -> str:
        """Each figure comes first, since a name may end in a number."""
        word = self.say("for", "pour")
        return ", ".join(f"{each} {word} {self.player(seat)}" for seat, each in enumerate(figures))

    def series(self, items: Iterable[str]) -> str:
        *others, last = list(items) or [""]
        return f"{', '.join(others)} {self.say('and', 'et')} {last}" if others else last

    def quoted(self, text: str) -> str:
        return self.say(f"“{text}”", f"«\N{NO-BREAK SPACE}{text}\N{NO-BREAK SPACE}»")

    def player(self, seat: int) -> str:
        return names.player_name(self.pack, self.players, seat).say(self.language)

    def newcomer(self, name: str, seat: int, *, bot: bool = False) -> str:
        """A player that an event names, who may not be seated."""
        return names.side_name(self.pack, name, seat, bot=bot).say(self.language)

    def title(self, entries: Mapping[str, Entry], id: str) -> str:
        return entries[id].name.say(self.language) if id in entries else id

    def described(self, entry: Entry) -> str:
        """A pack's name for something, and what the pack says of it."""
        name = entry.name.say(self.language)
        stop = "" if name.endswith((".", "!", "?", "…")) else "."
        return f"{name}{stop} {entry.text.say(self.language)}" if entry.text else f"{name}{stop}"

    def combatant(self, id: str) -> Combatant | None:
        return self.scene.fighters.get(id) or self.scene.hostiles.get(id)

    def figure(self, id: str) -> str:
        """A sentinel's name has a capital, since its lines begin with it."""
        if id in self.scene.sentinels:
            name = self.thing(id)
            return name[0].upper() + name[1:]
        figure = names.find_combatant(self.scene, id)
        return self.name(figure) if figure else self.say("Someone", "Quelqu’un")

    def thing(self, id: str) -> str:
        """A figure or an objective, in the middle of a sentence."""
        if id in self.scene.sentinels:
            return names.sentinel_name(self.scene, id).say(self.language)
        return self.objective(id) if id in self.scene.objectives else self.figure(id)

    def objective(self, id: str) -> str:
        return names.objective_name(self.scene, id).say(self.language)

    def objective_number(self, id: str) -> int:
        return names.number_of(id, self.scene.objectives)

    def sentinel_number(self, id: str) -> int:
        return names.number_of(id, self.scene.sentinels)

    def objective_action(self) -> str:
        scenario = self.pack.scenarios.get(self.scene.scenario or "")
        return scenario.objectives.action if scenario and scenario.objectives else "seize"

    def piece(self, id: str) -> str:
        return names.piece_name(self.scene.table, id).say(self.language)

    def improvised(self, description: str) -> str:
        """A player's own words stay as they are; the options' example follows the language."""
        return self.quoted(names.BRACE.say(self.language) if description == names.BRACE.en else description)

    def name(self, figure: Combatant) -> str:
        """Namesakes on different sides are told apart by their players."""
        name = self.bare_name(figure)
        if not isinstance(figure, Fighter):
            return name
        rivals = (other for other in self.scene.fighters.values() if other.seat != figure.seat)
        shared = any(other.name == figure.name for other in chain(rivals, self.scene.hostiles.values()))
        return f"{name} ({self.player(figure.seat)})" if shared else name

    def bare_name(self, figure: Combatant) -> str:
        return names.combatant_name(self.scene, self.pack, figure).say(self.language)


E = TypeVar("E", bound=BaseEvent)
Line = Callable[[E, Voice], str]


class Lines(dict[type[BaseEvent], Line[Any]]):
    """Which function tells which event."""

    def tell(self, kind: type[E]) -> Callable[[Line[E]], Line[E]]:
        def register(line: Line[E]) -> Line[E]:
            self[kind] = line
            return line

        return register

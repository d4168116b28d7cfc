"""What one kind of reader gets of a command."""

from typing import NamedTuple

from escarmouche_domain.events import Event
from escarmouche_domain.state import State
from escarmouche_domain.text.narration import narrate
from escarmouche_domain.values import Language
from escarmouche_domain.views import shown


class Audience(NamedTuple):
    """Those who get the very same frames."""

    seat: int | None
    language: Language | None = None

    def events(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple([shown(event, self.seat) for event in events])

    def narration(self, events: tuple[Event, ...], after: State) -> tuple[str, ...] | None:
        if self.language is None:
            return None
        match = after.match
        return tuple(narrate(e, after.battle, match.pack, match.players, self.language) for e in events)

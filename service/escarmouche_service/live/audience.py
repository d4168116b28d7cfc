"""The frames of the live feed."""

from typing import NamedTuple

from msgspec import Struct

from escarmouche_domain.events import Event
from escarmouche_domain.state import State
from escarmouche_domain.text.narration import narrate
from escarmouche_domain.values import Language
from escarmouche_domain.views import View, shown
from escarmouche_domain.views.patches import Operation


class FeedFrame(Struct, frozen=True, tag_field="type", omit_defaults=True):
    seq: int
    commit: str


class Snapshot(FeedFrame, frozen=True, tag="snapshot"):
    """The whole view. It replaces whatever the client had, even if that had a higher `seq`."""

    view: View


class UpdateFrame(FeedFrame, frozen=True, tag="update"):
    """One command: its events, and the RFC 6902 patch from the previous view to the new one."""

    events: tuple[Event, ...]
    patch: list[Operation]
    narration: tuple[str, ...] | None = None


class Heartbeat(FeedFrame, frozen=True, tag="heartbeat"):
    """Nothing has happened since `seq`, as the service has just checked."""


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

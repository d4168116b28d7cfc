"""What one kind of reader gets of a command."""

from msgspec import Struct

from escarmouche_domain.analysis.shapes import Standings
from escarmouche_domain.events import Event
from escarmouche_domain.state import State
from escarmouche_domain.text.narration import narrate
from escarmouche_domain.values import Language
from escarmouche_domain.views import all_shown, view
from escarmouche_service.cache.stored_game import StoredGame
from escarmouche_service.live.standings import standings_at


class Audience(Struct, frozen=True, gc=False):
    """Those who get the very same frames."""

    seat: int | None
    language: Language | None = None
    wants_standings: bool = False

    def unseated(self) -> "Audience":
        """Whose frames these can share, when a command shows no seat a secret. Standings count a briefing."""
        return self if self.wants_standings else Audience(None, self.language)

    def events(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return all_shown(events, self.seat)

    def narration(self, events: tuple[Event, ...], after: State) -> tuple[str, ...] | None:
        if self.language is None:
            return None
        pack, players = after.match.pack, after.match.players
        return tuple(narrate(e, after.battle, pack, players, self.language, after.history) for e in events)

    def standings(self, game: StoredGame) -> Standings | None:
        if not self.wants_standings:
            return None
        return standings_at(game.commit, view(game.state, self.seat), game.state.match.pack, self.language)

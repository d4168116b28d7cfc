"""All that is known about a game."""

from msgspec import Struct

from escarmouche_domain.decisions import Decision
from escarmouche_domain.lobby import BotName
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.history import History
from escarmouche_domain.state.match import Match


class State(Struct, frozen=True):
    seq: int
    match: Match
    battle: Battle
    history: History

    @property
    def pending(self) -> tuple[Decision, ...]:
        """The decisions of play, then the votes on an undo."""
        return self.battle.pending + self.match.votes

    @property
    def bot_turn(self) -> tuple[BotName, Decision] | None:
        """The first decision that waits for a bot, and that bot."""
        if self.match.paused:
            return None
        for decision in self.pending:
            if bot := self.match.players[decision.seat].bot_for(decision):
                return bot, decision
        return None

    @property
    def hints_allowed(self) -> bool:
        """While people play each other, only if the host said so. A free seat may yet go to a person."""
        match = self.match
        if match.settings.hints or match.imported or self.battle.status == "finished":
            return True
        return match.settings.seats - sum([player.bot is not None for player in match.players]) < 2

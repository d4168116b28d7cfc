"""The end of the game: reveal, score, and name the winner."""

from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.flow import BriefingsRevealed, GameFinished, Verdict
from escarmouche_domain.events.match import SecretRevealed
from escarmouche_domain.rules.round.scoring import award, verdict
from escarmouche_domain.state.battle import Ending, Result


def is_decided(table: Table) -> bool:
    """At most one player is left with fighters."""
    survivor = -1
    for fighter in table.scene.fighters.values():
        if fighter.seat != survivor and fighter.health:
            if survivor >= 0:
                return False
            survivor = fighter.seat
    return len(table.clockwise()) <= 1


def finish(referee: Referee, ending: Ending, *, scored: bool = True) -> None:
    """Most points wins and equal points draw, among those who have not resigned."""
    referee.steps_left.clear()
    if scored:
        award(referee, "game")
    table = referee.table
    verdicts = tuple(verdict(table, seat, id) for seat, id in enumerate(table.scene.briefings) if id)
    if not scored:
        verdicts = tuple(Verdict(told.seat, told.briefing, False, 0) for told in verdicts)
    referee.record(BriefingsRevealed(verdicts))
    sides = referee.table.scene.sides
    best = max((side.score for side in sides if not side.resigned), default=0)
    winners = tuple(side.seat for side in sides if not side.resigned and side.score == best)
    referee.record(GameFinished(Result(winners, tuple(side.score for side in sides), ending)))
    reveal_secret(referee)


def reveal_secret(referee: Referee) -> None:
    referee.record(SecretRevealed(referee.state.match.chance_state.secret))

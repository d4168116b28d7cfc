"""Stopping a game before its end, and scoring it as it stands."""

from escarmouche_domain.engine.commits import Sender
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.flow import GameAdjudicated
from escarmouche_domain.events.play import ActivationEnded
from escarmouche_domain.refusals import Forbidden, Refusal
from escarmouche_domain.rules.match import undo
from escarmouche_domain.rules.round.ending import finish
from escarmouche_domain.rules.round.scoring import award


def check_sender(referee: Referee, sender: Sender) -> None:
    """A full game cannot be played on, so whoever is in it may ask, and so may its clock."""
    if sender.role != "host" and not referee.context.full:
        raise Forbidden("host_only")
    if sender.seat is not None and referee.state.battle.sides[sender.seat].resigned:
        raise Refusal("decisions.resigned")


def score_as_it_stands(referee: Referee) -> None:
    """As if this round were the last, and ended now. Before the first round, nobody has scored."""
    undo.drop(referee, "lapsed")
    battle = referee.state.battle
    referee.lapse(*battle.pending)
    referee.record(GameAdjudicated(referee.context.full))
    if battle.activation:
        referee.record(ActivationEnded(battle.activation.fighter))
    if battle.status == "playing":
        award(referee, "round")
    finish(referee, "rounds", scored=battle.status == "playing")

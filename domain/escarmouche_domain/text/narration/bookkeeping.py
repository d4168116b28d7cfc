"""Which lines a story can do without."""

from escarmouche_domain.commands import Charge, Improvise
from escarmouche_domain.events import Event, flow, match, play

_BOOKKEEPING = (
    match.DecisionAsked,
    match.DecisionAnswered,
    match.DecisionLapsed,
    match.ClockStopped,
    match.ClockRestarted,
    match.TimeCounted,
    flow.SetupStarted,
    play.ActivationEnded,
    play.GaugeChanged,
)


def is_bookkeeping(event: Event) -> bool:
    """Bookkeeping, and what the next line says better."""
    match event:
        case match.DecisionDelegated():
            return False
        case play.OrderIssued():
            return not isinstance(event.order, Charge | Improvise)
        case play.MarkerLost():
            return event.reason in ("spent", "activated")
        case play.ModifiersRemoved():
            return event.reason == "expired"
        case play.ReactionTaken():
            return event.reaction != "intercept"
        case flow.CardDrawn():
            return event.card != "patrol"
    return isinstance(event, _BOOKKEEPING)

"""A round (un tour): shuffle, then draw until everyone has acted or the last patrol has passed."""

from typing import Literal

from escarmouche_domain.commands import Activate
from escarmouche_domain.decisions import ActivateDecision
from escarmouche_domain.engine.chance import fresh_events, next_card, next_event_card
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, by_id
from escarmouche_domain.events.flow import CardDrawn, EventCardPlayed, RoundEnded, RoundStarted
from escarmouche_domain.events.play import ModifiersRemoved
from escarmouche_domain.rules.effects import Cause, shift_gauge, start_of_round, take_effect
from escarmouche_domain.rules.round.ending import finish, is_decided
from escarmouche_domain.rules.round.scoring import award
from escarmouche_domain.state.steps import Draw, LeadPatrol, StartRound


def start_round(referee: Referee, step: StartRound) -> None:
    """One card per fighter, dead or alive, with the patrol cards and fresh event cards."""
    table = referee.table
    cards = {"patrol": table.numbers.patrol_cards, "event": table.numbers.event_cards}
    for fighter in table.scene.fighters.values():
        card = f"seat:{fighter.seat}"
        cards[card] = cards.get(card, 0) + 1
    referee.record(RoundStarted(step.number, dict(sorted(cards.items()))))
    if scenario := table.scenario:
        effects = scenario.each_round if step.number > 1 else scenario.opening
        take_effect(referee, effects, Cause("effect", table.scene.scenario or ""))
    start_of_round(referee)
    referee.then(Draw())


def draw(referee: Referee, step: Draw) -> None:
    table = referee.table
    waiting = [fighter for fighter in table.fighters() if not fighter.activated]
    if is_decided(table):
        return end_round(referee, "last_standing")
    if not waiting:
        return end_round(referee, "all_activated")
    if table.scene.patrols >= table.numbers.patrol_cards:
        return end_round(referee, "patrols")
    given = referee.supply.card(_possible_cards(table)) if referee.supply else None
    card = given or next_card(referee.state.match.chance_state, referee.chance, table.scene.deck)
    named = card.removeprefix("event:") if card.startswith("event:") else None
    card = "event" if named else card
    owner = int(card.removeprefix("seat:")) if card.startswith("seat:") else None
    seat = table.clockwise(owner)[0]
    referee.record(CardDrawn(card, seat, by_hand=given is not None))
    referee.then(Draw())
    if card == "patrol":
        referee.then(LeadPatrol())
    elif card == "event":
        _play_event_card(referee, named)
    elif ready := tuple(sorted([fighter.id for fighter in waiting if fighter.seat == owner])):
        referee.ask(ActivateDecision(seat=seat, fighters=ready, default=Activate(ready[0])))
    return None


def _possible_cards(table: Table) -> list[str]:
    cards = [card for card, left in sorted(table.scene.deck.items()) if left]
    events = fresh_events(sorted(table.pack.events), table.scene.event_cards) if "event" in cards else []
    return cards + [f"event:{id}" for id in events]


def _play_event_card(referee: Referee, named: str | None) -> None:
    events, played = referee.table.pack.events, referee.table.scene.event_cards
    event = named or next_event_card(referee.state.match.chance_state, referee.chance, list(events), played)
    referee.record(EventCardPlayed(event, by_hand=named is not None))
    take_effect(referee, events[event].effects, Cause("effect", event))


def end_round(referee: Referee, reason: Literal["all_activated", "patrols", "last_standing"]) -> None:
    """Scoring, then gauges, then expiring effects."""
    table = referee.table
    number = table.scene.round
    referee.record(RoundEnded(number, reason))
    award(referee, "round")
    for fighter in by_id(table.fighters()):
        shift_gauge(referee, fighter, -table.numbers.gauge_decay)
    for figure in by_id([*table.fighters(), *table.hostiles()]):
        if expired := tuple(modifier for modifier in figure.modifiers if modifier.until <= number):
            referee.record(ModifiersRemoved(figure.id, expired, "expired"))
    if reason == "last_standing":
        finish(referee, "last_standing")
    elif number >= table.scene.rounds:
        finish(referee, "rounds")
    else:
        referee.then(StartRound(number + 1))

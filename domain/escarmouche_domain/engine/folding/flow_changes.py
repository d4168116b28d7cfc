"""What set-up, cards, rounds and score change."""

from typing import Any

from msgspec.structs import replace

from escarmouche_domain.engine.folding.registry import on_battle, on_state, with_item
from escarmouche_domain.events import flow as e
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Match


def changed_side(battle: Battle, seat: int, **changes: Any) -> Battle:
    return replace(battle, sides=with_item(battle.sides, seat, replace(battle.sides[seat], **changes)))


def _after_lots(match: Match, count: int) -> Match:
    return replace(match, chance_state=replace(match.chance_state, lots=match.chance_state.lots + count))


def _scored(battle: Battle, seat: int, points: int) -> Battle:
    return changed_side(battle, seat, score=battle.sides[seat].score + points)


@on_state(e.TableLaid)
def _table_laid(state: State, event: e.TableLaid) -> tuple[Match, Battle]:
    battle = replace(
        state.battle,
        table=event.table,
        territory=event.territory,
        scenario=event.scenario,
        rounds=event.rounds,
    )
    for seat, zone in enumerate(event.zones):
        battle = changed_side(battle, seat, zone=zone)
    return _after_lots(state.match, event.lots), battle


@on_battle(e.SetupStarted)
def _setup_started(battle: Battle, event: e.SetupStarted) -> Battle:
    return replace(battle, status="setup")


@on_state(e.BriefingChosen)
def _briefing_chosen(state: State, event: e.BriefingChosen) -> tuple[Match, Battle]:
    battle = changed_side(state.battle, event.seat, briefed=True)
    briefings = with_item(battle.briefings, event.seat, event.briefing)
    return _after_lots(state.match, 1), replace(battle, briefings=briefings)


@on_battle(e.ObjectivePlaced)
def _objective_placed(battle: Battle, event: e.ObjectivePlaced) -> Battle:
    return replace(battle, objectives={**battle.objectives, event.objective.id: event.objective})


@on_battle(e.SentinelPlaced)
def _sentinel_placed(battle: Battle, event: e.SentinelPlaced) -> Battle:
    return replace(battle, sentinels={**battle.sentinels, event.sentinel.id: event.sentinel})


@on_battle(e.DeploymentWon)
def _deployment_won(battle: Battle, event: e.DeploymentWon) -> Battle:
    return replace(battle, active_seat=event.seat)


@on_battle(e.BandDeployed)
def _band_deployed(battle: Battle, event: e.BandDeployed) -> Battle:
    fighters = battle.fighters | {fighter.id: fighter for fighter in event.fighters}
    return replace(changed_side(battle, event.seat, reserve=()), fighters=fighters)


@on_battle(e.RoundStarted)
def _round_started(battle: Battle, event: e.RoundStarted) -> Battle:
    fighters = {id: replace(f, activated=False) if f.activated else f for id, f in battle.fighters.items()}
    return replace(
        battle,
        status="playing",
        round=event.round,
        deck=event.deck,
        card=None,
        patrols=0,
        fighters=fighters,
        last_actor=None,
    )


@on_state(e.CardDrawn)
def _card_drawn(state: State, event: e.CardDrawn) -> tuple[Match, Battle]:
    match, battle, card = state.match, state.battle, event.card
    return replace(
        match, chance_state=replace(match.chance_state, cards=match.chance_state.cards + 1)
    ), replace(
        battle,
        deck={**battle.deck, card: battle.deck[card] - 1},
        card=card,
        patrols=battle.patrols + (card == "patrol"),
        active_seat=event.active_seat,
    )


@on_state(e.EventCardPlayed)
def _event_card_played(state: State, event: e.EventCardPlayed) -> tuple[Match, Battle]:
    battle = state.battle
    return _after_lots(state.match, 1), replace(battle, event_cards=(*battle.event_cards, event.event))


@on_battle(e.RoundEnded)
def _round_ended(battle: Battle, event: e.RoundEnded) -> Battle:
    return battle


@on_battle(e.PointsScored)
def _points_scored(battle: Battle, event: e.PointsScored) -> Battle:
    return _scored(battle, event.seat, event.points)


@on_battle(e.BriefingsRevealed)
def _briefings_revealed(battle: Battle, event: e.BriefingsRevealed) -> Battle:
    for verdict in event.verdicts:
        briefings = with_item(battle.briefings, verdict.seat, verdict.briefing)
        battle = replace(_scored(battle, verdict.seat, verdict.points), briefings=briefings)
    return battle


@on_battle(e.PlayerResigned)
def _resigned(battle: Battle, event: e.PlayerResigned) -> Battle:
    fighters = {
        id: replace(f, health=0, reaction=False, modifiers=()) if f.seat == event.seat else f
        for id, f in battle.fighters.items()
    }
    return replace(changed_side(battle, event.seat, resigned=True, reserve=()), fighters=fighters)


@on_battle(e.GameFinished)
def _finished(battle: Battle, event: e.GameFinished) -> Battle:
    return replace(battle, status="finished", result=event.result, steps=())

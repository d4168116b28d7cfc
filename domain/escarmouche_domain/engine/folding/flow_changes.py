"""What set-up, cards, rounds and score change."""

from typing import assert_never

from msgspec.structs import replace

from escarmouche_domain.engine.folding.edits import changed_chance, changed_side, with_item
from escarmouche_domain.events import flow as e
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle
from escarmouche_domain.state.match import Match


def after_flow_event(state: State, event: e.FlowEvent) -> tuple[Match, Battle]:
    match, battle = state.match, state.battle
    match event:
        case e.CardDrawn():
            match = changed_chance(match, cards=match.chance_state.cards + 1)
            battle = _card_drawn(battle, event)
        case e.EventCardPlayed():
            match = _after_lots(match, 1)
            battle = replace(battle, event_cards=(*battle.event_cards, event.event))
        case e.RoundStarted():
            battle = _round_started(battle, event)
        case e.RoundEnded() | e.GameAdjudicated():
            pass
        case e.PointsScored():
            battle = _scored(battle, event.seat, event.points)
        case e.TableLaid():
            match, battle = _after_lots(match, event.lots), _table_laid(battle, event)
        case e.SetupStarted():
            battle = replace(battle, status="setup")
        case e.BriefingChosen():
            match = _after_lots(match, 1)
            battle = _briefed(changed_side(battle, event.seat, briefed=True), event.seat, event.briefing)
        case e.ObjectivePlaced():
            battle = replace(battle, objectives={**battle.objectives, event.objective.id: event.objective})
        case e.SentinelPlaced():
            battle = replace(battle, sentinels={**battle.sentinels, event.sentinel.id: event.sentinel})
        case e.DeploymentWon():
            battle = replace(battle, active_seat=event.seat)
        case e.BandDeployed():
            fighters = battle.fighters | {fighter.id: fighter for fighter in event.fighters}
            battle = replace(changed_side(battle, event.seat, reserve=()), fighters=fighters)
        case e.BriefingsRevealed():
            for verdict in event.verdicts:
                battle = _briefed(battle, verdict.seat, verdict.briefing)
                battle = _scored(battle, verdict.seat, verdict.points)
        case e.PlayerResigned():
            battle = changed_side(_resigned(battle, event.seat), event.seat, forfeited=event.forfeit)
        case e.GameFinished():
            match = replace(match, paused=False)
            battle = replace(battle, status="finished", result=event.result, steps=())
        case _:
            assert_never(event)
    return match, battle


def _after_lots(match: Match, count: int) -> Match:
    return changed_chance(match, lots=match.chance_state.lots + count)


def _scored(battle: Battle, seat: int, points: int) -> Battle:
    return changed_side(battle, seat, score=battle.sides[seat].score + points)


def _briefed(battle: Battle, seat: int, briefing: str | None) -> Battle:
    return replace(battle, briefings=with_item(battle.briefings, seat, briefing))


def _table_laid(battle: Battle, event: e.TableLaid) -> Battle:
    battle = replace(
        battle, table=event.table, territory=event.territory, scenario=event.scenario, rounds=event.rounds
    )
    for seat, zone in enumerate(event.zones):
        battle = changed_side(battle, seat, zone=zone)
    return battle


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


def _card_drawn(battle: Battle, event: e.CardDrawn) -> Battle:
    card, deck = event.card, battle.deck.copy()
    deck[card] -= 1
    return replace(
        battle,
        deck=deck,
        card=card,
        patrols=battle.patrols + (card == "patrol"),
        active_seat=event.active_seat,
    )


def _resigned(battle: Battle, seat: int) -> Battle:
    fighters = {
        id: replace(f, health=0, reaction=False, modifiers=()) if f.seat == seat else f
        for id, f in battle.fighters.items()
    }
    return replace(changed_side(battle, seat, resigned=True, reserve=()), fighters=fighters)

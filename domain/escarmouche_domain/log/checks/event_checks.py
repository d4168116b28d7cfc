"""Whether one event can follow from the state before it."""

from functools import lru_cache

from msgspec.structs import replace

from escarmouche_domain.decisions import VoteDecision
from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.documents.wording import paired, worded
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.engine.chance import digest
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events import Event, flow, match, play
from escarmouche_domain.evolve import evolve
from escarmouche_domain.figures import Combatant
from escarmouche_domain.log.checks import InvalidLog, require
from escarmouche_domain.log.checks.field_checks import World, check_fields
from escarmouche_domain.log.checks.table_checks import (
    MOST_EFFECTS,
    check_arrivals,
    check_copy,
    check_deck,
    check_table,
)
from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.identity import pack_id
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.match.correction import check_correction
from escarmouche_domain.state import State
from escarmouche_domain.state.battle import Battle

_MOST_EVENT_CARDS = 250


def check_event(state: State | None, event: Event) -> None:
    if isinstance(event, match.GameCreated):
        require(state is None, "a game is created only once")
        return _check_creation(event)
    if state is None:
        raise InvalidLog("a log begins with game_created")
    battle = event.battle if isinstance(event, match.BattleCopied) else state.battle
    world = World(state.match.pack, state.match.settings.seats, battle)
    check_fields(event, world)
    _check_seating(state, event)
    _check_asking(state, event)
    _check_course(state, event, world)
    _check_by_hand(state, event)
    return _check_play(state.battle, event)


def _check_creation(event: match.GameCreated) -> None:
    require(2 <= event.settings.seats <= 4, "a game has 2 to 4 seats")
    check_fields(event, World(event.pack, event.settings.seats, evolve(None, event).battle))
    require(pack_id(event.pack) == event.settings.pack, "its pack has been altered: it does not match its id")
    if mistake := _pack_mistake(encode_stored(event.pack)):
        raise InvalidLog(worded("its pack cannot be played: {}", mistake))


@lru_cache(maxsize=4)
def _pack_mistake(document: bytes) -> str | None:
    try:
        read_pack(document, "json")
    except PackError as error:
        return paired(*(replace(error.mistakes[0], line=None).say(language) for language in ("en", "fr")))
    return None


def _check_seating(state: State, event: Event) -> None:
    chance_state = state.match.chance_state
    match event:
        case match.PlayerJoined():
            require(state.match.player(event.seat) is None, "that seat is taken")
            require(state.battle.status == "lobby", "the game has already begun")
            require(all(fighter.seat == event.seat for fighter in event.fighters), "a fighter is another's")
            check_arrivals(state.battle, event.fighters)
        case match.SecretRevealed():
            require(
                digest(event.secret) == chance_state.commitment, "the secret does not match its commitment"
            )
        case match.SecretCommitted():
            require(chance_state.revealed, "the secret before it was never revealed")
        case match.SeatFreed():
            require(state.battle.status == "lobby", "the game has already begun")
            require(state.match.player(event.seat), "nobody sits in that seat")
        case match.StandingOrderSet() | match.TokenReissued() | match.UndoRequested() | match.Undone():
            require(event.seat is None or state.match.player(event.seat), "nobody sits in that seat")
    if isinstance(event, match.UndoRequested | match.Undone):
        point = state.history.at(event.to_seq) if state.history.tail else None
        require(point and point.battle.status != "lobby", "no command of play ends at event {}", event.to_seq)


def _check_asking(state: State, event: Event) -> None:
    match event:
        case match.DecisionAsked(decision=decision):
            require(decision.id == event.seq, "a decision's id is the seq of the event that asks it")
            require(len(state.pending) < 2 * len(state.match.players), "too many decisions are open")
            if isinstance(decision, VoteDecision) and decision.to_seq is not None:
                request = state.match.undo
                require(request and request.to_seq == decision.to_seq, "nobody has asked for that undo")
        case match.DecisionClosed() | match.TimeAdded() | match.ClockStopped() | match.ClockRestarted():
            seats = [decision.seat for decision in state.pending if decision.id == event.decision]
            require(seats == [event.seat], "seat {} has no open decision {}", event.seat, event.decision)


def _check_course(state: State, event: Event, world: World) -> None:
    battle = state.battle
    match event:
        case match.BattleCopied():
            require(not state.history.tail, "only a game's first command copies another")
            check_copy(event.battle, world)
        case flow.TableLaid():
            require(not state.history.tail, "only a game's first command lays the table")
            check_table(event.table, event.zones, world)
        case flow.ObjectivePlaced():
            check_arrivals(battle, (event.objective,))
        case flow.SentinelPlaced():
            check_arrivals(battle, (event.sentinel,))
        case play.HostileArrived():
            check_arrivals(battle, (event.hostile,))
        case flow.BandDeployed():
            require(all(fighter.seat == event.seat for fighter in event.fighters), "a fighter is another's")
            check_arrivals(battle, event.fighters, deploying=event.seat)
        case flow.RoundStarted():
            require(event.round > battle.round, "round {} has already begun", battle.round)
            check_deck(event.deck, 0, world)
        case flow.CardDrawn():
            require(battle.deck.get(event.card), "no {} card is left in the deck", event.card)
        case flow.EventCardPlayed():
            require(battle.card == "event", "the card just drawn is no event card")
            require(len(battle.event_cards) < _MOST_EVENT_CARDS, "too many event cards have been played")
        case flow.GameFinished():
            scores = tuple(side.score for side in battle.sides)
            require(event.result.scores == scores, "the points scored add up to {}", list(scores))


def _check_by_hand(state: State, event: Event) -> None:
    real_table = state.match.settings.chance == "table"
    match event:
        case play.DiceRolled() | flow.CardDrawn() | flow.EventCardPlayed() if event.by_hand:
            require(real_table, "only a game on a real table takes the players' dice and cards")
        case match.Corrected(correction=correction):
            require(real_table or state.match.sandbox, "only a real table or a sandbox is corrected")
            require(state.battle.status == "playing" and state.battle.pending, "no game is being played")
            try:
                placed = check_correction(Table(state.match.pack, state.battle), correction)
            except Refusal as refusal:
                why = paired(refusal.detail(), refusal.detail("fr"))
                raise InvalidLog(worded("its correction cannot be made: {}", why)) from None
            at, table = event.at, state.battle.table
            require(bool(at) == bool(placed), "it has a place if, and only if, it sets a figure down")
            require(not at or (0 <= at.x <= table.width and 0 <= at.y <= table.depth), "it is off the table")


def _check_play(battle: Battle, event: Event) -> None:
    match event:
        case play.FigureWounded() | play.FigureHealed():
            figure = _combatant(battle, event.figure)
            health = figure.health + (event.amount if isinstance(event, play.FigureHealed) else -event.amount)
            require(
                event.health == health <= figure.max_health,
                "{} had {} health of {}, so {} cannot make it {}",
                figure.id,
                figure.health,
                figure.max_health,
                event.amount,
                event.health,
            )
        case play.FigureSlain():
            require(not _combatant(battle, event.figure).health, "{} has health left", event.figure)
        case play.FigureMoved():
            require(event.path, "its path is empty")
            end, table = event.path[-1], battle.table
            require(0 <= end.x <= table.width and 0 <= end.y <= table.depth, "it ends off the table")
        case play.ModifierAdded():
            require(len(_combatant(battle, event.figure).modifiers) < MOST_EFFECTS, "too many effects")
        case play.DiceRolled():
            require(event.successes <= len(event.faces), "it has more successes than dice")
            require(event.by_hand <= len(event.faces), "the players rolled more dice than it has")


def _combatant(battle: Battle, id: str) -> Combatant:
    return battle.fighters.get(id) or battle.hostiles[id]

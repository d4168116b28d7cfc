"""Corrections: the tape measure wins over the model. They need consent as an undo does."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from escarmouche_domain.commands import Activate, Correct, Vote
from escarmouche_domain.decisions import ActivateDecision, OrderDecision, PatrolDecision, VoteDecision
from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table, at_most
from escarmouche_domain.events.match import Corrected, CorrectionDropped, CorrectionRequested, VoteCast
from escarmouche_domain.figures import Combatant, Fighter, Figure, Objective
from escarmouche_domain.geometry.footprints import hypot
from escarmouche_domain.geometry.pathfinding.straight import nearest_free
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.packs.schema import Text
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.match import resign, undo
from escarmouche_domain.rules.round.ending import is_decided
from escarmouche_domain.rules.setup.placing import on_floor
from escarmouche_domain.rules.wounds import drop_relics
from escarmouche_domain.state import State
from escarmouche_domain.state.steps import AskOrder
from escarmouche_domain.text.refusals.real_table_refusals import FIELDS

_OF_A_FIGURE = ("at", "health", "slain_by", "reaction", "activated", "gauge")
_BETWEEN_ORDERS = (ActivateDecision, OrderDecision, PatrolDecision)


def correct(referee: Referee, seat: int, correction: Correct) -> None:
    state, table = referee.state, referee.table
    settings = state.match.settings
    if settings.chance != "table" and not state.match.sandbox:
        raise Refusal("correct.game")
    if state.battle.status != "playing":
        raise Refusal("correct.playing")
    if state.battle.sides[seat].resigned:
        raise Refusal("decisions.resigned")
    if correction.reason.isspace():
        raise Refusal("correct.reason")
    plan(table, correction)
    others = [p.seat for p in state.match.players if p.seat != seat and not p.bot]
    voters = [other for other in others if not state.battle.sides[other].resigned]
    if not voters or (settings.undo == "free" and not _tiring(state)):
        undo.drop(referee, "lapsed")
        return _apply(referee, seat, correction)
    undo.check_may_ask(state, seat)
    referee.record(CorrectionRequested(seat, correction))
    for voter in voters:
        referee.ask(VoteDecision(seat=voter, by=seat, correction=correction, default=Vote(accept=False)))
    return None


def _tiring(state: State) -> bool:
    """Correcting without end would fill the log, so after so many in a row the others are asked."""
    since = takewhile(lambda p: p.kind != "play" or (p.corrected and not p.voted), state.history.backwards())
    return sum(point.corrected for point in since) >= undo.UNASKED


def vote(referee: Referee, decision: VoteDecision, command: Vote) -> None:
    assert decision.correction
    referee.record(VoteCast(decision.seat, command.accept, "correction"))
    if not command.accept:
        referee.lapse(*referee.state.match.votes)
        referee.record(CorrectionDropped(decision.by, "refused"))
    elif not referee.state.match.votes:
        _apply(referee, decision.by, decision.correction)


def plan(table: Table, correction: Correct) -> Position | None:
    """Where the figure would stand, if it is to be set down."""
    figure = check_correction(table, correction)
    return _place(table, figure, correction.at or Point(figure.at.x, figure.at.y)) if figure else None


def check_correction(table: Table, correction: Correct) -> Figure | None:
    """Refuses what makes no sense, and measures nothing. It gives the figure to set down, if there is one."""
    fields = [name for name in _OF_A_FIGURE if getattr(correction, name) is not None]
    scores = correction.score is not None
    if (
        bool(fields) != bool(correction.figure)
        or scores != (correction.seat is not None)
        or not (fields or scores)
    ):
        raise Refusal("correct.what")
    for seat in (correction.seat, correction.slain_by):
        if seat is not None and seat >= len(table.scene.sides):
            raise Refusal("correct.seat", seat=seat)
    if correction.figure is None:
        return None
    figure = _figure(table, correction.figure)
    for name in fields:
        if not _has(table, figure, name, correction):
            raise Refusal("correct.field", figure=table.called(figure.id), field=Text(*FIELDS[name]))
    comes_or_goes = False
    if isinstance(figure, Combatant) and correction.health is not None:
        if correction.health > figure.max_health:
            raise Refusal("correct.health", fighter=table.name(figure), maximum=figure.max_health)
        comes_or_goes = bool(correction.health) != bool(figure.health)
    paused = not isinstance(table.scene.pending[0], _BETWEEN_ORDERS)
    if paused and (comes_or_goes or correction.at or correction.reaction is not None):
        raise Refusal("correct.paused")
    return figure if correction.at or (comes_or_goes and correction.health) else None


def _figure(table: Table, id: str) -> Figure:
    scene = table.scene
    figure = (
        scene.fighters.get(id)
        or scene.hostiles.get(id)
        or scene.sentinels.get(id)
        or scene.objectives.get(id)
    )
    if figure is None or (isinstance(figure, Fighter) and scene.sides[figure.seat].resigned):
        raise Refusal("correct.figure", figure=table.called(id))
    return figure


def _has(table: Table, figure: Figure, field: str, correction: Correct) -> bool:
    """Whether this can be set for the figure as it will be. The dead have only their health, and a killer."""
    if not isinstance(figure, Combatant):
        return field == "at" and not (isinstance(figure, Objective) and figure.carrier)
    alive = bool(figure.health if correction.health is None else correction.health)
    active = table.scene.activation is not None and table.scene.activation.fighter == figure.id
    fighter = figure if alive and isinstance(figure, Fighter) else None
    return {
        "at": alive,
        "health": True,
        "slain_by": correction.health == 0 and correction.slain_by != getattr(figure, "seat", None),
        "reaction": fighter is not None,
        "activated": fighter is not None and not active,
        "gauge": fighter is not None and bool(fighter.profile.spells),
    }[field]


def _place(table: Table, figure: Figure, to: Point) -> Position:
    """A finger is less exact than a tape, so a base that overlaps something is set down against it."""
    there = on_floor(table, figure, to)
    others = [] if isinstance(figure, Objective) else table.others(figure)
    inside = 0 <= to.x <= table.scene.table.width and 0 <= to.y <= table.scene.table.depth
    search = partial(nearest_free, table.relief, there.body, table.gait(None), others)
    at = affordable(search) if inside else None
    if at is None or not at_most(hypot(at.x - to.x, at.y - to.y), 2 * figure.base):
        raise Refusal("correct.place", figure=table.called(figure.id))
    return at


def _apply(referee: Referee, seat: int, correction: Correct) -> None:
    before = referee.table
    at = plan(before, correction)
    referee.record(Corrected(seat, correction, at))
    fallen = before.combatant(correction.figure) if correction.health == 0 else None
    if fallen:
        drop_relics(referee, fallen)
    if fallen and is_decided(referee.table):
        resign.end_early(referee)
    else:
        _ask_afresh(referee, displaced=bool(at or fallen))


def _ask_afresh(referee: Referee, *, displaced: bool) -> None:
    """The open decision stands, with its id and its deadline, unless its choices have changed."""
    table = referee.table
    match table.scene.pending[0]:
        case OrderDecision() as decision if table.fighter(decision.fighter) is None:
            referee.lapse(decision)
            referee.then(AskOrder())
        case ActivateDecision() as decision:
            ready = tuple(
                sorted([f.id for f in table.fighters() if f.seat == decision.seat and not f.activated])
            )
            if ready != decision.fighters:
                referee.lapse(decision)
                if ready:
                    referee.ask(replace(decision, fighters=ready, default=Activate(ready[0])))
        case PatrolDecision() as decision if displaced:
            referee.lapse(decision)  # The step that asked is still first of those left.

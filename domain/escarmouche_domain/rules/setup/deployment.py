"""Set-up: the central sentinel, the roll for who starts, then each player's sentinel and band."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from escarmouche_domain.commands import Deploy, Placement, PlaceSentinel
from escarmouche_domain.decisions import DeploymentDecision, SentinelDecision
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.flow import BandDeployed, DeploymentWon, SentinelPlaced
from escarmouche_domain.figures import Fighter, Sentinel
from escarmouche_domain.geometry.bodies import Body
from escarmouche_domain.geometry.pathfinding.straight import nearest_free
from escarmouche_domain.geometry.points import Point, Position
from escarmouche_domain.pools import Pool
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.abilities import ability_terms
from escarmouche_domain.rules.setup.muster import OFF_TABLE
from escarmouche_domain.rules.setup.placing import Placing, middle, on_floor
from escarmouche_domain.state.steps import AskDeployment, AskSentinel, RollForDeployment, StartRound
from escarmouche_domain.terrain.placement import Room, line_up
from escarmouche_domain.text.names import listed
from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import Budget

_SPARE_BASES = 4
"""A zone must hold this many more than its band, since sentinels may be placed in it first."""


def _centre(table: Table) -> Point:
    return Point(table.centre.x, table.centre.y)


def new_sentinel(table: Table, id: str) -> Sentinel:
    return Sentinel(id=id, at=OFF_TABLE, base=table.numbers.base, height=table.numbers.height)


def roll_for_deployment(referee: Referee, step: RollForDeployment) -> None:
    """One die per fighter; the most successes starts, and tied leaders roll again."""
    table = referee.table
    sentinel = on_floor(table, new_sentinel(table, table.new_id("s")), _centre(table))
    if at := nearest_free(table.relief, sentinel.body, table.gait(sentinel), ()):
        referee.record(SentinelPlaced(replace(sentinel, at=at)))
    leaders = table.clockwise(0)
    while len(leaders) > 1:
        pools = {seat: _deployment_pool(table, seat) for seat in leaders}
        rolls = {seat: referee.roll("setup.deployment", pools[seat], seat=seat).successes for seat in leaders}
        leaders = [seat for seat in leaders if rolls[seat] == max(rolls.values())]
    referee.record(DeploymentWon(leaders[0]))
    turns = [(AskSentinel(seat), AskDeployment(seat)) for seat in table.clockwise(leaders[0])]
    referee.then(*[step for turn in turns for step in turn], StartRound(1))


def _deployment_pool(table: Table, seat: int) -> Pool:
    """A die for each fighter. An ability counts once, however many of them have it."""
    band = table.scene.sides[seat].reserve
    terms = dict.fromkeys(term for fighter in band for term in ability_terms(table, "deployment", fighter))
    return Pool().plus("setup.deployment", len(band)).including(tuple(terms))


def sentinel_placing(table: Table) -> Placing[Sentinel]:
    spacing = table.numbers.sentinel_spacing
    apart = tuple((figure.body, spacing) for figure in table.figures())
    room = Room(within=None, apart=apart, outside=(), margin=0)
    sentinel = new_sentinel(table, table.new_id("s"))
    return Placing(table, sentinel, room, "setup.deployment.sentinel", lambda: {"spacing": spacing})


def ask_sentinel(referee: Referee, step: AskSentinel) -> None:
    """With no legal point, it is not placed. The default goes toward the next player's zone."""
    table = referee.table
    if table.in_play(step.seat):
        neighbour = table.scene.sides[table.clockwise(step.seat + 1)[0]]
        toward = middle((middle(neighbour.zone), _centre(table)))
        if at := referee.measure(partial(sentinel_placing(table).suggestion, toward)):
            referee.ask(SentinelDecision(seat=step.seat, default=PlaceSentinel(Point(at.x, at.y))))


def place_sentinel(referee: Referee, decision: SentinelDecision, command: PlaceSentinel) -> None:
    referee.record(SentinelPlaced(sentinel_placing(referee.table).at(command.at), decision.seat))


def _zone(table: Table, seat: int) -> Room:
    """In the zone, and engaged with nobody."""
    apart = tuple((enemy.body, table.numbers.contact) for enemy in table.fighters())
    return Room(within=table.scene.sides[seat].zone, apart=apart, outside=(), margin=0)


def fighter_placing(table: Table, fighter: Fighter) -> Placing[Fighter]:
    return _placing_in(table, fighter, _zone(table, fighter.seat))


def _placing_in(table: Table, fighter: Fighter, room: Room) -> Placing[Fighter]:
    return Placing(table, fighter, room, "setup.deployment.place", lambda: {"fighter": table.name(fighter)})


def _lined_up(table: Table, seat: int, band: Sequence[Fighter]) -> tuple[Position, ...] | None:
    bodies, others = [fighter.body for fighter in band], [figure.body for figure in table.figures()]
    return line_up(table.relief, bodies, table.gait(None), _zone(table, seat), others, _centre(table))


def check_room(table: Table, seat: int, band: Sequence[Fighter]) -> None:
    spare = replace(band[0], base=table.numbers.base)
    if _lined_up(table, seat, [*band, *[spare] * _SPARE_BASES]) is None:
        raise Refusal("setup.deployment.room", count=len(band))


def ask_deployment(referee: Referee, step: AskDeployment) -> None:
    """Should the zone have become too crowded after all, as many deploy as fit: the game never stalls."""
    table = referee.table
    band = table.scene.sides[step.seat].reserve
    if not band:
        return None
    placements = _as_many_as_fit(table, step.seat, band)
    if not placements:
        return referee.record(BandDeployed(step.seat, ()))
    return referee.ask(DeploymentDecision(seat=step.seat, default=Deploy(placements)))


def _as_many_as_fit(table: Table, seat: int, band: Sequence[Fighter]) -> tuple[Placement, ...]:
    """The widest bases are the first to be left out, so that one of them cannot keep out the rest.

    It has a budget of its own, larger than joining had, since a band that is not deployed is lost.
    """
    left, budget = list(band), Budget(3 * bounds.JUDGING)
    while left:
        if spots := budget.run(partial(_lined_up, table, seat, left), lambda: None, budget.left // 2):
            return tuple(Placement(f.id, Point(at.x, at.y)) for f, at in zip(left, spots, strict=True))
        left.remove(max(reversed(left), key=lambda fighter: fighter.base))
    return ()


def deployed(table: Table, decision: DeploymentDecision, command: Deploy) -> tuple[Fighter, ...]:
    band = table.scene.sides[decision.seat].reserve
    points = {placement.fighter: placement.at for placement in command.placements}
    needed = len(decision.default.placements) if isinstance(decision.default, Deploy) else len(band)
    chosen = [fighter for fighter in band if fighter.id in points]
    if len(chosen) != len(command.placements) or len(chosen) < needed:
        raise Refusal("setup.deployment.band", fighters=listed(map(table.name, band)))
    room, placed, bodies = _zone(table, decision.seat), [], list[Body]()
    for fighter in chosen:
        placed.append(_placing_in(table, fighter, room).at(points[fighter.id], bodies))
        bodies.append(placed[-1].body)
    return tuple(placed)


def deploy(referee: Referee, decision: DeploymentDecision, command: Deploy) -> None:
    referee.record(BandDeployed(decision.seat, deployed(referee.table, decision, command)))

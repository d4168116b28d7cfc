"""Set-up: the secret briefings, then the objectives."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from escarmouche_domain.commands import ChooseBriefing, PlaceObjective
from escarmouche_domain.decisions import BriefingDecision, ObjectiveDecision
from escarmouche_domain.engine.chance import next_lot
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.engine.table import Table
from escarmouche_domain.events.flow import BriefingChosen, ObjectivePlaced, SetupStarted
from escarmouche_domain.figures import Objective
from escarmouche_domain.geometry.pathfinding.straight import nearest_free
from escarmouche_domain.geometry.points import Point
from escarmouche_domain.refusals import Refusal
from escarmouche_domain.rules.setup.muster import OFF_TABLE
from escarmouche_domain.rules.setup.placing import Placing, middle, on_floor, scaled
from escarmouche_domain.state.steps import PlaceObjectives, RollForDeployment
from escarmouche_domain.terrain.placement import Room
from escarmouche_domain.text.names import listed


def begin(referee: Referee) -> None:
    referee.record(SetupStarted())
    scenario, seats = referee.table.scenario, tuple(referee.table.clockwise(0))
    each = scenario.objectives.per_player if scenario and scenario.objectives else 0
    referee.then(PlaceObjectives(seats * each), RollForDeployment())
    ask_briefings(referee, seats)


def ask_briefings(referee: Referee, seats: Iterable[int]) -> None:
    for seat in seats:
        decision = BriefingDecision(seat=seat, default=ChooseBriefing())
        if referee.table.in_play(seat):
            referee.ask(decision)
        else:
            choose_briefing(referee, decision, ChooseBriefing())


def check_briefing(table: Table, command: ChooseBriefing) -> None:
    if command.briefing and command.briefing not in table.pack.briefings:
        known = listed(briefing.name for briefing in table.pack.briefings.values())
        raise Refusal("setup.mission.briefing", briefing=command.briefing, known=known)


def choose_briefing(referee: Referee, decision: BriefingDecision, command: ChooseBriefing) -> None:
    check_briefing(referee.table, command)
    known = list(referee.table.pack.briefings)
    briefing = command.briefing or next_lot(referee.state.match.chance_state, referee.chance, known)
    referee.record(BriefingChosen(decision.seat, briefing))


def new_objective(table: Table, id: str) -> Objective:
    return Objective(id=id, at=OFF_TABLE, base=table.numbers.objective_base, height=table.numbers.sight_lift)


def objective_placing(table: Table) -> Placing[Objective]:
    """Well apart from the other objectives, and out of every zone."""
    numbers, scene = table.numbers, table.scene
    room = Room(
        within=None,
        apart=tuple((objective.body, numbers.objective_spacing) for objective in scene.objectives.values()),
        outside=tuple(side.zone for side in scene.sides if side.zone),
        margin=numbers.objective_margin,
    )
    facts = {"spacing": numbers.objective_spacing, "margin": numbers.objective_margin}
    return Placing(
        table, new_objective(table, table.new_id("o")), room, "setup.mission.objective", lambda: facts
    )


def place_objectives(referee: Referee, step: PlaceObjectives) -> None:
    """The scenario's own first, then the players' in turn. With no legal point, one is not placed."""
    if not referee.table.scene.objectives:
        _place_fixed_objectives(referee)
    table = referee.table
    seats = tuple(seat for seat in step.seats if table.in_play(seat))
    if not seats:
        return
    toward = middle(table.scene.sides[seats[0]].zone)
    if at := referee.measure(partial(objective_placing(table).suggestion, toward)):
        referee.then(PlaceObjectives(seats[1:]))
        referee.ask(ObjectiveDecision(seat=seats[0], default=PlaceObjective(Point(at.x, at.y))))


def _place_fixed_objectives(referee: Referee) -> None:
    scenario = referee.table.scenario
    for point in scenario.objectives.fixed if scenario and scenario.objectives else ():
        table = referee.table
        objective = on_floor(table, new_objective(table, table.new_id("o")), scaled(table.scene.table, point))
        search = partial(nearest_free, table.relief, objective.body, table.gait(objective), (), safe=True)
        if at := referee.measure(search):
            referee.record(ObjectivePlaced(replace(objective, at=at)))


def place_objective(referee: Referee, decision: ObjectiveDecision, command: PlaceObjective) -> None:
    referee.record(ObjectivePlaced(objective_placing(referee.table).at(command.at), decision.seat))

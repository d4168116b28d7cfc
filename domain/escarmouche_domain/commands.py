"""What players and hosts may ask for."""

from typing import Annotated, Literal

from msgspec import Meta

from escarmouche_domain.geometry.points import Point, Waypoint
from escarmouche_domain.packs.effects import Effects
from escarmouche_domain.profiles import Characteristic
from escarmouche_domain.values import (
    MAX_BAND,
    MAX_WAYPOINTS,
    AnyId,
    BriefingId,
    CombatantId,
    Count,
    FighterId,
    ObjectiveId,
    Prose,
    ReserveId,
    Seat,
    SentinelId,
    Seq,
    SpellId,
    Value,
    WellFormed,
)

Path = Annotated[tuple[Waypoint, ...], Meta(max_length=MAX_WAYPOINTS)]
Allow = Annotated[tuple[Literal["climb", "jump"], ...], Meta(max_length=2)]
Reaction = Literal["return_fire", "opportunity_fire", "intercept", "parting_blow"]
Stop = Literal["hidden", "full"]
DecisionKind = Literal[
    "briefing",
    "objective",
    "sentinel",
    "deployment",
    "activate",
    "order",
    "react",
    "flee",
    "move_sentinel",
    "vote",
]


class BaseCommand(Value, frozen=True, tag_field="type"):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class ChooseBriefing(BaseCommand, frozen=True, tag="choose_briefing"):
    """Secretly choose a briefing of the pack; without one, it is drawn."""

    briefing: WellFormed[BriefingId] | None = None


class PlaceObjective(BaseCommand, frozen=True, tag="place_objective"):
    """Place the next objective."""

    at: Point


class PlaceSentinel(BaseCommand, frozen=True, tag="place_sentinel"):
    """Place your sentinel."""

    at: Point


class Placement(Value, frozen=True):
    """Where one fighter is deployed."""

    fighter: WellFormed[ReserveId]
    at: Point


class Deploy(BaseCommand, frozen=True, tag="deploy"):
    """Deploy the whole band in your zone."""

    placements: Annotated[tuple[Placement, ...], Meta(max_length=MAX_BAND)]


class Activate(BaseCommand, frozen=True, tag="activate"):
    """Activate a fighter that has not yet been activated this round."""

    fighter: WellFormed[FighterId]


class Move(BaseCommand, frozen=True, tag="move"):
    """Forward! Give a `path`, or `to` for the cheapest safe walk there.

    With `allow`, the way to `to` may also climb or jump. It then takes as few tests as it can.
    """

    path: Path | None = None
    to: Point | None = None
    allow: Allow = ()


class Charge(BaseCommand, frozen=True, tag="charge"):
    """Follow `path`, if any, then the cheapest safe walk to contact, and attack for free.

    With `allow`, the way to contact may also climb or jump. It then takes as few tests as it can.
    """

    target: WellFormed[CombatantId]
    path: Path | None = None
    allow: Allow = ()


class Fire(BaseCommand, frozen=True, tag="fire"):
    """Fire! Without a weapon, the one that gives the most dice is used."""

    target: WellFormed[CombatantId]
    weapon: WellFormed[AnyId] | None = None


class Suppress(BaseCommand, frozen=True, tag="suppress"):
    """Suppressive fire: no wounds, but the target may lose its markers and flee."""

    target: WellFormed[CombatantId]
    weapon: WellFormed[AnyId] | None = None


class Strike(BaseCommand, frozen=True, tag="strike"):
    """No quarter! Attack a figure in contact."""

    target: WellFormed[CombatantId]
    weapon: WellFormed[AnyId] | None = None


class Cast(BaseCommand, frozen=True, tag="cast"):
    """Hocus Pocus. Without a target, the spell is cast on the caster."""

    spell: WellFormed[SpellId]
    target: WellFormed[CombatantId] | None = None


class FirstAid(BaseCommand, frozen=True, tag="first_aid"):
    """Heal, as the whole activation."""


class Hold(BaseCommand, frozen=True, tag="hold"):
    """Take a reaction marker."""


class Interact(BaseCommand, frozen=True, tag="interact"):
    """Take the scenario's action on an objective in contact."""

    objective: WellFormed[ObjectiveId]


class Improvise(BaseCommand, frozen=True, tag="improvise"):
    """Propose an action. If every opponent accepts, roll the characteristic for the `successes` needed."""

    description: Prose
    characteristic: Characteristic
    successes: Annotated[int, Meta(ge=1, le=30)]
    effects: Effects = ()
    target: WellFormed[CombatantId] | None = None


class EndActivation(BaseCommand, frozen=True, tag="end_activation"):
    """Give up the orders that are left."""


class React(BaseCommand, frozen=True, tag="react"):
    """Take one of the reactions offered."""

    fighter: WellFormed[FighterId]
    reaction: Reaction


class Decline(BaseCommand, frozen=True, tag="decline"):
    """Waive all the reactions offered, and keep the markers."""


class Flee(BaseCommand, frozen=True, tag="flee"):
    """Stop as soon as `hidden` from the shooter, or run the `full` move."""

    stop: Stop


class MoveSentinel(BaseCommand, frozen=True, tag="move_sentinel"):
    """Choose the sentinel that moves on this patrol."""

    sentinel: WellFormed[SentinelId]


class Vote(BaseCommand, frozen=True, tag="vote"):
    """Accept or refuse an undo, a correction or an improvised action."""

    accept: bool


class Undo(BaseCommand, frozen=True, tag="undo"):
    """Take back your last command, or return to the end of the command at `to_seq`."""

    to_seq: Seq | None = None


class Correct(BaseCommand, frozen=True, tag="correct"):
    """Mend a real table's game, or a sandbox, by hand. The others may have to vote.

    For a `figure`, which may be an objective, give what is to change: its place `at`, its `health`, its
    `reaction` and `activated` markers or its `gauge`. `slain_by` gives a seat the kill, if `health` is 0.
    For a `seat`, give its `score`.
    """

    reason: Prose
    figure: WellFormed[AnyId] | None = None
    at: Point | None = None
    health: Annotated[int, Meta(ge=0, le=60)] | None = None
    slain_by: Seat | None = None
    reaction: bool | None = None
    activated: bool | None = None
    gauge: Count | None = None
    seat: Seat | None = None
    score: Annotated[int, Meta(ge=-100_000, le=100_000)] | None = None


class Withdraw(BaseCommand, frozen=True, tag="withdraw"):
    """Withdraw your undo request, correction or improvised action while the others vote."""


class Resign(BaseCommand, frozen=True, tag="resign"):
    """Lose the game and take your fighters off the table."""


class SetStandingOrder(BaseCommand, frozen=True, tag="set_standing_order"):
    """Replace your standing order. A bot answers for you the kinds of decision that you `delegate`.

    With `decline_reactions`, none is offered at all. A vote on an undo or a correction is never delegated.
    """

    decline_reactions: bool = False
    delegate: Annotated[tuple[DecisionKind, ...], Meta(max_length=20)] = ()


class AddTime(BaseCommand, frozen=True, tag="add_time"):
    """Host: push back the deadline of a seat's open decisions."""

    seat: Seat
    seconds: Annotated[int, Meta(ge=1, le=604_800)]


class ForceDefault(BaseCommand, frozen=True, tag="force_default"):
    """Host: answer a seat's open decision with its default."""

    seat: Seat


class ReissueToken(BaseCommand, frozen=True, tag="reissue_token"):
    """Host of a refereed game: replace a seat's token. The answer carries the new one."""

    seat: Seat


class ReplaceSpectatorToken(BaseCommand, frozen=True, tag="replace_spectator_token"):
    """Host: replace the spectator token. The answer carries the new one."""


class Pause(BaseCommand, frozen=True, tag="pause"):
    """Host: stop play, bots and every clock."""


class Resume(BaseCommand, frozen=True, tag="resume"):
    """Host: let a paused game go on."""


class Forfeit(BaseCommand, frozen=True, tag="forfeit"):
    """Host: have a seat lose the game. In the lobby, it may be one that nobody has come to take."""

    seat: Seat


class FreeSeat(BaseCommand, frozen=True, tag="free_seat"):
    """Host, in the lobby: remove a seat's player, or if it is empty, lift its reservation."""

    seat: Seat


class Leave(BaseCommand, frozen=True, tag="leave"):
    """Give up your seat in the lobby. Your token stops working."""


class Adjudicate(BaseCommand, frozen=True, tag="adjudicate"):
    """Host, or any player of a game whose log is full: end the game, and score it as it stands."""


Order = Move | Charge | Fire | Suppress | Strike | Cast | FirstAid | Hold | Interact | Improvise
SetupAnswer = ChooseBriefing | PlaceObjective | PlaceSentinel | Deploy
Answer = SetupAnswer | Activate | Order | EndActivation | React | Decline | Flee | MoveSentinel | Vote
HostCommand = (
    AddTime | ForceDefault | ReissueToken | ReplaceSpectatorToken | Pause | Resume | Forfeit | FreeSeat
)
Command = Answer | Undo | Correct | Withdraw | Resign | SetStandingOrder | Leave | Adjudicate | HostCommand

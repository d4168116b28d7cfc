"""What it takes to open a game and to join one."""

from typing import Annotated, Literal

from msgspec import Meta

from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.terrain import Polygon, Terrain
from escarmouche_domain.packs.numbers import TableSide
from escarmouche_domain.profiles import Band, Profile
from escarmouche_domain.values import MAX_BAND, MAX_SEATS, MIN_SEATS, Count, Id, Name, Seat, Seq, Value

Visibility = Literal["unlisted", "public", "private"]
MAX_DELAY = 2_592_000

ChanceSource = Literal["service", "table"]
UndoPolicy = Literal["consent", "free", "off"]
BotName = Literal["random", "novice", "tactician", "strategist"]
Seats = Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)]
Bots = Annotated[tuple[BotName | None, ...], Meta(max_length=MAX_SEATS)]
Wellness = Annotated[int, Meta(ge=0, le=60)]
Entropy = Annotated[str, Meta(max_length=128)]
ScriptedCard = Annotated[
    str, Meta(pattern=r"^(seat:[0-3]|patrol|event|event:[A-Za-z0-9_.:-]+)$(?!\n)", max_length=54)
]


class Clock(Value, frozen=True):
    """Each decision takes its default after `seconds`; so many `timeouts` in a row forfeit.

    With `total`, each player also has so many seconds for the whole game, and forfeits when they run out.
    """

    seconds: Annotated[float, Meta(ge=0.05, le=2_592_000)] = 2_592_000
    timeouts: Annotated[int, Meta(ge=1, le=1000)] = 3
    total: Annotated[float, Meta(ge=0.05, le=31_536_000)] | None = None


class Reservation(Value, frozen=True, kw_only=True):
    """A seat that only its own invite can take. A `name` or a `band` replaces what the player gives."""

    name: Name | None = None
    band: Id | Band | None = None


Labels = Annotated[tuple[Name, ...], Meta(max_length=16)]
Reservations = Annotated[tuple[Reservation | None, ...], Meta(max_length=MAX_SEATS)]


class Script(Value, frozen=True):
    """Cards and dice fixed in advance. Chance takes over when they run out, or a card is not in the deck."""

    cards: Annotated[tuple[ScriptedCard, ...], Meta(max_length=2000)] = ()
    dice: Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=10_000)] = ()


class Marker(Value, frozen=True):
    """A sentinel or an objective in a position."""

    id: Id
    at: Point


class PlacedHostile(Marker, frozen=True):
    """A hostile in a position: its own numbers, or the id of one of the pack's hostiles."""

    profile: Id | Profile
    health: Wellness | None = None


class PlacedFighter(Marker, frozen=True):
    """A fighter in a position: its own numbers, or the id of a profile of the pack."""

    seat: Seat
    profile: Id | Profile
    name: Name | None = None
    leader: bool = False
    health: Wellness | None = None
    reaction: bool = False
    gauge: Count = 0


class Layout(Value, frozen=True, kw_only=True):
    """A table, in the fields that a new game takes. Without `territory`, any for so many `seats` will do."""

    terrain: Terrain
    width: TableSide | None = None
    depth: TableSide | None = None
    seats: Seats | None = None
    territory: Id | None = None


class StartingPosition(Value, frozen=True, kw_only=True):
    """Where a sandbox game starts, in place of the set-up. `zones` and `briefings` are in seat order."""

    seats: Seats = 2
    round: Annotated[int, Meta(ge=1, le=20)] = 1
    terrain: Terrain = ()
    fighters: Annotated[tuple[PlacedFighter, ...], Meta(max_length=MAX_BAND * MAX_SEATS)]
    hostiles: Annotated[tuple[PlacedHostile, ...], Meta(max_length=40)] = ()
    sentinels: Annotated[tuple[Marker, ...], Meta(max_length=16)] = ()
    objectives: Annotated[tuple[Marker, ...], Meta(max_length=24)] = ()
    zones: Annotated[tuple[Polygon, ...], Meta(max_length=MAX_SEATS)] = ()
    briefings: Annotated[tuple[Id | None, ...], Meta(max_length=MAX_SEATS)] = ()


class NewGame(Value, frozen=True, kw_only=True):
    """A game to open. All is optional: what the host does not choose is drawn or generated.

    `refereed` lets the host reissue a seat's token, and so see its briefing. `own_numbers` lets bands
    bring profiles that are not in the pack. `bots` play seats of a `position`. `pace` is the pause of
    the service's bots before each command, in seconds. `hints` allows hints and reviews while people play
    each other; by default, only a `position` does. With `chance: table`, the players roll the dice and
    draw the cards themselves, and send them with their commands. `reserved` is in seat order, with null for
    an open seat. Games that are asked for alike and share a `table_seed` get the same table, and their
    own dice. `group` is the token of the group to join, which can list its games by their `labels`. With
    a `delay`, whoever has no seat's token and no host's sees the game as it was so many seconds ago.
    """

    name: Name | None = None
    seats: Seats | None = None
    visibility: Visibility = "unlisted"
    pack: Annotated[str, Meta(min_length=1, max_length=80)] | None = None
    scenario: Id | None = None
    territory: Id | None = None
    terrain: Terrain | None = None
    width: TableSide | None = None
    depth: TableSide | None = None
    undo: UndoPolicy = "consent"
    clock: Clock | None = None
    refereed: bool = False
    own_numbers: bool = True
    pace: Annotated[float, Meta(ge=0, le=30)] = 0
    position: StartingPosition | None = None
    bots: Bots = ()
    script: Script | None = None
    seed: Annotated[int, Meta(ge=-(2**53), le=2**53)] | Entropy | None = None
    hints: bool | None = None
    chance: ChanceSource = "service"
    reserved: Reservations = ()
    table_seed: Annotated[int, Meta(ge=-(2**53), le=2**53)] | Entropy | None = None
    group: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    labels: Labels = ()
    delay: Annotated[float, Meta(ge=0, le=MAX_DELAY)] = 0


class NewPlayer(Value, frozen=True, kw_only=True):
    """Who takes the next seat. `band` may be a ready band's id; `entropy` is mixed into every roll."""

    name: Name | None = None
    band: Id | Band | None = None
    entropy: Entropy = ""
    bot: BotName | None = None


class NewFork(Value, frozen=True, kw_only=True):
    """Copy a game from the end of the command at `at`, by default the latest. `bots` is in seat order.

    The service rolls for a fork, even that of a real table, unless `chance` says otherwise. Without
    `undo`, it keeps its source's policy.
    """

    at: Seq | None = None
    bots: Bots = ()
    pace: Annotated[float, Meta(ge=0, le=30)] = 0
    chance: ChanceSource = "service"
    undo: UndoPolicy | None = None
    visibility: Visibility = "unlisted"
    name: Name | None = None

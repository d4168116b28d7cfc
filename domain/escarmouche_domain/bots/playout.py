"""Whole games between bots, in memory. A seed settles a game: who plays what and where, and every die."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from random import Random
from typing import cast

from msgspec import Struct

from escarmouche_domain.bots import choose
from escarmouche_domain.bots.profile_figures import ProfileTotals, profile_totals
from escarmouche_domain.commands import Command
from escarmouche_domain.decide import play
from escarmouche_domain.engine.commits import CommandContext, Join, Sender
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import BriefingsRevealed, DeploymentWon
from escarmouche_domain.lobby import BotName, NewGame, NewPlayer
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.profiles import Band
from escarmouche_domain.rules.opening import create
from escarmouche_domain.state import State
from escarmouche_domain.state.match import Keys
from escarmouche_domain.views import View, view

Chooser = Callable[[BotName, View, Pack, Random], Command]

_OCCASION = CommandContext(datetime.fromtimestamp(0, UTC))
_PATIENCE = 5_000
"""Commands in one round. The largest bands need a few hundred."""


class Stalled(Exception):
    """A game that is not over, and is getting no nearer to its end."""


class BatchSpec(Struct, frozen=True, kw_only=True):
    """What each game is drawn from. The `bots` fill the seats in turn, and `bands` are keyed by a label.

    A name in `bots` is that of one of our bots, or a key of `outside`.
    """

    pack: Pack
    bots: tuple[str, ...]
    bands: dict[str, Band]
    scenarios: tuple[str, ...]
    territories: tuple[str, ...]
    outside: Mapping[str, Callable[[View, Pack, Random], Command]] = {}


class Entrant(Struct, frozen=True):
    bot: str
    band: str


class GameSetup(Struct, frozen=True):
    seed: int
    scenario: str
    territory: str
    entrants: tuple[Entrant, ...]


class Outcome(Struct, frozen=True, kw_only=True):
    """`winner` is null for a draw; `briefings` has each seat's, and whether it was achieved."""

    setup: GameSetup
    winner: int | None
    first: int
    scores: tuple[int, ...]
    briefings: tuple[tuple[str, bool], ...]
    slain: int
    events: dict[str, int]
    profiles: dict[str, ProfileTotals] = {}


def draw_setup(batch: BatchSpec, seed: int) -> GameSetup:
    """Bots change seats from one seed to the next, and a band meets itself only for want of others."""
    rng = Random(f"fixture:{seed}")
    territory, scenario = rng.choice(batch.territories), rng.choice(batch.scenarios)
    seats = len(batch.pack.territories[territory].zones)
    bands, bots = rng.sample(list(batch.bands), len(batch.bands)), batch.bots
    entrants = [Entrant(bots[(seed + seat) % len(bots)], bands[seat % len(bands)]) for seat in range(seats)]
    return GameSetup(seed, scenario, territory, tuple(entrants))


def turns(
    batch: BatchSpec, setup: GameSetup, chooser: Chooser = choose
) -> Iterator[tuple[State, tuple[Event, ...]]]:
    """The state after each command of the game, with that command's events."""
    pack, rng = batch.pack, Random(f"bots:{setup.seed}")
    game = NewGame(
        seats=len(setup.entrants), scenario=setup.scenario, territory=setup.territory, seed=setup.seed
    )
    state, events = create(game, pack, id="playout", pack_id="", keys=Keys(), secret="", now=_OCCASION.now)
    yield state, events
    for entrant in setup.entrants:
        bot = None if entrant.bot in batch.outside else cast(BotName, entrant.bot)
        player = NewPlayer(band=batch.bands[entrant.band], bot=bot)
        state, events = play(state, Sender("host"), Join(player), _OCCASION)
        yield state, events
    commands = Counter[int]()
    while state.battle.result is None:
        commands[state.battle.round] += 1
        if not state.pending or commands[state.battle.round] > _PATIENCE:
            raise Stalled(f"round {state.battle.round} does not end")
        seat = state.pending[0].seat
        if bot := state.match.players[seat].bot:
            command = chooser(bot, view(state, seat), pack, rng)
        else:
            command = batch.outside[setup.entrants[seat].bot](view(state, seat), pack, rng)
        state, events = play(state, Sender("bot", seat), command, _OCCASION)
        yield state, events


def play_out(batch: BatchSpec, setup: GameSetup) -> Outcome:
    commands: list[tuple[Event, ...]] = []
    for state, latest in turns(batch, setup):
        commands.append(latest)
        battle = state.battle
    events = [event for command in commands for event in command]
    assert battle.result
    winners = battle.result.winners
    verdicts = next(event.verdicts for event in events if isinstance(event, BriefingsRevealed))
    return Outcome(
        setup=setup,
        winner=winners[0] if len(winners) == 1 else None,
        # An outside bot may resign before anyone deploys.
        first=next((event.seat for event in events if isinstance(event, DeploymentWon)), 0),
        scores=battle.result.scores,
        briefings=tuple((verdict.briefing, verdict.achieved) for verdict in verdicts),
        slain=sum(not fighter.health for fighter in battle.fighters.values()),
        events=dict(Counter(event.type for event in events)),
        profiles=profile_totals(commands, battle),
    )

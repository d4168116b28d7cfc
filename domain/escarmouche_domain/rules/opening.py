"""The first command of a game: opening a lobby or a sandbox, or copying another game."""

from datetime import datetime
from functools import partial

from msgspec.structs import replace

from escarmouche_domain.decisions import BriefingDecision
from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.engine.chance import Chance, digest, keyed_chance
from escarmouche_domain.engine.commits import CommandContext, Sender
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events import Event
from escarmouche_domain.events.flow import BriefingChosen
from escarmouche_domain.events.match import BattleCopied, GameCreated, PlayerJoined
from escarmouche_domain.evolve import checkpointed, evolve
from escarmouche_domain.lobby import Bots, NewFork, NewGame, Script
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.refusals import Conflict
from escarmouche_domain.rules.dispatch import work_through
from escarmouche_domain.rules.match import clocks
from escarmouche_domain.rules.round.ending import reveal_secret
from escarmouche_domain.rules.setup.battlefield import lay_table
from escarmouche_domain.rules.setup.joining import default_name, distinct, recruit
from escarmouche_domain.rules.setup.mission import ask_briefings
from escarmouche_domain.rules.setup.muster import look_up
from escarmouche_domain.rules.setup.position import set_position
from escarmouche_domain.state import State
from escarmouche_domain.state.history import Checkpoint
from escarmouche_domain.state.match import Keys, Settings
from escarmouche_domain.state.steps import AskAgain
from escarmouche_domain.values import MIN_SEATS

Opened = tuple[State, tuple[Event, ...]]


def create(
    game: NewGame,
    pack: Pack,
    *,
    id: str,
    pack_id: str,
    keys: Keys,
    secret: str,
    now: datetime,
    chance: Chance = keyed_chance,
) -> Opened:
    """For a position, `keys.seats` has a hash per seat. A seed stands in for the secret."""
    if game.seed is not None:
        secret = digest(f"seed:{game.seed}")
    settings = _settings(game, pack, pack_id)
    if game.script:
        _check_cards(game.script, pack, settings.seats)
    sandbox = game.position is not None or game.script is not None or game.seed is not None
    referee = _open(id, settings, pack, keys, secret, now, chance, sandbox=sandbox, script=game.script)
    if any(game.reserved[settings.seats :]):
        raise Conflict("too_many_for_seats", field="reserved", seats=settings.seats)
    if game.position:
        if any(game.reserved):
            raise Conflict("needs_lobby")
        _seat(referee, keys, game.bots, {})
        affordable(partial(set_position, referee, game, game.position))
    elif any(game.bots):
        raise Conflict("needs_position")
    else:
        affordable(partial(lay_table, referee, game))
        for seat, reservation in enumerate(game.reserved):
            if reservation and reservation.band:
                recruit(referee, seat, reservation.band)
    return _close(referee)


def fork(
    source: State, request: NewFork, viewer: int | None, *, id: str, keys: Keys, secret: str, now: datetime
) -> Opened:
    """A sandbox copy with fresh chance. Briefings that the viewer cannot see are asked for again."""
    match, point = source.match, _point(source, request.at)
    settings = replace(match.settings, name=request.name, visibility=request.visibility, pace=request.pace)
    settings = replace(
        settings, undo=request.undo or settings.undo, clock=None, reserved=(), labels=(), delay=0
    )
    settings = replace(settings, hints=source.hints_allowed, chance=request.chance)
    referee = _open(id, settings, match.pack, keys, secret, now, keyed_chance, sandbox=True, script=None)
    _seat(referee, keys, request.bots, {player.seat: player.name for player in match.players})

    battle = point.battle
    revealed = "finished" in (source.battle.status, battle.status)
    known = {seat: id for seat, id in enumerate(battle.briefings) if id and (revealed or seat == viewer)}
    choosing = [decision.seat for decision in battle.pending if isinstance(decision, BriefingDecision)]
    unknown = [side.seat for side in battle.sides if side.briefed and side.seat not in known]
    others = tuple(decision for decision in battle.pending if not isinstance(decision, BriefingDecision))
    sides = tuple(replace(side, briefed=False) for side in battle.sides)
    referee.record(BattleCopied(replace(battle, sides=sides, briefings=(None,) * len(sides), pending=())))
    for seat, briefing in known.items():
        referee.record(BriefingChosen(seat, briefing))
    if battle.status == "finished":
        reveal_secret(referee)
    else:
        referee.steps_left = [AskAgain(others), *battle.steps] if others else [*battle.steps]
        ask_briefings(referee, sorted(unknown + choosing))
    return _close(referee)


def _point(source: State, at: int | None) -> Checkpoint:
    point = source.history.latest if at is None else source.history.at(at)
    if point is None:
        raise Conflict("no_such_point", seq=at or 0)
    if point.battle.status == "lobby":
        raise Conflict("not_started")
    return point


def _check_cards(script: Script, pack: Pack, seats: int) -> None:
    known = {"patrol", "event", *(f"seat:{n}" for n in range(seats)), *(f"event:{id}" for id in pack.events)}
    for card in script.cards:
        if card not in known:
            raise Conflict("bad_card", card=card)


def _settings(game: NewGame, pack: Pack, pack_id: str) -> Settings:
    seats = game.position.seats if game.position else game.seats
    if seats is None and game.territory:
        seats = len(look_up(pack.territories, game.territory, "territories").zones)
    return Settings(
        name=game.name,
        seats=seats or max(MIN_SEATS, len(game.reserved)),
        visibility=game.visibility,
        pack=pack_id,
        undo=game.undo,
        clock=game.clock,
        refereed=game.refereed,
        own_numbers=game.own_numbers,
        pace=game.pace,
        hints=game.position is not None if game.hints is None else game.hints,
        chance=game.chance,
        reserved=game.reserved,
        labels=tuple(dict.fromkeys(game.labels)),
        delay=game.delay,
    )


def _open(
    id: str,
    settings: Settings,
    pack: Pack,
    keys: Keys,
    secret: str,
    now: datetime,
    chance: Chance,
    *,
    sandbox: bool,
    script: Script | None,
) -> Referee:
    created = GameCreated(
        seq=1,
        id=id,
        settings=settings,
        pack=pack,
        sandbox=sandbox,
        script=script,
        commitment=digest(secret),
        secret=secret,
        keys=replace(keys, seats=()),
    )
    referee = Referee(evolve(None, created), CommandContext(now), chance)
    referee.events.append(created)
    return referee


def _seat(referee: Referee, keys: Keys, bots: Bots, names: dict[int, str]) -> None:
    seats = referee.state.match.settings.seats
    if any(bots[seats:]):
        raise Conflict("too_many_for_seats", field="bots", seats=seats)
    for seat in range(seats):
        bot = bots[seat] if seat < len(bots) else None
        key = keys.seats[seat] if seat < len(keys.seats) else ""
        match = referee.state.match
        name = distinct(names.get(seat) or default_name(seat, bot), seat, match)
        clock = None if bot else match.settings.clock
        referee.record(PlayerJoined(seat=seat, name=name, bot=bot, key=key, clock=clock))


def _close(referee: Referee) -> Opened:
    work_through(referee)
    clocks.settle(referee)
    events = tuple(referee.events)
    return checkpointed(None, referee.state, events, Sender("host"), referee.context.now), events

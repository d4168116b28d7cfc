"""Taking a seat with a band."""

import unicodedata
from functools import partial

from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.engine.commits import Sender
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.match import PlayerJoined
from escarmouche_domain.figures import Fighter
from escarmouche_domain.lobby import BotName, NewPlayer, Reservation
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.profiles import Band
from escarmouche_domain.refusals import Conflict, Forbidden
from escarmouche_domain.rules.setup.deployment import check_room
from escarmouche_domain.rules.setup.muster import look_up, muster
from escarmouche_domain.rules.setup.recruitment import band_problems
from escarmouche_domain.state.match import Match

_LONGEST_NAME = 60


def default_name(seat: int, bot: BotName | None) -> str:
    return f"{bot.capitalize() if bot else 'Player'} {seat + 1}"


def distinct(name: str, seat: int, match: Match) -> str:
    """A namesake of another player, or of one who is expected, becomes "Robin (2)"."""
    expected = [r.name for other, r in enumerate(match.settings.reserved) if r and r.name and other != seat]
    reservation = match.settings.reservation(seat)
    names = [player.name for player in match.players] + ([] if reservation and reservation.name else expected)
    taken = {_as_read(each, match.pack) for each in names}
    numbered = [f"{name[: _LONGEST_NAME - 4]} ({number})" for number in range(2, len(taken) + 3)]
    return next(each for each in [name, *numbered] if _as_read(each, match.pack) not in taken)


def _as_read(name: str, pack: Pack) -> str:
    """A faction's name counts as one in both languages, since a bot's follows the reader's."""
    plain = _plain(name)
    for faction in pack.factions.values():
        french = _plain(faction.name.say("fr"))
        if plain == french or plain.startswith(f"{french} ("):
            return _plain(faction.name.en) + plain.removeprefix(french)
    return plain


def _plain(name: str) -> str:
    visible = [c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf"]
    return " ".join("".join(visible).casefold().split())


def join(referee: Referee, sender: Sender, player: NewPlayer, reserved: int | None) -> None:
    match = referee.state.match
    if player.bot and sender.role != "host":
        raise Forbidden("host_only")
    seat = _seat_for(match, reserved)
    fixed = match.settings.reservation(seat) or Reservation()
    chosen = fixed.band or player.band or _band_for(referee)
    fighters = recruit(referee, seat, chosen)
    referee.record(
        PlayerJoined(
            seat=seat,
            name=distinct(fixed.name or player.name or default_name(seat, player.bot), seat, match),
            bot=player.bot,
            band=chosen if isinstance(chosen, str) else None,
            fighters=fighters,
            entropy=player.entropy,
            key=referee.context.key,
            clock=None if player.bot else match.settings.clock,
        )
    )


def recruit(referee: Referee, seat: int, chosen: str | Band) -> tuple[Fighter, ...]:
    match = referee.state.match
    band = look_up(match.pack.bands, chosen, "bands").band if isinstance(chosen, str) else chosen
    own_numbers = match.settings.own_numbers or isinstance(chosen, str)
    if problems := band_problems(match.pack, band, own_numbers=own_numbers):
        raise problems[0]
    fighters = muster(match.pack, band, seat)
    affordable(partial(check_room, referee.table, seat, fighters))
    return fighters


def _seat_for(match: Match, reserved: int | None) -> int:
    empty = [seat for seat in range(match.settings.seats) if match.player(seat) is None]
    if reserved is not None:
        if reserved not in empty:
            raise Conflict("seat_taken")
        return reserved
    for seat in empty:
        if match.settings.reservation(seat) is None:
            return seat
    raise Conflict("seats_reserved" if empty else "game_full")


def _band_for(referee: Referee) -> str:
    """For one who names no band: a ready one that nobody has taken, varying from game to game."""
    match = referee.state.match
    taken = {player.band for player in match.players}
    free = sorted(match.pack.bands.keys() - taken or match.pack.bands)
    return free[int(match.chance_state.commitment, 16) % len(free)]

"""Taking a seat with a band. Set-up begins when the last seat is taken."""

from functools import partial

from escarmouche_domain.engine.affording import affordable
from escarmouche_domain.engine.commits import Sender
from escarmouche_domain.engine.referee import Referee
from escarmouche_domain.events.match import PlayerJoined
from escarmouche_domain.lobby import BotName, NewPlayer
from escarmouche_domain.refusals import Conflict, Forbidden
from escarmouche_domain.rules.setup import mission
from escarmouche_domain.rules.setup.deployment import check_room
from escarmouche_domain.rules.setup.muster import look_up, muster
from escarmouche_domain.rules.setup.recruitment import band_problems


def default_name(seat: int, bot: BotName | None) -> str:
    return f"{bot.capitalize() if bot else 'Player'} {seat + 1}"


def join(referee: Referee, sender: Sender, player: NewPlayer) -> None:
    match = referee.state.match
    pack, seat = match.pack, len(match.players)
    if player.bot and sender.role != "host":
        raise Forbidden("host_only")
    if seat >= match.settings.seats:
        raise Conflict("game_full")
    chosen = player.band or _band_for(referee)
    band = look_up(pack.bands, chosen, "bands").band if isinstance(chosen, str) else chosen
    own_numbers = match.settings.own_numbers or isinstance(chosen, str)
    if problems := band_problems(pack, band, own_numbers=own_numbers):
        raise problems[0]
    fighters = muster(pack, band, seat)
    affordable(partial(check_room, referee.table, seat, fighters))
    referee.record(
        PlayerJoined(
            seat=seat,
            name=player.name or default_name(seat, player.bot),
            bot=player.bot,
            band=chosen if isinstance(chosen, str) else None,
            fighters=fighters,
            entropy=player.entropy,
            key=referee.context.key,
        )
    )
    if seat + 1 == match.settings.seats:
        mission.begin(referee)


def _band_for(referee: Referee) -> str:
    """For one who names no band: a ready one that nobody has taken, varying from game to game."""
    match = referee.state.match
    taken = {player.band for player in match.players}
    free = sorted(match.pack.bands.keys() - taken or match.pack.bands)
    return free[int(match.chance_state.commitment, 16) % len(free)]

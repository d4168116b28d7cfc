"""Whom a token names, and what they may see."""

from typing import Literal

from msgspec import Struct

from escarmouche_domain.engine.commits import Sender
from escarmouche_domain.refusals import Forbidden
from escarmouche_domain.state import State
from escarmouche_service.auth.tokens import hashed
from escarmouche_service.errors import InviteSpent, NotAPlayer, NotInvited, TokenNeeded, UnknownToken


class Caller(Struct, frozen=True):
    role: Literal["player", "host", "spectator", "guest"]
    seat: int | None = None


def viewer(state: State, token: str | None) -> Caller:
    """Raises if they may see nothing at all. Readers come through `Slot.admit`, which adds the delay."""
    return Caller("spectator") if token is None and not _is_private(state) else _caller(state, token)


def check_invite(shown: State, caller: Caller) -> None:
    """The host cannot replace the invite, so it must not outlast the lobby as a way to watch."""
    if caller.role == "guest" and _is_private(shown) and shown.battle.status != "lobby":
        raise InviteSpent


def commander(state: State, token: str | None) -> Sender:
    caller = _caller(state, token)
    if caller.role == "player" or caller.role == "host":
        return Sender(caller.role, caller.seat)
    raise NotAPlayer


def joiner(state: State, token: str | None) -> Sender:
    role = _caller(state, token).role
    if role == "guest" or role == "host":
        return Sender(role)
    raise NotInvited


def reserved_seat(state: State, token: str | None) -> int | None:
    """The seat whose own invite this is."""
    key, invites = hashed(token or ""), state.match.keys.invites
    return invites.index(key) if key in invites else None


def check_host(state: State, token: str | None) -> None:
    if _caller(state, token).role != "host":
        raise Forbidden("host_only")


def _is_private(state: State) -> bool:
    """An import has no spectator token, so it is open to whoever has its id."""
    return state.match.settings.visibility == "private" and not state.match.imported


def _caller(state: State, token: str | None) -> Caller:
    if token is None:
        raise TokenNeeded
    # Hashes are compared, so the time that a comparison takes says nothing about a token.
    key, keys = hashed(token), state.match.keys
    if key in keys.seats:
        return Caller("player", keys.seats.index(key))
    if key in (keys.host, keys.group):
        return Caller("host")
    if key in (keys.spectator, keys.group_spectator):
        return Caller("spectator")
    if key == keys.invite or key in keys.invites:
        return Caller("guest")
    raise UnknownToken

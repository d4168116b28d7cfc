"""What callers send, beside the domain's own commands and new games."""

from typing import Annotated

from msgspec import Meta

from escarmouche_domain.advice.shapes import Supposition
from escarmouche_domain.commands import Command
from escarmouche_domain.lobby import NewPlayer, ScriptedCard
from escarmouche_domain.values import Seq, Value

Token = Annotated[str, Meta(min_length=1, max_length=200)]


class Envelope(Value, frozen=True, kw_only=True):
    """A command, with the guards against sending it late or twice.

    `decision` is the id of the pending entry that it answers. Without `expected_seq`, a command that loses
    a race is judged again on the new state. A repeated `idempotency_key` gets the first answer.

    At a real table, `dice` has the faces rolled and `cards` the cards drawn, each in the order that they are
    needed. With `roll_rest`, the service rolls and draws whatever else the command needs.
    """

    command: Command
    decision: Seq | None = None
    expected_seq: Seq | None = None
    idempotency_key: Annotated[str, Meta(min_length=1, max_length=128)] | None = None
    dice: Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=10_000)] = ()
    cards: Annotated[tuple[ScriptedCard, ...], Meta(max_length=2000)] = ()
    roll_rest: bool = False


class PreviewRequest(Envelope, frozen=True, kw_only=True):
    """A command's envelope. With `suppose`, its order is judged as that fighter's, and needs no seat."""

    suppose: Supposition | None = None


class JoinRequest(NewPlayer, frozen=True, kw_only=True):
    """Take the next seat. Give the `invite` here, or it or the host's token as a Bearer token.

    `band` may be a ready band's id; `entropy` is mixed into every roll. Only the host seats a `bot`.
    """

    invite: Token | None = None

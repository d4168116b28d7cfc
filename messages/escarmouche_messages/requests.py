"""What callers send, beside the domain's own commands and new games."""

from typing import Annotated

from msgspec import Meta

from escarmouche_domain.commands import Command
from escarmouche_domain.lobby import NewPlayer
from escarmouche_domain.values import Seq, Value

Token = Annotated[str, Meta(min_length=1, max_length=200)]


class Envelope(Value, frozen=True, kw_only=True):
    """A command, with the guards against sending it late or twice.

    `decision` is the id of the pending entry that it answers. Without `expected_seq`, a command that loses
    a race is judged again on the new state. A repeated `idempotency_key` gets the first answer.
    """

    command: Command
    decision: Seq | None = None
    expected_seq: Seq | None = None
    idempotency_key: Annotated[str, Meta(min_length=1, max_length=128)] | None = None


class JoinRequest(NewPlayer, frozen=True, kw_only=True):
    """Take the next seat. Give the `invite` here, or it or the host's token as a Bearer token.

    `band` may be a ready band's id; `entropy` is mixed into every roll. Only the host seats a `bot`.
    """

    invite: Token | None = None

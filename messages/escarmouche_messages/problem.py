"""What callers are told when a request fails."""

from msgspec import Struct

from escarmouche_domain.engine.by_hand import Needed
from escarmouche_domain.events import Event


class Mistake(Struct, frozen=True, omit_defaults=True):
    """One thing wrong with a request or a file, and where."""

    place: str
    detail: str
    line: int | None = None


class Problem(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An error, after RFC 9457. Programs read `code`; people read `detail`.

    `rule` is the id of the rule that forbids a command. `errors` gives the places of mistakes in a
    request or a file. `retry_after` is in seconds. With the code `chance_needed` come what is `needed`,
    the `events` that would have happened so far, and their `narration`.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    rule: str | None = None
    errors: tuple[Mistake, ...] = ()
    retry_after: int | None = None
    needed: Needed | None = None
    events: tuple[Event, ...] | None = None
    narration: tuple[str, ...] | None = None

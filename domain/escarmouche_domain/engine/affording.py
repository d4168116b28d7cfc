"""Refusing what would take too much work to judge."""

from collections.abc import Callable
from typing import NoReturn, TypeVar

from escarmouche_domain.refusals import Conflict
from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import Budget

T = TypeVar("T")


def affordable(work: Callable[[], T], units: int | None = None) -> T:
    """`work` must roll no die, or the refusal would tell something of it."""
    return Budget(units or bounds.JUDGING).run(work, _refuse)


def _refuse() -> NoReturn:
    raise Conflict("too_costly")

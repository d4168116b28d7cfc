"""Keeping each part of the options within its bound."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from escarmouche_domain.work import bounds
from escarmouche_domain.work.meter import Budget

T = TypeVar("T")


class PartBudgets:
    """Gives each part of the options its own budget, so that a costly one does not crowd out the others."""

    fell_short = False

    def one(self, work: Callable[[], T]) -> T | None:
        return Budget(bounds.OPTIONS).run(work, self._give_up)

    def each(self, pieces: Iterable[Callable[[], T | None]]) -> Iterator[T]:
        budget = Budget(bounds.OPTIONS)
        return filter(None, [budget.run(piece, self._give_up, bounds.OPTIONS // 2) for piece in pieces])

    def _give_up(self) -> None:
        self.fell_short = True

"""A pool of dice, term by term: it gives the roll, the odds and the explanation."""

from typing import Final

from escarmouche_domain.values import ABILITY, Term

__all__ = ["ABILITY", "Pool", "Term"]


class Pool:
    """Immutable. Bots make these by the thousand, so it keeps its running total."""

    __slots__ = ("_total", "terms")

    def __init__(self, terms: tuple[Term, ...] = (), total: int | None = None) -> None:
        self.terms: Final = terms
        self._total: Final = sum([term.dice for term in terms]) if total is None and terms else total or 0

    @property
    def size(self) -> int:
        return self._total if self._total > 0 else 0

    def plus(self, rule: str, dice: int) -> "Pool":
        return Pool(self.terms + (Term(rule, dice),), self._total + dice) if dice else self  # noqa: RUF005

    def minus(self, rule: str, dice: int) -> "Pool":
        return self.plus(rule, -dice)

    def including(self, terms: tuple[Term, ...]) -> "Pool":
        return Pool(self.terms + terms) if terms else self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pool) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(self.terms)

    def __reduce__(self) -> tuple[object, ...]:
        return Pool, (self.terms,)

    def __repr__(self) -> str:
        return f"Pool({self.terms})"

"""A pool of dice, term by term: it gives the roll, the odds and the explanation."""

from typing import Self

from msgspec import Struct

from escarmouche_domain.values import Signed


class Term(Struct, frozen=True, gc=False):
    """The dice that one rule adds to a pool, or takes from it."""

    rule: str
    dice: Signed


class Pool(Struct, frozen=True):
    terms: tuple[Term, ...] = ()

    @property
    def size(self) -> int:
        return max(0, sum([term.dice for term in self.terms]))

    def plus(self, rule: str, dice: int) -> Self:
        return type(self)((*self.terms, Term(rule, dice))) if dice else self

    def minus(self, rule: str, dice: int) -> Self:
        return self.plus(rule, -dice)

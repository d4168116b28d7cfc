"""A pool of dice, term by term: it gives the roll, the odds and the explanation."""

from typing import Self

from msgspec import Struct

from escarmouche_domain.values import Signed

ABILITY = "ability."
"""Followed by an ability's id, it is the rule of the term that the ability adds to a pool."""


class Term(Struct, frozen=True, gc=False):
    """The dice that one rule adds to a pool, or takes from it. An ability's rule is `ability.ID`."""

    rule: str
    dice: Signed

    @property
    def ability(self) -> str | None:
        return self.rule.removeprefix(ABILITY) if self.rule.startswith(ABILITY) else None


class Pool(Struct, frozen=True):
    terms: tuple[Term, ...] = ()

    @property
    def size(self) -> int:
        return max(0, sum([term.dice for term in self.terms]))

    def plus(self, rule: str, dice: int) -> Self:
        return type(self)((*self.terms, Term(rule, dice))) if dice else self

    def minus(self, rule: str, dice: int) -> Self:
        return self.plus(rule, -dice)

    def including(self, terms: tuple[Term, ...]) -> Self:
        return type(self)(self.terms + terms) if terms else self

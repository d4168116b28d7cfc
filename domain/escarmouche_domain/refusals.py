"""Why a command is refused, in words that a player can act on."""

import re

from escarmouche_domain.packs.schema import Text
from escarmouche_domain.text.narration.voice import elides, printable
from escarmouche_domain.text.refusals import (
    band_refusals,
    match_refusals,
    order_refusals,
    real_table_refusals,
    setup_refusals,
)
from escarmouche_domain.values import Language

Fact = str | int | float | Text

SENTENCES: dict[str, tuple[str, str]] = {
    **band_refusals.SENTENCES,
    **match_refusals.SENTENCES,
    **order_refusals.SENTENCES,
    **real_table_refusals.SENTENCES,
    **setup_refusals.SENTENCES,
}
"""In English and French, by rule id or, for what no rule covers, by code. A case is `ID:CASE`."""

_ELIDABLE = re.compile(r"\b(d|qu)e (?=\{(\w+)\})")


class Refusal(Exception):
    """A rule forbids the command. A `case` picks another of the rule's sentences."""

    def __init__(self, key: str, case: str | None = None, /, **facts: Fact) -> None:
        super().__init__(key)
        self.key = key
        self.case = case
        self.facts = facts

    @property
    def rule(self) -> str | None:
        return self.key

    @property
    def code(self) -> str:
        return "forbidden_by_rule"

    def detail(self, language: Language = "en") -> str:
        english, french = SENTENCES[f"{self.key}:{self.case}" if self.case else self.key]
        words = {name: _say(fact, language) for name, fact in self.facts.items()}
        return printable((_elided(french, words) if language == "fr" else english).format_map(words))

    def __str__(self) -> str:
        return f"{self.key}: {self.detail()}"


class Conflict(Refusal):
    """The request is well formed and breaks no rule of play, but cannot be used."""

    @property
    def rule(self) -> None:
        return None

    @property
    def code(self) -> str:
        return self.key


class Forbidden(Conflict):
    """The command is not this sender's to give."""


def _elided(french: str, words: dict[str, str]) -> str:
    """`de` and `que` lose their vowel before a name that starts with one."""
    return _ELIDABLE.sub(lambda found: f"{found[1]}’" if elides(words[found[2]]) else found[0], french)


def _say(fact: Fact, language: Language) -> str:
    if isinstance(fact, Text):
        return fact.say(language)
    if isinstance(fact, float):
        number = f"{round(fact, 2):g}"
        return number.replace(".", ",") if language == "fr" else number
    return str(fact)

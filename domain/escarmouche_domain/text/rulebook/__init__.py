"""A name and a short text for every rule id. The manual, docs/rules.md, has the whole rules.

In the files, `{step}` stands for that number of the pack.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert
from msgspec.structs import asdict

from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.values import ABILITY, Language

_CHAPTERS = ("game", "movement", "orders", "match")
_KINDS = {
    "infantry": ("infantry", "infanterie"),
    "cavalry": ("cavalry", "cavalerie"),
    "animal": ("animal", "animal"),
    "machine": ("machine", "machine"),
}


class Rule(Struct, frozen=True):
    """What an id in a refusal, a roll or a wound stands for. A clause is `part_of` a rule of the manual."""

    id: str
    name: str
    text: str
    part_of: str | None


class Rulebook(Struct, frozen=True):
    """Every rule, each followed by its clauses."""

    rules: tuple[Rule, ...]


class _Wording(Struct, frozen=True):
    en: tuple[str, str]
    fr: tuple[str, str]
    clause: bool = False


@cache
def _wordings() -> dict[str, _Wording]:
    chapters = [(files(__name__) / f"{chapter}.toml").read_text("utf-8") for chapter in _CHAPTERS]
    return convert(tomllib.loads("\n".join(chapters)), dict[str, _Wording])


def rulebook(pack: Pack, language: Language = "en") -> Rulebook:
    """With the pack's own numbers, and its abilities as `ability.ID`."""
    numbers = {name: _say(value, language) for name, value in asdict(pack.numbers).items()}
    rules, whole = [], None
    for id, wording in _wordings().items():
        name, text = wording.fr if language == "fr" else wording.en
        rules.append(Rule(id, name, text.format_map(numbers), whole if wording.clause else None))
        whole = whole if wording.clause else id
        if id == "ability":
            rules += [rule for rule in _abilities(pack, language) if rule.id not in _wordings()]
    return Rulebook(tuple(rules))


def _abilities(pack: Pack, language: Language) -> Iterator[Rule]:
    for id, ability in pack.abilities.items():
        name = ability.name.say(language)
        yield Rule(ABILITY + id, name, ability.text.say(language) if ability.text else name, "ability")


def _say(value: float | tuple[str, ...], language: Language) -> str:
    french = language == "fr"
    if isinstance(value, tuple):
        return ", ".join(_KINDS[kind][french] for kind in value) or ("aucun" if french else "none")
    return f"{value:g}".replace(".", "," if french else ".")

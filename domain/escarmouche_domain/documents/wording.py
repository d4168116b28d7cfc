"""What is said of a faulty file, in both languages.

A message is written once, in English, where the mistake is found. Its French is in `french/`, under the same
template. A fixed message needs no more than that; one with facts in it is built by `worded`.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from escarmouche_domain.values import Language

_CATALOGUES = ("documents", "packs", "bands", "logs")
_COMPLAINTS = (
    (r"Expected '(.+?)'", "il manque « {0} »"),
    (r"Expecting '(.)' delimiter", "il manque « {0} »"),
    (r"Expected newline", "il faut aller à la ligne après une valeur"),
    (r"Expecting property name", "il faut un nom de champ entre guillemets droits"),
    (r"(?:Invalid|Expecting) value$", "valeur absente ou mal écrite"),
    (r"Cannot (?:overwrite|declare|redefine|mutate)|Duplicate", "cette clé est déjà définie"),
    (r"Unclosed array", "une liste n’est pas refermée"),
    (r"Unclosed inline table", "une table n’est pas refermée"),
    (r"Unterminated string|Illegal character '\\n'", "un texte n’est pas refermé"),
    (r"Illegal character|Invalid control|Found invalid", "caractère interdit"),
    (r"Illegal trailing comma", "virgule en trop"),
    (r"Extra data", "il y a du texte après la fin"),
    (r"JSON is malformed", "ce n’est pas du JSON"),
    (r"Object missing required field (`.*?`)", "il manque le champ {0}"),
    (r"Object contains unknown field (`.*?`)", "champ {0} inconnu"),
    (r"Invalid (?:enum )?value (.*) - at (`.*`)", "{0} n’est pas une valeur possible de {1}"),
    (r".* - at (`.*`)", "la valeur de {0} n’a pas la forme attendue"),
    (r"Expected `object`", "il faut un objet JSON"),
)


class Worded(str):
    """English text that knows its French."""

    french: str


@cache
def catalogue() -> dict[str, str]:
    folder = files("escarmouche_domain.documents") / "french"
    return tomllib.loads("\n".join((folder / f"{name}.toml").read_text("utf-8") for name in _CATALOGUES))


def paired(english: str, french: str) -> Worded:
    both = Worded(english)
    both.french = french
    return both


def worded(template: str, *facts: object) -> Worded:
    """A fact that is not `Worded` itself, such as a file's own text, is never translated."""
    in_french = [fact.french if isinstance(fact, Worded) else fact for fact in facts]
    return paired(template.format(*facts), catalogue().get(template, template).format(*in_french))


def either(choices: Iterable[str]) -> Worded:
    english, french = zip(*[(choice, getattr(choice, "french", choice)) for choice in choices], strict=True)
    return paired(" or ".join(english), " ou ".join(french))


def said(message: str, language: Language) -> str:
    if language != "fr":
        return str(message)
    return message.french if isinstance(message, Worded) else catalogue().get(message, message)


def complaint(text: str) -> Worded:
    """What a library's parser says, which is in English, with the gist of it in French."""
    for pattern, french in _COMPLAINTS:
        if match := re.match(pattern, text):
            return paired(text, french.format(*match.groups()))
    return paired(text, "erreur de syntaxe")

"""The contract's descriptions, taken from the docstrings of the routes, the types and their fields."""

import ast
import re
import sys
from functools import cache
from inspect import getsource
from itertools import pairwise


def paragraphs(docstring: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", docstring.strip())]


def about_type(cls: type) -> str | None:
    return cls.__doc__ and "\n\n".join(paragraphs(cls.__doc__))


def about_fields(cls: type) -> dict[str, str]:
    own = [base for base in reversed(cls.__mro__) if base.__module__.startswith("escarmouche_")]
    return {name: text for base in own for name, text in _field_notes(base.__module__)[base.__name__].items()}


@cache
def _field_notes(module: str) -> dict[str, dict[str, str]]:
    """Python drops the string that follows a field, so it is read from the source."""
    notes: dict[str, dict[str, str]] = {}
    for node in ast.parse(getsource(sys.modules[module])).body:
        if isinstance(node, ast.ClassDef):
            notes[node.name] = {}
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(ast.Constant(str(text))):
                        notes[node.name][name] = " ".join(text.split())
    return notes

"""A bot of the user's own, named `module:function` or `file.py:function`."""

import inspect
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, get_args

import click
import msgspec

from escarmouche_domain.commands import Command
from escarmouche_domain.lobby import BotName
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.text.narration import printable
from escarmouche_domain.views import View
from escarmouche_domain.views.copies import detached


class NotACommand(Exception):
    pass


class OutsideBot(msgspec.Struct, frozen=True):
    """It goes to other processes by name, and each imports it."""

    name: str

    def __call__(self, view: View, pack: Pack, rng: Random) -> Command:
        # What it prints must not get into the JSON.
        with redirect_stdout(sys.stderr):
            answer = _function(self.name)(detached(view), pack, rng)
        try:
            command: Command = msgspec.convert(msgspec.to_builtins(answer), Command)
        except (msgspec.ValidationError, TypeError) as error:
            raise NotACommand(f"{self.name} returned {repr(answer)[:200]}: {error}") from None
        return command


def outside_bots(names: tuple[str, ...]) -> dict[str, OutsideBot]:
    """Those of these names that are not the project's bots, each loaded once to find mistakes early."""
    bots = {name: OutsideBot(name) for name in names if name not in get_args(BotName)}
    for name in bots:
        if ":" not in name:
            raise _refusal(f"'{name}' is neither MODULE:FUNCTION nor one of: {', '.join(get_args(BotName))}.")
        try:
            with redirect_stdout(sys.stderr):
                function = _function(name)
        except Exception as error:
            raise _refusal(f"cannot load {name}: {type(error).__name__}: {error}") from None
        try:
            inspect.signature(function).bind("view", "pack", "rng")
        except (TypeError, ValueError):
            raise _refusal(f"{name} must be a function of three arguments: view, pack, rng.") from None
    return bots


@cache
def _function(name: str) -> Callable[..., Any]:
    module, _, attribute = name.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = Path(module).resolve().parent, Path(module).stem
    sys.path.insert(0, os.fspath(folder))
    function: Callable[..., Any] = getattr(import_module(module), attribute)
    return function


def _refusal(message: str) -> click.BadParameter:
    return click.BadParameter(printable(message), param_hint="--bot")

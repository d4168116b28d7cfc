"""The public Python names, and how each can be called."""

import inspect
import sys
import typing
from importlib import import_module

import msgspec

PUBLIC = {
    "escarmouche_api.cli": "main",
    "escarmouche_api.client": "ApiError Client Feed Game Unknown Unreachable Update",
    "escarmouche_api.client.channel": "Channel Frame",
    "escarmouche_api.client.feed": "AnyCommand",
    "escarmouche_api.client.games": "Json",
    "escarmouche_api.client.link": "Link Query",
    "escarmouche_api.messages": "NamedPack Problem ResultFrame",
    "escarmouche_domain.advice.shapes": "Option",
    "escarmouche_domain.battle": "Status",
    "escarmouche_domain.bots": "choose",
    "escarmouche_domain.commands": "Answer Command Order",
    "escarmouche_domain.decisions": "Decision",
    "escarmouche_domain.events": "Event",
    "escarmouche_domain.values": "Language",
    "escarmouche_service.embedded.binary": "server_binary",
    "escarmouche_service.messages": "Envelope EventPage Joined",
}
"""What the docs, examples and client name. The types in their signatures and fields are public too."""


def public_names():
    """Each name as `module:name`, with its description."""
    found = {}
    waiting = [f"{module}:{name}" for module, names in PUBLIC.items() for name in names.split()]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found[path] = described(imported(path))
            waiting += _named_by(imported(path))
    return dict(sorted(found.items()))


def imported(path):
    module, _, name = path.partition(":")
    return getattr(import_module(module), name)


def described(thing):
    """Its members, each with its parameters if it can be called. The member `()` is the thing itself."""
    if inspect.isfunction(thing):
        return {"()": _parameters(thing)}
    if not inspect.isclass(thing):
        return {}
    members = {name: _parameters(member) if callable(member) else None for name, member in _members(thing)}
    if issubclass(thing, msgspec.Struct | tuple) or "__init__" in members:
        members["()"] = _parameters(thing)
    return members


def call_breaks(old, new):
    """Why a call that fitted the old parameters might not fit the new."""
    by_name = {parameter["name"]: parameter for parameter in new}
    for index, was in enumerate(old):
        now = by_name.get(was["name"])
        if now is None:
            yield f"{was['name']} is gone"
        elif was["positional"] and not (now["positional"] and new.index(now) == index):
            yield f"{was['name']} has moved"
        elif now["required"] and not was["required"]:
            yield f"{was['name']} is now required"
    for name in by_name.keys() - {parameter["name"] for parameter in old}:
        if by_name[name]["required"]:
            yield f"{name} is new and required"


def _parameters(function):
    parameters = [
        {
            "name": each.name,
            "positional": each.kind <= each.POSITIONAL_OR_KEYWORD,
            "required": each.default is each.empty
            and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD),
        }
        for each in inspect.signature(function).parameters.values()
    ]
    return {"async": inspect.iscoroutinefunction(function), "parameters": parameters}


def _is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("escarmouche_")


def _members(kind):
    for base in filter(_is_ours, reversed(kind.__mro__)):
        for name, member in vars(base).items():
            if not name.startswith("_") or (name.endswith("__") and inspect.isfunction(member)):
                yield name, getattr(member, "__func__", member)


def _named_by(thing):
    """Our classes in a thing's annotations, and our aliases, such as `Effect`."""
    if _is_ours(thing):
        yield f"{thing.__module__}:{thing.__name__}"
        members = (getattr(member, "fget", member) for _, member in _members(thing))
        annotated = [thing, *filter(inspect.isfunction, members)]
    else:
        annotated = [thing] if inspect.isfunction(thing) else []
    hints = [hint for each in annotated for hint in typing.get_type_hints(each, include_extras=True).values()]
    for hint in (part for whole in hints or [thing] for part in _within(whole)):
        if _is_ours(hint):
            yield f"{hint.__module__}:{hint.__name__}"
        elif annotated and typing.get_origin(hint):
            yield from _aliases(hint)


def _within(hint):
    yield hint
    for argument in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from _within(argument)


def _aliases(hint):
    for module in [module for name, module in sys.modules.items() if name.startswith("escarmouche_")]:
        for name, value in vars(module).items():
            if value is hint and not name.startswith("_") and f"\n{name} = " in inspect.getsource(module):
                yield f"{module.__name__}:{name}"

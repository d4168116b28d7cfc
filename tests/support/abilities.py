"""Positions in which the pack has abilities."""

from tests.support.positions import PACK, entry, lay_out, pack_with

SUCH = ["such"]
"""The abilities of a figure that has the one under test."""


def pack_of(such, **others):
    return pack_with(abilities={id: entry(**fields) for id, fields in {"such": such, **others}.items()})


def laid_with(such, *things, **request):
    return lay_out(*things, pack=pack_of(such) if such else PACK, **request)


def start_with(such, *things, **request):
    """The position, with `a` activated, in a pack whose ability `such` has these fields."""
    return laid_with(such, *things, **request).activate("a")


def dice(pool, by=1, **fields):
    return {"dice": [{"pool": pool, "by": by, **fields}]}


def used(game):
    """Who has been said to use an ability."""
    return [event.figure for event in game.told("ability_used")]

"""The most work that each kind of request may take, in the meter's units. See docs/operations.md.

These bounds, and whatever a rule charges, decide events: a change to either is a change of rules.
"""

from typing import Final

JUDGING: Final = 3_000_000
"""For judging an order, a correction, a band's room or a new table. Past it, the request is refused."""

RESOLVING: Final = 3_000_000
"""For all that follows from one command. Past it, that is simplified, since a game must always go on."""

EVENTS: Final = 3000
"""A command that has made this many events is simplified too."""

FIGURES: Final = 500
"""No hostile arrives once a game has seen this many fighters and hostiles, dead or alive."""

MODIFIERS: Final = 250
"""The changes to its characteristics that one figure can bear."""

OPTIONS: Final = 1_000_000
"""For each of: the other orders, the charges, the example moves, and the areas. The rest is left out."""

PREVIEW: Final = 4_000_000
"""Past it, a preview is refused."""

HINTS: Final = 12_000_000
"""Past it, hints are refused. The search for orders stops well short of it by itself."""

BOT: Final = 6_000_000
"""Past it, a bot answers at random within a quarter as much again, or else takes the default."""

PACK: Final = 20_000_000
"""For checking an uploaded pack. Past it, the pack is refused."""

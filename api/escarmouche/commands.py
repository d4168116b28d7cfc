"""Each command, such as `Move` or `Fire`, and `Command`, their union."""

from escarmouche_domain.commands import *  # noqa: F403

"""Each decision that a game may wait for, and `Decision`, their union."""

from escarmouche_domain.decisions import *  # noqa: F403

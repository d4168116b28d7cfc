"""A released import path. The type is in `state.history`."""

from escarmouche_domain.state.history import CheckpointKind

Kind = CheckpointKind

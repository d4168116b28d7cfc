"""A released import path. The types are in `state.match`."""

from escarmouche_domain.state.match import Keys, Player, Settings, UndoRequest

__all__ = ["Keys", "Player", "Settings", "UndoRequest"]

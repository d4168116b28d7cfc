"""A released import path. The types are in `state.battle`."""

from escarmouche_domain.state.battle import Activation, Battle, Ending, Result, Scene, Side, Status

__all__ = ["Activation", "Battle", "Ending", "Result", "Scene", "Side", "Status"]

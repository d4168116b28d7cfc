"""Which games are too costly to referee on the event loop, where they would hold up the others."""

from escarmouche_domain.geometry.terrain import Terrain
from escarmouche_domain.lobby import NewGame
from escarmouche_domain.state.battle import Scene

STALL_SECONDS = 0.05
STALL_BUDGET = 0.4
"""A game leaves the loop once its stalls add up to this. One alone may be the garbage collector's doing."""

# Above any generated table of the usual size, and four full ready bands with their hostiles.
_CORNERS = 320
_FIGURES = 64
_CORNERS_OF_A_CIRCLE = 12


def is_costly(scene: Scene) -> bool:
    """Routes and sight grow with the terrain's corners and with the figures in the way."""
    table = scene.table
    corners = table.memo.get("corners")
    if corners is None:
        corners = table.memo["corners"] = _corners(table.terrain)
    figures = len(scene.fighters) + len(scene.hostiles)
    if scene.status != "playing":
        figures += sum(len(side.reserve) for side in scene.sides)
    return corners > _CORNERS or figures > _FIGURES


def is_costly_to_open(game: NewGame) -> bool:
    """A table of the pack's own size is quick to generate. The host's may be anything."""
    if game.width or game.depth:
        return True
    if position := game.position:
        figures = len(position.fighters) + len(position.hostiles)
        return _corners(position.terrain) > _CORNERS or figures > _FIGURES
    return game.terrain is not None


def _corners(terrain: Terrain) -> int:
    return sum(len(piece.polygon) if piece.polygon else _CORNERS_OF_A_CIRCLE for piece in terrain)

"""The table itself: its rulers, the deployment zones and the terrain."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from escarmouche_domain.geometry.points import Point
from escarmouche_domain.geometry.shapes import footprint_of
from escarmouche_domain.geometry.terrain import Area, Battlefield, Piece, Pit, Solid
from escarmouche_domain.picture.svg import FAINT, INK, Scale, haloed, node, words
from escarmouche_domain.picture.tokens import colour_of
from escarmouche_domain.state.battle import Scene
from escarmouche_domain.text.narration.voice import Voice

_GRASS = "#dfe8c4"

# Each has a pattern as well as a colour, for a printer without colours.
_PAINTS = {
    "solid": ("#cfc6b4", "", "Solid (height in cm)", "Obstacle (hauteur en cm)"),
    "sheer": ("#8f8a82", "M0 0L8 8M8 0L0 8", "Cannot be climbed", "Escalade impossible"),
    "pit": ("#b3956c", "M2 2h.1M6 6h.1", "Pit (depth in cm)", "Fosse (profondeur en cm)"),
    "cover": ("#8fbd7a", "M2 5a2 2 0 1 1 4 0", "Cover (height in cm)", "Couvert (hauteur en cm)"),
    "difficult": ("#a9cfd6", "M1 4q1.5-2 3 0t3 0", "Difficult", "Difficile"),
    "dangerous": ("#e5b3c8", "M1 6l3-4 3 4", "Dangerous", "Dangereux"),
    "deadly": ("#f0803c", "M0 8L8 0M-2 2l4-4M6 10l4-4", "Deadly", "Mortel"),
    "clear": ("#cfdcab", "", "Clear ground", "Terrain dégagé"),
}


def patterns() -> Iterator[Element]:
    for name, (colour, strokes, *_) in _PAINTS.items():
        tile = node("pattern", id=name, width=8, height=8, patternUnits="userSpaceOnUse")
        tile.append(node("rect", width=8, height=8, fill=colour))
        if strokes:
            tile.append(node("path", d=strokes, fill="none", stroke=INK, opacity=0.4, stroke_linecap="round"))
        yield tile


def terrain_legend(table: Battlefield, voice: Voice) -> Iterator[tuple[Element, str]]:
    """A sample and a name for each kind of terrain on this table."""
    used = set(map(_paint, table.terrain))
    for name, (_, _, english, french) in _PAINTS.items():
        if name in used:
            sample = node("rect", x=-7, y=-6, width=14, height=12, fill=f"url(#{name})", stroke=FAINT)
            yield sample, voice.say(english, french)


def board(scene: Scene, scale: Scale, voice: Voice) -> Iterator[Element]:
    table = scene.table
    corners = Point(0, 0), Point(table.width, 0), Point(table.width, table.depth), Point(0, table.depth)
    edge = scale.line(corners) + "Z"
    yield node("clipPath", node("path", d=edge), id="table")
    yield node("path", d=edge, fill=_GRASS)
    yield from _rulers(table, scale)
    on_table = node("g", clip_path="url(#table)")
    for side in scene.sides:
        if side.zone:
            zone, colour = scale.line(side.zone) + "Z", colour_of(side.seat)
            on_table.append(
                node("path", d=zone, fill=colour, fill_opacity=0.08, stroke=colour, stroke_dasharray="5 4")
            )
    pieces = sorted(table.terrain, key=_level)
    on_table.extend(_piece(piece, scale) for piece in pieces)
    for index, piece in enumerate(pieces):
        if size := -piece.depth if isinstance(piece, Pit) else piece.height:
            x, y = scale.pixel(_label_spot(piece, pieces[index + 1 :]))
            on_table.append(haloed(voice.number(size).replace("-", "−"), x, y + 3.5, 10, FAINT))
    yield on_table
    yield node("path", d=edge, fill="none", stroke=INK, stroke_width=1.5)


def _rulers(table: Battlefield, scale: Scale) -> Iterator[Element]:
    step = next(step for step in (10, 20, 50, 100) if step * scale.per_cm >= 30 or step == 100)
    numbers, grid = node("g", font_size=10, fill=FAINT), ""
    numbers.append(words("cm", x=scale.left - 3, y=scale.bottom + 12, text_anchor="end"))
    for cm in range(step, int(table.width) + 1, step):
        grid += scale.line((Point(cm, 0), Point(cm, table.depth)))
        numbers.append(
            words(str(cm), x=scale.pixel(Point(cm, 0))[0], y=scale.bottom + 12, text_anchor="middle")
        )
    for cm in range(step, int(table.depth) + 1, step):
        grid += scale.line((Point(0, cm), Point(table.width, cm)))
        numbers.append(
            words(str(cm), x=scale.left - 3, y=scale.pixel(Point(0, cm))[1] + 3, text_anchor="end")
        )
    yield node("path", d=grid or "M0 0", stroke=INK, opacity=0.09)
    yield numbers


def _level(piece: Piece) -> tuple[int, float]:
    """Pieces are drawn from the lowest up."""
    if isinstance(piece, Solid):
        return 2, piece.height
    return (1, piece.depth) if isinstance(piece, Pit) else (0, 0)


def _paint(piece: Piece) -> str:
    if isinstance(piece, Solid):
        return "solid" if piece.climbable else "sheer"
    if isinstance(piece, Area) and piece.height and piece.ground in ("clear", "difficult"):
        return "cover"
    return "pit" if isinstance(piece, Pit) and piece.ground == "clear" else piece.ground


def _piece(piece: Piece, scale: Scale) -> Element:
    if circle := piece.circle:
        x, y = scale.pixel(circle)
        shape = node("circle", cx=x, cy=y, r=circle.radius * scale.per_cm)
    else:
        shape = node("path", d=scale.line(piece.polygon or ()) + "Z")
    look = node("g", shape, fill=f"url(#{_paint(piece)})", stroke=FAINT if isinstance(piece, Area) else INK)
    look.set("stroke-width", "0.6" if isinstance(piece, Area) else "1.2")
    if isinstance(piece, Pit):
        look.set("stroke-dasharray", "3 2")
    return look


def _label_spot(piece: Piece, above: list[Piece]) -> Point:
    """The middle of the piece, or else a spot towards its edge that is on it and under no other."""
    if circle := piece.circle:
        middle, r = Point(circle.x, circle.y), circle.radius
        rim = [Point(circle.x + r * dx, circle.y + r * dy) for dx, dy in ((0, -1), (0, 1), (1, 0), (-1, 0))]
    else:
        rim = list(piece.polygon or ())
        middle = Point(sum(p.x for p in rim) / len(rim), sum(p.y for p in rim) / len(rim))
    own, others = footprint_of(piece), [footprint_of(other) for other in above[:8]]
    spots = [middle] + [
        Point(middle.x + (corner.x - middle.x) * share, middle.y + (corner.y - middle.y) * share)
        for share in (0.5, 0.75)
        for corner in rim[:8]
    ]
    on_it = [spot for spot in spots if own.distance(spot.x, spot.y) == 0] or rim
    return next((s for s in on_it if all(other.distance(s.x, s.y) > 1.2 for other in others)), on_it[0])

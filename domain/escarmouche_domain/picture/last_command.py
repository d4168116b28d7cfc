"""What the last command did, drawn on the table: paths under the figures, attacks and wounds over them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist
from xml.etree.ElementTree import Element

from escarmouche_domain.events import Event
from escarmouche_domain.events.play import AttackMade, FigureHealed, FigureMoved, FigureWounded, SpellCast
from escarmouche_domain.figures import Fighter, Figure
from escarmouche_domain.geometry.points import Position
from escarmouche_domain.picture.svg import INK, PAPER, Scale, haloed, node
from escarmouche_domain.picture.tokens import colour_of, radius_of
from escarmouche_domain.state.battle import Scene

_HARM, _HELP, _MAGIC = "#a82b17", "#2c6b37", "#7b35ad"


def paths(events: Sequence[Event], scene: Scene, scale: Scale) -> Iterator[Element]:
    figures = _figures(scene)
    for event in events:
        if isinstance(event, FigureMoved) and event.path and (figure := figures.get(event.figure)):
            colour = colour_of(figure.seat) if isinstance(figure, Fighter) else INK
            x, y = scale.pixel(event.path[0])
            yield node(
                "g",
                node("path", d=scale.line(event.path), stroke=PAPER, stroke_width=4.5),
                node("path", d=scale.line(event.path), stroke_width=2.2, stroke_dasharray="5 3"),
                node("circle", cx=x, cy=y, r=3.5, fill=PAPER, stroke_width=2),
                data_mark="move",
                fill="none",
                stroke=colour,
                stroke_linejoin="round",
            )


def blows(events: Sequence[Event], scene: Scene, scale: Scale) -> Iterator[Element]:
    figures = _figures(scene)
    # An attack is drawn between the spots where the two stood then, which a later move may have left.
    spots = {id: figure.at for id, figure in figures.items()}
    spots |= {e.figure: e.path[0] for e in reversed(events) if isinstance(e, FigureMoved) and e.path}
    health: Counter[str] = Counter()
    for event in events:
        match event:
            case FigureMoved() if event.path:
                spots[event.figure] = event.path[-1]
            case AttackMade(attacker=source, target=target) | SpellCast(caster=source, target=target):
                if source != target and source in figures and target in figures:
                    gaps = radius_of(figures[source], scale), radius_of(figures[target], scale)
                    colour = _MAGIC if isinstance(event, SpellCast) else _HARM
                    yield _arrow(spots[source], spots[target], gaps, colour, scale)
            case FigureWounded():
                health[event.figure] -= event.amount
            case FigureHealed():
                health[event.figure] += event.amount
    for id, change in health.items():
        if figure := scene.fighters.get(id) or scene.hostiles.get(id):
            (x, y), radius = scale.pixel(figure.at), radius_of(figure, scale)
            if not figure.health:
                cross = f"M{x - 6:.1f} {y - 6:.1f}l12 12m0-12l-12 12"
                yield node("path", d=cross, stroke=_HARM, stroke_width=3, data_mark="slain")
            if change:
                label = f"{change:+}".replace("-", "−")
                yield haloed(label, x + radius + 9, y + 4.5, 14, _HARM if change < 0 else _HELP)


def _figures(scene: Scene) -> dict[str, Figure]:
    return {**scene.sentinels, **scene.hostiles, **scene.fighters}


def _arrow(
    source: Position, target: Position, gaps: tuple[float, float], colour: str, scale: Scale
) -> Element:
    """From one base to the other. Between figures in contact, only its head is left."""
    (x, y), (to_x, to_y) = scale.pixel(source), scale.pixel(target)
    tip = dist((x, y), (to_x, to_y)) - gaps[1] + 2
    shaft = f"M{min(gaps[0], tip - 8):.1f} 0H{tip - 8:.1f}"
    return node(
        "g",
        node("path", d=shaft, stroke=PAPER, stroke_width=4),
        node("path", d=shaft, stroke=colour, stroke_width=2),
        node("path", d=f"M{tip:.1f} 0l-9-5v10z", fill=colour, stroke=PAPER, stroke_width=0.8),
        data_mark="attack",
        transform=f"translate({x:.1f} {y:.1f}) rotate({degrees(atan2(to_y - y, to_x - x)):.1f})",
    )

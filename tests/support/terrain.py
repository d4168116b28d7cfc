"""Small tables for geometry tests. Most examples are played along the line y = 45."""

from math import cos, sin, tau

from escarmouche_domain.geometry.bodies import Body, overlap
from escarmouche_domain.geometry.gait import Gait
from escarmouche_domain.geometry.points import Point, Waypoint
from escarmouche_domain.geometry.relief import relief_of
from escarmouche_domain.geometry.shapes import contains, polygon_flaw
from escarmouche_domain.geometry.terrain import Area, Battlefield, Circle, Pit, Solid
from escarmouche_domain.geometry.tracing.tracer import Obstructed, trace

GAIT = Gait()


def corners(*pairs):
    return tuple(Point(x, y) for x, y in pairs)


def rectangle(x0, x1, y0=35, y1=55):
    return corners((x0, y0), (x1, y0), (x1, y1), (x0, y1))


def box(kind, x0, x1, y0=35, y1=55, **more):
    return kind(id=f"{kind.__name__.lower()}-{x0:g}", polygon=rectangle(x0, x1, y0, y1), **more)


def disc(kind, x, y, radius, **more):
    return kind(id=f"{kind.__name__.lower()}-{x:g}", circle=Circle(x, y, radius), **more)


def table(*pieces, size=90):
    return relief_of(Battlefield(size, size, pieces))


def figure(x, y=45, z=0, radius=1.5, height=3):
    return Body(x, y, z, radius, height)


def walk(x, y=45):
    return Waypoint(x, y)


def climb(x, y=45):
    return Waypoint(x, y, "climb")


def jump(x, y=45):
    return Waypoint(x, y, "jump")


def random_footprint(rng, size):
    """A circle, a turned rectangle, a jagged polygon or, so that edges coincide, a box on whole numbers."""
    x, y, reach = rng.uniform(0, size), rng.uniform(0, size), rng.uniform(2, 8)
    style = rng.randrange(4)
    if style == 0:
        return {"circle": Circle(x, y, reach * 0.7)}
    if style == 1:
        x, y = round(x), round(y)
        return {"polygon": rectangle(x, x + rng.randint(1, 10), y, y + rng.randint(1, 10))}
    if style == 2:
        turn, spread = rng.uniform(0, tau), rng.uniform(0.1, 0.8)
        rays = [(turn + angle, reach) for angle in (-spread, spread, tau / 2 - spread, tau / 2 + spread)]
    else:
        count = rng.randint(4, 9)
        rays = [(tau * (i + rng.random() * 0.8) / count, reach * rng.uniform(0.3, 1)) for i in range(count)]
    polygon = corners(*((x + length * cos(angle), y + length * sin(angle)) for angle, length in rays))
    assert polygon_flaw(polygon) is None
    return {"polygon": polygon[:: rng.choice((1, -1))]}


def random_pieces(rng, count, size=50):
    pieces = []
    for index in range(count):
        common = {"id": f"p{index}", **random_footprint(rng, size)}
        ground = rng.choice(("difficult", "difficult", "dangerous", "deadly", "clear"))
        pieces.append(
            rng.choice(
                (
                    Solid(height=rng.choice((4, 6, 12)), **common),
                    Solid(height=rng.choice((1, 2, 3, 4)), **common),
                    Area(ground=ground, height=rng.choice((None, 2, 6)), **common),
                    Pit(depth=rng.choice((2, 4, 8)), ground=rng.choice(("clear", ground)), **common),
                )
            )
        )
    return pieces


def random_figures(rng, relief, count):
    """Figures of several sizes that stand legally, and on nothing deadly."""
    figures = []
    while len(figures) < count:
        x, y = round(rng.uniform(0, relief.width), 2), round(rng.uniform(0, relief.depth), 2)
        body = Body(x, y, relief.floor(x, y), rng.choice((1.5, 1.5, 1.25, 2.5)), rng.choice((3, 3, 5)))
        alive = "deadly" not in relief.grounds(body)
        if alive and relief.fits(body, GAIT) and not any(overlap(body, other) for other in figures):
            figures.append(body)
    return figures


def safe_cost(relief, body, path, blockers=()):
    """What `trace` charges for a path; None if it is obstructed or enters a hazard."""
    try:
        course = trace(relief, body, path, GAIT, blockers)
    except Obstructed:
        return None
    started_in_one = "dangerous" in relief.grounds(body)
    return None if len(course.hazards) > started_in_one else course.cost


def in_regions(regions, x, y):
    return any(
        contains(region.outline, x, y) and not any(contains(hole, x, y) for hole in region.holes)
        for region in regions
    )

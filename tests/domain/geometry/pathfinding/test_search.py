from math import cos, inf, sin, tau

from escarmouche_domain.geometry.pathfinding.routes import approach
from escarmouche_domain.geometry.pathfinding.search import WORK_LIMIT, Goal, Search
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.terrain import Area, Solid
from tests.support.terrain import GAIT, box, corners, figure, safe_cost, table


def star(x, y):
    return corners(
        *((x + r * cos(tau * i / 32), y + r * sin(tau * i / 32)) for i, r in enumerate((6, 3.5) * 16))
    )


def thicket():
    """As many pieces and corners as a table may have, with a wall that nothing gets past."""
    stars = [star(8 + i % 8 * 10.5, 8 + i // 8 * 10.5) for i in range(63)]
    bogs = [Area(id=f"bog-{i}", ground="difficult", polygon=polygon) for i, polygon in enumerate(stars)]
    return table(*bogs, box(Solid, 80, 81, 0, 90, height=5))


def test_a_search_learns_only_of_what_is_in_its_way():
    near, far = box(Solid, 20, 21, 40, 50, height=5), box(Solid, 60, 70, height=5)
    search = Search(Walker(table(near, far), figure(10), GAIT, Traffic()), Goal(30, 45), inf)
    assert search.run() is not None
    assert [feature.id for feature, _ in search.known] == [near.id]


def test_a_hopeless_search_on_the_most_cluttered_table_gives_up():
    guards = [figure(70 + dx, 70 + dy) for dx, dy in ((4, 0), (-4, 0), (0, 4), (0, -4))]
    walker = Walker(thicket(), figure(3, 3), GAIT, Traffic(guards))
    assert Search(walker, Goal(70, 70), inf).run() is None
    assert WORK_LIMIT <= walker.work < 1.1 * WORK_LIMIT


def test_a_hostile_still_advances_when_the_search_gives_up():
    relief, target = thicket(), figure(87)
    route = approach(relief, figure(3), target, GAIT, Traffic([target]), 20)
    assert route[-1].x > 12
    assert safe_cost(relief, figure(3), route) <= 20.01

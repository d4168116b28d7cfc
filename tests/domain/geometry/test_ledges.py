from math import inf
from random import Random

from escarmouche_domain.geometry.ledges import crosses, ledges_of
from escarmouche_domain.geometry.pathfinding.walker import Traffic, Walker
from escarmouche_domain.geometry.terrain import Solid
from tests.support.crowded import SIZE, crowded_pieces
from tests.support.terrain import GAIT, box, figure, table


def test_a_face_is_no_ledge_where_a_step_stands_against_it():
    relief = table(box(Solid, 40, 50, 40, 50, height=4), box(Solid, 36, 40, 40, 44, height=2))
    ledges = ledges_of(relief, relief.solids[0].shape, GAIT.step)
    assert [crosses(ledges, 38, y, 45, y) for y in (42, 47, 52)] == [False, True, False]


def test_a_leg_that_crosses_a_ledge_is_barred_anyway():
    crossing = 0
    for seed in range(10):
        rng = Random(seed)
        relief = table(*crowded_pieces(rng), size=SIZE)
        ledges = [ledge for floor in relief.floors for ledge in ledges_of(relief, floor.shape, GAIT.step)]
        for _ in range(60):
            leg = [rng.uniform(2, SIZE - 2) for _ in range(4)]
            if crosses(ledges, *leg):
                crossing += 1
                assert Walker(relief, figure(1, 1), GAIT, Traffic()).cost(*leg) == inf
    assert crossing > 100

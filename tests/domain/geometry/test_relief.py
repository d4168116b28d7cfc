import pickle
from random import Random

import msgspec
import pytest

from escarmouche_domain.geometry.relief import relief_of
from escarmouche_domain.geometry.terrain import Area, Battlefield, Pit, Solid
from tests.support.oracle import Oracle
from tests.support.terrain import GAIT, box, disc, figure, random_footprint, random_pieces, table


def test_a_compiled_battlefield_is_still_a_plain_value():
    battlefield = Battlefield(90.0, 90.0, (box(Solid, 10, 20, height=4),))
    encoded = msgspec.json.encode(battlefield)
    relief = relief_of(battlefield)
    assert msgspec.json.encode(battlefield) == encoded
    assert pickle.loads(pickle.dumps(battlefield)) == battlefield
    assert relief_of(msgspec.json.decode(encoded, type=Battlefield)) is relief


def test_a_figure_stands_on_the_highest_floor_under_its_centre():
    relief = table(box(Solid, 10, 30, height=4), box(Solid, 20, 25, height=9), box(Pit, 28, 40, depth=5))
    assert [relief.floor(x, 45) for x in (9.99, 10, 20, 29, 31, 40)] == [0, 4, 9, 4, -5, 0]


def test_adjoining_pits_have_no_wall_between_them():
    relief = table(box(Pit, 10, 20, depth=5), box(Pit, 20, 30, depth=5), box(Pit, 30, 40, depth=9))
    assert relief.floor(20, 45) == relief.floor(30, 45) == -5
    assert relief.fits(figure(20, z=-5), GAIT)
    assert relief.fits(figure(29.9, z=-5), GAIT)
    assert not relief.fits(figure(31, z=-9), GAIT)


@pytest.mark.parametrize(
    ("x", "height", "fits"), [(18.51, 3, True), (18.52, 3, False), (19, 2.99, False), (19, 2.98, True)]
)
def test_a_base_may_touch_a_wall_and_overlap_a_step(x, height, fits):
    assert table(box(Solid, 20, 30, height=height)).fits(figure(x), GAIT) is fits


def test_a_base_may_overhang_a_roof_but_not_the_table():
    relief = table(box(Solid, 20, 30, height=6))
    assert relief.fits(figure(20, z=6), GAIT)
    assert not relief.fits(figure(25), GAIT)
    assert relief.on_table(figure(1.5, 88.5))
    assert not relief.on_table(figure(1.48))


def test_ground_is_felt_only_on_its_own_floor():
    relief = table(
        box(Area, 10, 30, ground="dangerous"),
        box(Solid, 20, 25, height=2),
        disc(Pit, 50, 45, 5, depth=4, ground="difficult"),
    )
    assert relief.grounds(figure(9)) == {"dangerous"}
    assert relief.grounds(figure(50, z=-4)) == {"difficult"}
    assert relief.grounds(figure(22, z=2)) == relief.grounds(figure(44.5)) == set()


def test_only_deadly_ground_counts_at_a_touch():
    assert table(box(Area, 10, 30, ground="deadly")).grounds(figure(8.5)) == {"deadly"}
    assert table(box(Area, 10, 30, ground="dangerous")).grounds(figure(8.5)) == set()


@pytest.mark.parametrize("seed", range(10))
def test_floors_and_walls_agree_with_shapely(seed):
    rng = Random(seed)
    pits = [Pit(id=f"pit{i}", depth=rng.choice((2, 4, 8)), **random_footprint(rng, 25)) for i in range(6)]
    pieces = random_pieces(rng, 4, 25) + pits
    relief, oracle = table(*pieces), Oracle(pieces)
    for _ in range(120):
        x, y = rng.uniform(2, 25), rng.uniform(2, 25)
        z = oracle.floor(x, y)
        assert relief.floor(x, y) == z
        room = oracle.room(x, y, z)
        if abs(room - 1.49) > 0.02:
            assert relief.fits(figure(x, y, z), GAIT) == (room > 1.49)

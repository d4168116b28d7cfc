import pytest

from tests.support.positions import BYSTANDER, A, area, fighter, hostile, near, sentinel, solid, start, walk


def test_a_move_goes_up_to_m_over_all_its_legs():
    game = start(A, BYSTANDER)
    assert game.refusal("move", path=[walk(22), walk(22, 53.1)]) == "move.allowance"
    assert game.move(walk(22), walk(22, 53)).where("a") == near(22, 53)


def test_the_whole_path_is_checked_before_the_first_step():
    game = start(A, fighter("b", 7), area(12, 14, "deadly"), solid(20, 22, 9))
    assert game.refusal("move", path=[walk(16), walk(25)]) == "move.blocked"


def test_the_whole_base_stays_on_the_table_all_the_way():
    game = start(A, BYSTANDER)
    assert (
        game.refusal("move", path=[walk(1.4), walk(5)]) == game.refusal("move", to=walk(1.4)) == "move.edge"
    )
    assert game.move(walk(1.5)).where("a") == near(1.5)


def test_a_base_passes_through_friends_and_sentinels():
    assert start(A, fighter("a2", 15), sentinel("s", 22), BYSTANDER).move(walk(30)).where("a") == near(30)


@pytest.mark.parametrize("blocker", [fighter("b2", 20, 47.9), hostile("h", 20, 47.9)])
def test_a_base_does_not_pass_through_enemies_or_hostiles(blocker):
    assert start(A, BYSTANDER, blocker).refusal("move", path=[walk(30)]) == "move.blocked.enemy"


def test_brushing_an_enemy_does_not_engage():
    assert start(A, fighter("b", 20, 48)).move(walk(30)).where("a") == near(30)


@pytest.mark.parametrize("other", [fighter("a2", 20), sentinel("s", 20)])
def test_a_move_ends_overlapping_no_figure(other):
    game = start(A, BYSTANDER, other)
    assert game.refusal("move", path=[walk(17.1)]) == game.refusal("move", to=walk(17.1)) == "move.overlap"
    assert game.move(walk(17)).where("a") == near(17)


@pytest.mark.parametrize("enemy", [fighter("b2", 20), hostile("h", 20)])
def test_only_a_charge_ends_engaged(enemy):
    game = start(A, BYSTANDER, enemy)
    assert game.refusal("move", path=[walk(16.9)]) == game.refusal("move", to=walk(17)) == "move.engaged"
    assert game.move(walk(16.85)).where("a") == near(16.85)


@pytest.mark.parametrize(
    "way", [{"path": []}, {"path": [walk(10)]}, {"path": [walk(10.005)]}, {"to": walk(10)}]
)
def test_a_move_of_no_length_is_refused(way):
    assert start(A, BYSTANDER).refusal("move", **way) == "move.length"


def test_a_move_may_come_back_to_its_start():
    assert start(A, BYSTANDER).move(walk(15), walk(10)).where("a") == near(10)


@pytest.mark.parametrize("way", [{}, {"path": [walk(12)], "to": walk(12)}])
def test_a_move_gives_a_path_or_a_destination(way):
    assert start(A, BYSTANDER).refusal("move", **way) == "move.path"


def test_a_routed_move_finds_its_way_round_walls_and_enemies():
    game = start(A, fighter("b", 17, 49), solid(16, 18, 9, y=(43, 47)))
    assert game.play("move", to=walk(26)).where("a") == near(26)


def test_a_routed_move_is_refused_when_the_way_round_is_too_long():
    assert start(A, BYSTANDER, solid(16, 18, 9, y=(30, 60))).refusal("move", to=walk(26)) == "move.route"

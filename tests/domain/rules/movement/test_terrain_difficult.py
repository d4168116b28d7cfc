from tests.support.positions import BYSTANDER, A, area, jump, near, start, walk


def reaches(x, *terrain):
    game = start(A, BYSTANDER, *terrain)
    return (
        game.preview(0, "move", path=[walk(x)]).legal
        and game.refusal("move", path=[walk(x + 0.05)]) == "move.allowance"
    )


def test_it_halves_a_move_made_wholly_in_it():
    assert reaches(20, area(0, 40, "difficult"))


def test_each_centimetre_costs_two_while_any_of_the_base_overlaps_it():
    assert reaches(23, area(14, 18, "difficult"))


def test_two_patches_at_once_are_no_worse_than_one():
    assert reaches(20, area(0, 40, "difficult"), area(5, 30, "difficult"))


def test_a_base_that_only_touches_it_is_not_slowed():
    assert reaches(30, area(0, 40, "difficult", y=(46.5, 60)))


def test_a_jump_along_the_ground_pays_for_it_too():
    assert start(A, BYSTANDER, area(0, 40, "difficult")).refusal("move", path=[jump(21)]) == "move.allowance"


def test_a_routed_move_goes_round_it_when_that_is_cheaper():
    game = start(A, BYSTANDER, area(14, 24, "difficult", y=(44, 46)))
    assert game.play("move", to=walk(28)).where("a") == near(28)

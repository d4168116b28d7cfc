from tests.support.positions import BYSTANDER, A, fighter, jump, near, pit, sentinel, solid, start, walk


def test_a_fall_rolls_its_whole_centimetres_less_defence_with_no_combat():
    game = start(A, BYSTANDER, pit(14, 22, 7.9)).move(jump(25), rolls=[(3, 0), (5, 2)])
    assert (game.terms, game["a"].health) == ({"height.fall": 7, "strike.pool.defence": -2}, 4)


def test_defence_can_absorb_it_all():
    game = start(fighter("a", 10, defence=5), BYSTANDER, pit(14, 22, 4))
    assert game.move(jump(25), rolls=[(3, 0), (0, 0)])["a"].health == 6


def test_it_ends_the_move_but_not_the_activation():
    game = start(A, BYSTANDER, pit(14, 22, 5)).move(jump(25), walk(30), rolls=[(3, 0), (3, 0)])
    assert (game.where("a"), game.asks) == (near(18, z=-5), [(0, "order")])


def test_a_charger_that_falls_into_contact_does_not_attack():
    game = start(A, fighter("b", 19), solid(0, 12, 11), sentinel("s", 16, 52))
    game.play("charge", target="b", path=[jump(16)], rolls=[(3, 0), (9, 0)])
    assert game.told("attack_made") == []


def test_dangerous_ground_adds_its_wound_to_the_fall():
    game = start(A, BYSTANDER, pit(14, 22, 5, ground="dangerous"))
    assert game.move(jump(25), rolls=[(3, 0), (3, 2)])["a"].health == 3


def test_deadly_ground_kills_before_the_fall_is_rolled():
    assert (
        start(A, BYSTANDER, pit(14, 22, 5, ground="deadly")).move(jump(25), rolls=[(3, 0)])["a"].health == 0
    )

from tests.support.positions import A, area, fighter, solid, start


def test_the_shooter_rolls_without_endurance_then_the_target_rolls_will_and_nobody_is_hurt():
    game = start(A, fighter("b", 40, endurance=12)).play("suppress", target="b", rolls=[(9, 9), (7, 5)])
    assert [(roll.figure, roll.rule) for roll in game.told("dice_rolled")] == [
        ("a", "suppress.pool"),
        ("b", "suppress.pool.will"),
    ]
    assert game["b"].health == 6


def test_height_burst_and_cover_count_as_for_any_shot():
    game = start(A, fighter("b", 28), solid(0, 11, 4), area(24, 32, height=6))
    assert game.play("suppress", target="b", rolls=[(11, 0), (7, 0)]).refusal("hold") == "activation.other"

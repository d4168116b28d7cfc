from tests.support.positions import BYSTANDER, SPARE, A, area, fighter, mission, near, objective, start, walk


def on_a_mission(action, *things, effects=()):
    terms = {"action": action, "per_player": 1, "effects": effects}
    return start(A, *things, **mission(objectives=terms))


def test_an_objective_must_be_in_contact():
    game = on_a_mission("seize", BYSTANDER, objective("o", 13.1), objective("p", 6.8))
    assert game.refusal("interact", objective="p") == "interact.contact"
    assert game.play("interact", objective="o")["o"].holder == 0
    assert game.refusal("hold") == "activation.other"


def test_there_must_be_such_an_objective_and_a_scenario_that_acts_on_it():
    assert on_a_mission("seize", BYSTANDER).refusal("interact", objective="o") == "interact.objective"
    assert start(A, BYSTANDER, objective("o", 13)).refusal("interact", objective="o") == "interact.objective"


def test_an_objective_is_flat_and_may_be_stood_on():
    game = on_a_mission("seize", BYSTANDER, objective("o", 20)).move(walk(20))
    assert game.play("interact", objective="o")["o"].holder == 0


def test_a_seized_objective_can_change_hands_even_in_a_melee():
    game = on_a_mission("seize", fighter("a2", 16), fighter("b", 10, 48), objective("o", 12, 46))
    game.play("interact", objective="o").end().activate("a2").move(walk(14.5))
    assert game.refusal("interact", objective="o") == "interact.seized"
    assert game.end().activate("b").play("interact", objective="o")["o"].holder == 1


def test_a_cache_is_searched_once_and_has_the_scenarios_effects():
    game = on_a_mission(
        "search", fighter("b", 16), objective("o", 13), effects=[{"type": "wound", "amount": 1}]
    )
    assert game.play("interact", objective="o")["a"].health == 5
    assert game.end().activate("b").refusal("interact", objective="o") == "interact.searched"


def test_a_relic_follows_its_carrier_and_nobody_takes_it_from_them():
    game = on_a_mission("pick_up", fighter("b", 20, 49), objective("o", 13)).play("interact", objective="o")
    assert game.move(walk(20)).where("o") == near(20)
    game.activate("b").play("charge", target="a", rolls=[(7, 0)])
    assert game.refusal("interact", objective="o") == "interact.carried"


def test_a_fighter_carries_one_relic():
    game = on_a_mission("pick_up", BYSTANDER, objective("o", 13), objective("p", 7)).play(
        "interact", objective="o"
    )
    assert game.end().skip("b").activate("a").refusal("interact", objective="p") == "interact.laden"


def test_the_dead_drop_their_relic_where_it_can_be_picked_up():
    game = on_a_mission("pick_up", BYSTANDER, SPARE, objective("o", 13), area(20, 30, "deadly"))
    game.play("interact", objective="o").move(walk(25))
    assert (game["o"].carrier, game.where("o")) == (None, near(18.45, within=0.05))


def test_a_player_who_resigns_drops_theirs():
    game = on_a_mission("pick_up", BYSTANDER, fighter("c", 80, 10), objective("o", 13))
    assert game.play("interact", objective="o").play("resign")["o"].carrier is None

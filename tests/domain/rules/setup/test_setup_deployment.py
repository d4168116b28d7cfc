import pytest

from tests.support.positions import (
    PACK,
    TROOPER,
    Skirmish,
    area,
    entry,
    near,
    pack_with,
    rectangle,
    refusal_of,
    scenery,
    seated,
    solid,
    walk,
)


def rolled(*rolls, seats=2, **request):
    game = seated(seats, **request)
    for _ in range(seats - 1):
        game.play("choose_briefing")
    return game.play("choose_briefing", rolls=[(3, successes) for successes in rolls])


def band(*points):
    return [{"fighter": f"a0{n}", "at": at} for n, at in enumerate(points, 1)]


def deploying(**request):
    return rolled(1, 0, **request).play("place_sentinel", at=walk(80, 10))


def test_a_sentinel_stands_at_the_centre_and_the_most_successes_starts():
    game = rolled(1, 2)
    assert (game.where("s1"), game.asks) == (near(45), [(1, "sentinel")])


def test_each_player_rolls_a_die_per_fighter():
    game = Skirmish.open(PACK, terrain=scenery(), script={})
    game.join(band={"fighters": [{"profile": "trooper", "leader": True}]})
    game.join()
    assert game.play("choose_briefing").play("choose_briefing", rolls=[(1, 1), (3, 0)]).asks == [
        (0, "sentinel")
    ]


def test_only_tied_leaders_roll_again():
    assert rolled(2, 1, 2, 0, 0, 0, 1, seats=3).asks == [(2, "sentinel")]


def test_clockwise_each_places_a_sentinel_then_deploys_and_the_first_is_the_active_player():
    game, asked = rolled(0, 0, 1, 0, seats=4), []
    while game.battle.status == "setup":
        asked += game.asks
        game.do(game.asks[0][0], game.state.pending[0].default)
    assert asked == [(seat, kind) for seat in (2, 3, 0, 1) for kind in ("sentinel", "deployment")]
    assert (game.told("card_drawn")[0].card, game.told("card_drawn")[0].active_seat) == ("patrol", 2)


def test_a_sentinel_goes_more_than_twenty_centimetres_from_every_sentinel_and_fighter():
    game = rolled(1, 0)
    assert game.refusal("place_sentinel", at=walk(68)) == "setup.deployment.sentinel"
    game.play("place_sentinel", at=walk(68.05)).play(
        "deploy", placements=band(walk(10, 10), walk(14, 5), walk(18, 5))
    )
    assert game.refusal("place_sentinel", at=walk(10, 33)) == "setup.deployment.sentinel"
    assert game.play("place_sentinel", at=walk(10, 33.05)).asks == [(1, "deployment")]


def test_with_no_such_point_it_is_not_placed():
    assert rolled(1, 0, pack=pack_with({"sentinel_spacing": 70})).asks == [(0, "deployment")]


@pytest.mark.parametrize(
    "spot", [walk(30, 16.6), walk(1, 10), walk(11, 5), walk(80, 12), walk(39, 5), walk(59, 5)]
)
def test_a_base_lies_wholly_in_the_zone_clear_of_figures_walls_and_deadly_ground(spot):
    game = deploying(terrain=[solid(40, 44, 5, y=(0, 9)), area(60, 62, "deadly", y=(0, 9))])
    assert game.refusal("deploy", placements=band(walk(10, 5), walk(20, 5), spot)) == "setup.deployment.place"


def test_fighters_may_touch_one_another_stand_on_roofs_and_stand_near_sentinels():
    game = deploying(terrain=[solid(40, 44, 5, y=(0, 9))])
    game.play("deploy", placements=band(walk(42, 5), walk(77, 10), walk(74, 10)))
    assert game.where("a01") == near(42, 5, 5)


def test_the_whole_band_deploys_each_fighter_once():
    game, two = deploying(), band(walk(10, 5), walk(20, 5))
    for third in ([], band(walk(30, 5)), [{"fighter": "b01", "at": walk(30, 5)}]):
        assert game.refusal("deploy", placements=two + third) == "setup.deployment.band"


def test_a_table_whose_zones_cannot_hold_the_bands_is_refused():
    _, lake = area(0, 90, "deadly", y=(0, 18))
    assert refusal_of(Skirmish.open, PACK, terrain=[*scenery(), lake]) == "setup.deployment.room"


def test_so_is_a_band_too_large_for_its_zone():
    _, lake = area(0, 83, "deadly", y=(0, 18))
    game = Skirmish.open(PACK, terrain=[*scenery(), lake])
    horde = [{"profile": "trooper", "leader": not n} for n in range(20)]
    assert refusal_of(game.join, band={"fighters": horde}) == "setup.deployment.room"


def test_if_sentinels_crowd_a_zone_as_many_fighters_deploy_as_fit():
    pockets = [rectangle(0, 14, 0, 14), rectangle(80, 100, 80, 100)]
    pack = pack_with({"sentinel_spacing": 0}, territories={"pockets": entry(zones=pockets)})
    game = Skirmish.open(pack, terrain=scenery(), script={}, width=120, depth=120)
    game.join(band={"fighters": [{"profile": TROOPER | {"base": 9}, "leader": True}, {"profile": "trooper"}]})
    game.join()
    game.play("choose_briefing").play("choose_briefing", rolls=[(2, 1), (3, 0)])
    game.play("place_sentinel", at=walk(8.4, 8.4)).play_defaults()
    assert (list(game.battle.fighters), game.battle.status) == (["a02", "b01", "b02", "b03"], "finished")

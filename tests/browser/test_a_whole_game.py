from playwright.sync_api import expect

from tests.support.browser import Arranged, block, fighter

BOW = [{"id": "bow", "range": 150, "burst": 0, "power": 4}]
MEADOWS = [
    *(block(f"meadow-{n}", 5 + 28 * n, 36, 25 + 28 * n, 44, kind="area") for n in range(3)),
    *(block(f"patch-{n}", 10 + 15 * n, 48, 14 + 15 * n, 52, kind="area") for n in range(5)),
]


def band(*names, **numbers):
    profiles = [fighter(name, 0, 0, 0, **numbers)["profile"] for name in names]
    return {"fighters": [{"profile": profile, "leader": not index} for index, profile in enumerate(profiles)]}


def test_a_player_clicks_through_a_game_against_a_bot_from_set_up_to_the_result(laptop, service):
    deploy_first, wound, kill = [6, 6, 1], [6, 6, 1, 1, 1], [6] * 20
    game = Arranged(
        service.url,
        scenario="boundary_stones",
        territory="two_banks",
        terrain=MEADOWS,
        seed=1,
        script={"cards": ["seat:0", "seat:0", "seat:1"], "dice": deploy_first + wound + kill},
    )
    game.join(name="Maud", band=band("robin", "marian", weapons=BOW))
    game.join(bot="tactician", band=band("ogre", weapons=[{"id": "club", "power": 5}]))
    player = laptop
    player.open(game.seat(0))
    page, confirm = player.page, player.button("Confirm")

    def place(name):
        [at] = [figure["at"] for figure in game.view()["fighters"].values() if figure["name"] == name]
        return at["x"], at["y"]

    player.asked("briefing").locator(".choice").first.click()
    for placed in range(2):
        expect(page.locator(".board .objective:not([data-figure=''])")).to_have_count(2 * placed)
        player.asked("objective").get_by_role("button", name="Place it here").click()
    player.asked("sentinel")
    player.pick(45, 50)
    expect(player.button("Place it here")).to_be_disabled()
    player.pick(85, 45)
    player.button("Place it here").click()
    player.asked("deployment").get_by_role("button", name="Robin").click()
    player.pick(10, 8)
    player.button("Marian").click()
    player.pick(30, 8)
    page.mouse.down()
    player.point(20, 8)
    page.mouse.up()
    player.button("Deploy").click()

    player.asked("activate").get_by_role("button", name="Marian").click()
    player.asked("order").get_by_role("button", name="Hold").click()
    confirm.click()
    expect(player.asked("order")).to_contain_text("May still move")
    player.button("End activation").click()

    player.asked("activate")
    page.reload()
    player.asked("activate")
    player.pick(10, 8)
    player.asked("order")
    player.pick(10, 25)
    confirm.click()
    expect(player.asked("order")).to_contain_text("May still act")
    assert place("Robin") == (10, 25)
    player.button("Undo my last move").click()
    expect(player.asked("order")).to_contain_text("May move and act")
    assert place("Robin") == (10, 8)
    player.pick(15, 20)
    expect(confirm).to_be_enabled()
    player.pick(15, 20)
    expect(player.asked("order")).to_contain_text("May still act")

    player.pick(*place("Ogre"))
    expect(page.locator(".forecast")).to_contain_text("Fire! → Ogre")
    confirm.click()
    expect(player.log()).to_contain_text("Ogre loses 2 health")
    player.asked("react").get_by_role("button", name="Opportunity fire").click()

    expect(page.locator(".result")).to_contain_text("At most one band is left standing.")
    result = game.view()["result"]
    expect(page.locator(".scoreboard .points")).to_have_text([str(score) for score in result["scores"]])
    assert (place("Robin"), place("Marian")) == ((15, 20), (20, 8))

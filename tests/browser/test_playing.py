from playwright.sync_api import expect

from tests.support.browser import block, fighter

ROBIN = fighter("robin", 0, 10, 20)
GUY = fighter("guy", 1, 50, 20)


def test_pointing_at_a_target_shows_sight_cover_and_odds_and_commits_nothing(laptop, arrange):
    terrain = [block("fence", 40, 15, 41, 25, height=2), block("barn", 5, 30, 25, 40, height=8)]
    game = arrange(ROBIN, GUY, fighter("lurker", 1, 12, 55), position={"terrain": terrain})
    player = laptop
    player.activated(game)
    before = game.view()
    forecast = player.page.locator(".forecast")
    expect(player.page.locator(".board .region").first).to_be_visible()

    player.point(50, 20)
    expect(forecast.locator(".chips span")).to_have_text(["37 cm", "In sight", "1 cover"])
    expect(forecast.locator(".pool")).to_contain_text("4 dice")
    expect(forecast.locator(".histogram small")).to_have_text(["6%", "25%", "38%", "25%", "6%"])
    expect(player.page.locator(".board .cover")).to_have_count(1)

    player.pick(12, 55)
    expect(forecast).to_contain_text("Out of sight")
    expect(forecast.locator(".objection")).to_contain_text("Lurker")
    expect(player.button("Confirm")).to_be_disabled()
    assert game.view() == before


def test_a_climb_and_a_jump_are_plotted_leg_by_leg(laptop, arrange):
    roofs = [block("west", 14, 15, 20, 25, height=3), block("east", 24, 15, 34, 25, height=3)]
    game = arrange(fighter("robin", 0, 10, 20, move=25), GUY, dice=[6, 6, 6], position={"terrain": roofs})
    player = laptop
    player.activated(game)
    forecast = player.page.locator(".forecast")

    player.pick(18, 20)
    expect(player.button("Confirm")).to_be_enabled()
    expect(forecast).to_contain_text("Move · Climb")
    player.button("Jump").click()
    player.pick(33, 20)
    expect(forecast).to_contain_text("That leg was left out.")
    player.pick(27, 20)
    expect(forecast).to_contain_text("Gap: 88% to clear it")
    player.button("Confirm").click()

    player.expect_at("robin", 27, 20)
    assert game.view()["fighters"]["robin"]["at"]["z"] == 3


def test_a_tap_on_a_roof_or_across_a_gap_finds_the_way_and_shows_its_risk(phone, arrange):
    roofs = [
        block("west", 14, 15, 20, 25, height=3),
        block("east", 24, 15, 34, 25, height=3, climbable=False),
    ]
    game = arrange(fighter("robin", 0, 10, 20, move=25), GUY, dice=[6, 6, 6], position={"terrain": roofs})
    phone.activated(game)
    title, risks = phone.page.locator(".forecast h3"), phone.page.locator(".forecast .risks")
    lit = "(area, [x, y]) => area.isPointInFill({ x, y: -y })"
    assert phone.page.locator(".region.further").evaluate(lit, [17, 20])
    assert phone.page.locator(".region.risky").evaluate(lit, [27, 20])

    phone.tap(17, 20)
    expect(title).to_have_text("Move · Climb")
    expect(risks).to_be_hidden()
    phone.tap(27, 20)
    expect(title).to_have_text("Move · Climb · Jump")
    expect(risks).to_contain_text("Gap: 88% to clear it")
    phone.expect_in_view(risks)
    phone.button("Confirm").tap()
    phone.expect_at("robin", 27, 20)


def test_an_activation_is_played_by_keyboard_alone(laptop, arrange):
    game = arrange(ROBIN, GUY, dice=[6, 6, 1, 1, 1])
    player = laptop
    player.open(game.seat(0))
    keys = player.page.keyboard

    def tab_to(control, key="Tab"):
        expect(control).to_be_enabled()
        for _ in range(40):
            if control.evaluate("control => control === document.activeElement"):
                break
            keys.press(key)
        expect(control).to_be_focused()

    tab_to(player.asked("activate").get_by_role("button", name="Robin"))
    keys.press("Enter")
    player.asked("order")
    tab_to(player.page.get_by_role("application"), "Shift+Tab")
    for key in ["Shift+ArrowRight", "Shift+ArrowUp", "ArrowUp", "Enter"]:
        keys.press(key)
    expect(player.button("Confirm")).to_be_enabled()
    keys.press("Enter")
    player.expect_at("robin", 15, 26)

    expect(player.asked("order")).to_contain_text("May still act")
    for control in ("Fire!", "Confirm"):
        tab_to(player.button(control))
        keys.press("Enter")
    expect(player.token("guy").locator(".pips")).to_have_attribute("data-health", "4")


def test_a_phone_plays_by_touch_and_fits_its_screen(phone, arrange):
    game = arrange(ROBIN, fighter("guy", 1, 30, 25))
    player = phone
    player.open(game.seat(0))
    player.asked("activate")
    player.tap(10, 20)
    expect(player.page.locator(".choice.pointed")).to_have_text("Robin")
    assert game.view()["activation"] is None
    player.button("Confirm").tap()
    player.asked("order")

    player.button("Charge").tap()
    expect(player.page.locator(".forecast")).to_contain_text("Charge → Guy")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390
    player.button("Confirm").tap()
    expect(player.page.locator(".last-roll .die").first).to_be_visible()


def test_two_players_agree_on_an_improvised_action_and_on_undoing_it(laptop, phone, arrange):
    game = arrange(ROBIN, GUY, dice=[6, 6, 6, 1, 1])
    robin, guy = laptop, phone
    guy.open(game.seat(1))
    robin.activated(game)
    health = robin.token("guy").locator(".pips")

    robin.button("Improvise").click()
    robin.page.get_by_label("What does the fighter try?").fill("Throws a <b>beehive</b>")
    robin.page.get_by_label("How much").fill("3")
    expect(robin.page.get_by_role("dialog")).to_contain_text("81% to succeed")
    robin.button("Propose it").click()
    expect(guy.asked("vote")).to_contain_text("Throws a <b>beehive</b>")
    expect(guy.asked("vote")).to_contain_text("Wound · 3 · Target")
    guy.button("Accept").click()
    expect(health).to_have_attribute("data-health", "3")

    robin.button("Undo my last move").click()
    guy.asked("vote")
    robin.button("Withdraw my request").click()
    expect(guy.button("Accept")).to_be_hidden()
    robin.button("Undo my last move").click()
    guy.asked("vote").get_by_role("button", name="Accept").click()
    expect(health).to_have_attribute("data-health", "6")


def test_a_player_chooses_how_far_to_flee_and_which_sentinel_moves(laptop, arrange, audit):
    position = {
        "terrain": [
            block("fence", 55, 10, 56, 30, height=2.9),
            block("dip", 60, 10, 88, 30, kind="pit", depth=2.9),
        ],
        "sentinels": [{"id": "s1", "at": {"x": 45, "y": 80}}, {"id": "s2", "at": {"x": 80, "y": 80}}],
    }
    volley = [6] * 9 + [1] * 5
    game = arrange(ROBIN, GUY, dice=volley, position=position)
    game.do(0, "activate", fighter="robin")
    game.do(0, "suppress", target="guy")
    player = laptop
    player.open(game.seat(1))
    player.asked("flee")
    audit(player, "a flight", ".desk")
    player.button("Run all the way").click()
    player.expect_at("guy", 70, 20)

    game = arrange(ROBIN, GUY, cards=["seat:0", "patrol", "seat:1"], position=position)
    game.do(0, "activate", fighter="robin")
    game.do(0, "move", to={"x": 20, "y": 20})
    game.do(0, "end_activation")
    player.open(game.seat(0))
    player.asked("move_sentinel")
    audit(player, "a patrol", ".desk")
    player.pick(80, 80)
    player.expect_at("s2", 65.8, 65.8)


def test_a_sorcerer_casts_at_the_friend_that_is_picked(laptop, arrange):
    witch = fighter("robin", 0, 10, 20, will=6, spells=["mend", "fire_bolt"])
    game = arrange(witch, fighter("tuck", 0, 16, 20, health=2), GUY, dice=[6] * 6)
    player = laptop
    player.activated(game)
    player.page.locator("[data-key='cast mend']").click()
    player.pick(16, 20)
    expect(player.page.locator(".forecast")).to_contain_text("89% to succeed")
    player.button("Confirm").click()
    expect(player.token("tuck").locator(".pips")).to_have_attribute("data-health", "4")
    expect(player.token("robin").locator(".gauge")).to_have_text("1")

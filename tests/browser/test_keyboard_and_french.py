from playwright.sync_api import expect

from tests.support.browser import Arranged, fighter

DUEL = [fighter("robin", 0, 10, 20), fighter("guy", 1, 50, 20)]


def test_a_row_of_the_lobby_keeps_the_focus_when_the_list_changes(laptop, arrange):
    arrange(*DUEL, name="Focused", visibility="public")
    laptop.open()
    row = laptop.page.get_by_role("link", name="Focused")
    row.focus()
    arrange(*DUEL, name="Newcomer", visibility="public")
    expect(laptop.page.get_by_role("link", name="Newcomer")).to_be_visible()
    expect(row).to_be_focused()


def test_a_spectator_picks_a_figure_by_keyboard(laptop, arrange):
    laptop.open(arrange(*DUEL).route)
    page, keys = laptop.page, laptop.page.keyboard
    page.locator(".chronicle [tabindex='0']").focus()
    keys.press("Tab")
    expect(page.get_by_role("application")).to_be_focused()
    for key, name in [("n", "Guy"), ("n", "Robin"), ("p", "Guy")]:
        keys.press(key)
        expect(page.locator(".sheet h3")).to_have_text(name)
    for _ in range(8):
        keys.press("Shift+ArrowLeft")
    expect(page.locator(".sheet h3")).to_have_text("Robin")
    expect(page.locator(".state.live")).to_be_visible()


def test_replay_keys_work_after_a_click_and_leave_a_zoomed_page_to_scroll(laptop, arrange):
    game = arrange(*DUEL)
    game.do(0, "activate", fighter="robin")
    game.do(0, "move", to={"x": 20, "y": 20})
    laptop.open(game.route)
    page, keys = laptop.page, laptop.page.keyboard
    for clicked in (laptop.log().get_by_text("Robin moves"), page.get_by_role("application")):
        clicked.click()
        keys.press("ArrowLeft")
        laptop.expect_at("robin", 10, 20)
        keys.press("End")
        laptop.expect_at("robin", 20, 20)
    laptop.button("Zoom out").click()
    keys.press("Space")
    expect(laptop.button("Pause")).to_be_visible()
    keys.press("End")

    page.set_viewport_size({"width": 683, "height": 325})
    keys.press("PageDown")
    page.wait_for_function("() => scrollY > 0")
    keys.press("Home")
    page.wait_for_function("() => scrollY === 0")
    expect(page.locator(".state.live")).to_be_visible()


def test_the_result_spells_out_each_briefing(laptop, arrange):
    game = arrange(*DUEL, position={"briefings": ["safe_return", None]})
    game.do(1, "resign")
    laptop.open(game.route)
    expect(laptop.page.locator(".result").get_by_text("End with your leader alive.")).to_be_visible()


def test_a_bots_side_is_named_in_each_readers_language(laptop, service):
    game = Arranged(service.url)
    game.join(name="The Drowned Court")
    game.join(bot="tactician", name="La Chasse des Ronces")
    laptop.open(game.route)
    page = laptop.page
    for other, side in [("Français", "The Bramble Hunt"), ("English", "La Chasse des Ronces")]:
        expect(page.locator(".scoreboard bdi")).to_have_text(["The Drowned Court", side])
        expect(page.locator("h1")).to_contain_text(side)
        for event in ("player_joined", "briefing_chosen"):
            expect(page.locator(f".chronicle [data-event={event}]").first).to_contain_text(side)
        laptop.button(other).click()

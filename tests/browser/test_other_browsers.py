"""Watching, replaying and a turn of play, beyond Chromium on this machine's own address."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_alerts import LOOK_AWAY
from tests.support.browser import CLUB, block, fighter
from tests.support.servers import eventually
from tests.support.webdriver import firefox, webkit

LEFT, END = "\ue012", "\ue010"
# Pixels to and from centimetres, by the painted table.
TABLE = (
    "const table = document.querySelector('.board .grass').getBoundingClientRect(), cm = table.width / 90;"
)
PIXEL = TABLE + "return [table.x + arguments[0] * cm, table.bottom - arguments[1] * cm]"
PAINTED_AT = (
    TABLE
    + """const [id, x, y] = arguments;
    const base = document.querySelector(`.board [data-figure=${id}] .base`).getBoundingClientRect();
    const middle = [base.x + base.width / 2 - table.x, table.bottom - base.y - base.height / 2];
    return Math.hypot(middle[0] / cm - x, middle[1] / cm - y) < 0.5"""
)


@pytest.fixture
def game(arrange):
    return arrange(
        fighter("robin", 0, 20, 45),
        fighter("guy", 1, 70, 45),
        cards=["seat:1", "seat:0", "seat:1"],
        dice=[6, 5, 1, 1, 1],
        position={"terrain": [block("house", 40, 60, 55, 75, height=6)]},
    )


def advance_guy(game):
    game.do(1, "activate", fighter="guy")
    game.do(1, "move", to={"x": 60, "y": 40})


def expect_the_turn_played(game):
    eventually(lambda: game.view()["fighters"]["guy"]["health"] == 4, "the shot")
    at = game.view()["fighters"]["robin"]["at"]
    assert (at["x"], at["y"]) == pytest.approx((30, 35), abs=0.5)


@pytest.mark.parametrize(
    ("browser", "host"), [(firefox, CLUB), (webkit, "127.0.0.1")], ids=["firefox", "webkit"]
)
def test_in_another_engine(browser, host, service, game, tmp_path):
    url = service.url.replace("127.0.0.1", host)
    with browser(tmp_path) as tab:
        tab.open(f"{url}/#/{game.route}")
        tab.expect(".state.live")
        assert tab.run("return isSecureContext") == (host != CLUB)
        advance_guy(game)
        tab.expect(".chronicle li", "Guy moves")
        tab.until("Guy to have moved", PAINTED_AT, "guy", 60, 40)

        tab.key(LEFT)
        tab.expect(".state.replay")
        tab.until("Guy to be back", PAINTED_AT, "guy", 70, 45)
        tab.key(END)
        tab.until("Guy to have moved again", PAINTED_AT, "guy", 60, 40)

        game.do(1, "end_activation")
        tab.open(f"{url}/#/{game.seat(0)}")
        tab.click(".roster .choice", "Robin")
        tab.expect(".orders")
        tab.click_at(*tab.run(PIXEL, 30, 35))
        tab.click(".desk .confirm")
        tab.expect(".orders header", "May still act")
        tab.click_at(*tab.run(PIXEL, 60, 40))
        tab.expect(".forecast .pool", "5\u00a0dice")
        tab.click(".desk .confirm")
        tab.expect(".chronicle .dice", "2\u00a0successes")
        expect_the_turn_played(game)
        assert tab.run("return faults") == []


def test_over_plain_http_on_a_clubs_network(visit, service, game):
    player = visit(game.route, url=service.url.replace("127.0.0.1", CLUB))
    page = player.page
    assert not page.evaluate("isSecureContext")
    advance_guy(game)
    player.expect_at("guy", 60, 40)
    page.keyboard.press("ArrowLeft")
    player.expect_at("guy", 70, 45)

    # Neither notifications nor the clipboard are to be had here.
    player.open(game.seat(0))
    player.button("Share").click()
    page.get_by_role("dialog").get_by_role("button", name="Copy").first.click()
    expect(page.locator(".toast")).to_contain_text("opied")
    player.dismiss()
    page.evaluate(LOOK_AWAY)
    page.get_by_label("Tell me when it is my turn").check()
    expect(page.locator(".alerts")).to_contain_text("Notifications need an https address")
    page.evaluate("alerts.length = 0")
    game.do(1, "end_activation")
    player.asked("activate").get_by_role("button", name="Robin").click()
    assert page.evaluate("alerts") == ["chime"]

    for spot, left in [((30, 35), "May move and act"), ((60, 40), "May still act")]:
        expect(page.locator(".orders header")).to_contain_text(left)
        player.pick(*spot)
        page.locator(".desk .confirm").click()
    expect_the_turn_played(game)

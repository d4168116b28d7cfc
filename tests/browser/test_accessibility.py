"""axe-core finds nothing serious on any screen, in light or dark. A new screen needs one more `audit`."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Arranged, fighter


@pytest.fixture
def game(arrange):
    """Guy has shot at Robin and taken back a move, and Robin may answer the next one."""
    witch = fighter("robin", 0, 30, 45, spells=["mend"], reaction=True)
    game = arrange(
        witch,
        fighter("guy", 1, 44, 45),
        fighter("tom", 1, 50, 55, reaction=True),
        cards=["seat:1", "seat:0", "seat:1"],
        dice=[6, 1, 1, 1, 1, 1, 1],
        scenario="boundary_stones",
        clock={"seconds": 3000},
        refereed=True,
        position={"briefings": ["safe_return", None]},
    )
    game.do(1, "activate", fighter="guy")
    game.do(1, "hold")
    game.do(1, "undo")
    game.do(1, "fire", target="robin")
    return game


def test_the_screens_of_play(laptop, game, audit):
    page = laptop.page
    laptop.open(f"{game.seat(0)}&host={game.created['host_token']}")
    laptop.asked("react")
    audit(laptop, "a reaction", ".desk")
    game.do(0, "decline")
    game.do(1, "end_activation")
    laptop.asked("activate")
    audit(laptop, "activating", ".desk")
    game.do(0, "activate", fighter="robin")
    laptop.asked("order").get_by_role("button", name="Charge").click()
    laptop.button("Guy").click()
    expect(page.locator(".histogram")).to_be_visible()
    audit(laptop, "an order")

    for opener in ("End activation", "Improvise", "Help", "Share", "Play on from here", "Game"):
        laptop.button(opener).click()
        audit(laptop, opener, "dialog")
        laptop.dismiss()
    laptop.button("Game").click()
    laptop.button("Play by post").click()
    audit(laptop, "Play by post", "dialog:last-of-type")
    while page.locator("dialog").count():
        laptop.dismiss()
    game.do(None, "pause")
    expect(page.locator(".desk")).to_contain_text("paused")
    audit(laptop, "a pause", ".desk, .scoreboard")
    game.do(None, "resume")
    game.do(1, "undo")
    laptop.asked("vote")
    audit(laptop, "a vote", ".desk")
    laptop.button("See that moment").click()
    audit(laptop, "a replay", ".desk, .masthead")
    game.do(1, "resign")
    page.keyboard.press("End")
    expect(page.locator(".result")).to_be_visible()
    audit(laptop, "the result", ".desk")


def test_the_screens_of_a_phone_and_of_the_set_up(phone, service, audit):
    game = Arranged(service.url, scenario="boundary_stones", seed=1)
    phone.open(f"{game.route}?invite={game.created['invite']}")
    audit(phone, "joining", ".desk")
    phone.button("Take a seat").tap()
    expect(phone.page.get_by_label("Invitation link")).to_be_visible()
    audit(phone, "inviting", ".desk")
    game.tokens.append(phone.page.evaluate(f"JSON.parse(sessionStorage['escarmouche.seat.{game.id}'])"))
    game.join()
    for kind in ("briefing", "objective", "deployment"):
        game.play_defaults(until=kind)
        phone.asked(kind)
        audit(phone, kind, "html" if kind == "deployment" else ".desk")
    for tab in ("sheet", "log", "mission"):
        phone.page.locator(f"[data-tab={tab}]").tap()
        audit(phone, f"the {tab} tab", ".tabs, [data-panel].open")


def test_the_screens_around_a_game(laptop, game, audit):
    page = laptop.page
    for seat in (0, 1):
        laptop.open(game.seat(seat))
    laptop.open()
    page.get_by_text("Options for a new game").click()
    expect(page.locator(".own .turn")).to_be_visible()
    audit(laptop, "the lobby")
    page.evaluate("sessionStorage.clear()")
    laptop.open(game.seat(0)[:-5])
    expect(page.get_by_role("heading", name="Which seat is yours?")).to_be_visible()
    audit(laptop, "choosing a seat")
    laptop.open("games/")
    audit(laptop, "an error")
    laptop.forgive("status of 401")


def test_the_screens_of_a_real_table(phone, arrange, audit):
    page = phone.page
    phone.open("editor")
    phone.button("House").tap()
    expect(page.locator(".verdict")).to_contain_text("1/3")
    audit(phone, "the editor", "main")
    phone.open("referee")
    audit(phone, "starting a real table", "main")
    phone.button("Start the game").tap()
    phone.asked("curtain")
    audit(phone, "the curtain", ".desk, .last-roll")

    phone.activated(arrange(fighter("robin", 0, 10, 20), fighter("guy", 1, 20, 20), chance="table"))
    for kind, opener in [("card", phone.button("End activation").tap), ("dice", lambda: phone.tap(20, 20))]:
        opener()
        phone.button("Confirm").tap()
        phone.asked(kind)
        audit(phone, f"the pad for {kind}", ".desk")
        phone.button("Back to the decision").tap()
        phone.asked("order")
    phone.button("Correct").tap()
    page.get_by_label("What to correct").select_option("guy")
    audit(phone, "a correction", ".desk")
    phone.forgive("409")

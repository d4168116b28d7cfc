import re

import httpx
from playwright.sync_api import expect

from tests.support.browser import fighter
from tests.support.servers import eventually


def confirm(visitor, name):
    visitor.button(name).click()
    visitor.page.locator("dialog .confirm").click()


def test_a_reserved_seat_is_taken_left_freed_and_forfeited(laptop, phone, audit):
    laptop.open()
    page = laptop.page
    page.get_by_text("Options for a new game").click()
    page.get_by_role("combobox", name="Players").select_option("3")
    page.get_by_label("Time per decision").select_option("600")
    page.get_by_label("Total time per player").select_option("2700")
    page.get_by_label("Reserve seat 2 for").fill("Ada")
    page.get_by_label("Reserve seat 3 for").fill("<b>Bo</b>")
    laptop.button("Invite a friend").click()
    invitation = laptop.link("Invitation for Ada")
    seats = page.get_by_role("list", name="Seats").get_by_role("listitem")
    expect(page.get_by_label("Invitation link")).to_have_count(0)
    audit(laptop, "the host's list of seats", ".desk")

    def sit_down():
        phone.open(invitation)
        form = phone.page.locator("form.seating")
        expect(form).to_contain_text("This seat is reserved for Ada.")
        expect(form).to_contain_text("Miss 3 in a row, and you forfeit the game. You have 45 min in all")
        expect(form.get_by_label("Your name")).to_have_count(0)
        phone.button("Take a seat").tap()
        expect(seats.nth(1)).to_contain_text("seated")

    sit_down()
    confirm(phone, "Leave the table")
    expect(phone.button("Play a bot")).to_be_visible()
    expect(seats.nth(1)).to_contain_text("reserved")

    # A question about an empty seat goes away when its player arrives.
    laptop.button("Declare a forfeit · Ada").click()
    audit(laptop, "a ruling", "dialog")
    sit_down()
    expect(page.get_by_role("dialog")).to_have_count(0)

    confirm(laptop, "Free the seat · Ada")
    expect(phone.page.locator(".notes")).to_contain_text("You no longer have a seat at this table.")
    confirm(laptop, "Declare a forfeit · <b>Bo</b>")
    expect(seats.nth(2)).to_contain_text("forfeited")
    confirm(laptop, "Open to anyone · Ada")
    expect(page.get_by_label("Invitation link")).to_be_visible()
    confirm(laptop, "Declare a forfeit · Seat 2")
    expect(page.locator(".result")).to_contain_text("Victory is yoursThe game ended by forfeit.")
    phone.forgive("status of 401")


def test_clocks_a_pause_a_ruling_a_copy_and_its_deletion(laptop, arrange, service, audit):
    game = arrange(
        fighter("robin", 0, 20, 45),
        fighter("guy", 1, 60, 45),
        cards=("seat:1", "seat:0", "seat:1"),
        clock={"seconds": 600, "total": 7000},
        undo="consent",
    )
    game.do(1, "activate", fighter="guy")
    game.do(1, "end_activation")
    page = laptop.page
    laptop.open(f"{game.seat(0)}&host={game.created['host_token']}")
    laptop.asked("activate")
    own = page.locator(".scoreboard li").first
    expect(own.get_by_role("timer", name="Time for this decision")).to_have_text(re.compile(r"^\d+:\d\d$"))
    expect(own.get_by_role("timer", name="Total time per player")).to_contain_text("1 h 5")

    laptop.button("Game").click()
    laptop.button("Pause the game").click()
    expect(page.locator(".desk")).to_contain_text("The host has paused the game.")
    expect(own.locator(".clock.stopped")).to_have_count(2)
    laptop.button("Resume the game").click()
    laptop.asked("activate")
    expect(own.locator(".clock.stopped")).to_have_count(0)

    laptop.button("Play on from here").click()
    page.get_by_text("Options for the copy").click()
    audit(laptop, "the options of a copy", "dialog")
    page.get_by_label("Name").fill("Study")
    page.get_by_label("Who can watch").select_option("private")
    page.locator("dialog .choice").first.click()
    expect(page.get_by_role("heading", name="Study")).to_be_visible()
    copy = f"{service.url}/v1/{page.url.partition('#/')[2]}"
    assert httpx.get(copy).status_code == 401
    laptop.button("Game").click()
    confirm(laptop, "Delete the game")
    expect(page.locator(".own")).to_contain_text("Player 1")
    expect(page.locator(".own")).not_to_contain_text("Study")
    assert httpx.get(copy).status_code == 404

    laptop.open(game.route)
    laptop.button("Game").click()
    confirm(laptop, "End and score now")
    expect(page.locator(".result")).to_contain_text("The game was stopped, and scored as it stood.")


def test_a_timeout_brings_a_warning_and_a_forfeit_is_not_called_a_resignation(phone, arrange):
    game = arrange(
        fighter("robin", 0, 20, 45), fighter("guy", 1, 60, 45), clock={"seconds": 0.3, "timeouts": 1000}
    )
    eventually(lambda: game.view()["players"][0]["timeouts"], "a timeout")
    game.do(None, "pause")
    phone.open(game.seat(0))
    left = 1000 - game.view()["players"][0]["timeouts"]
    expect(phone.page.locator(".notes")).to_contain_text(f"{left} more in a row, and you forfeit the game.")
    game.do(None, "forfeit", seat=0)
    expect(phone.page.locator(".scoreboard li").first).to_contain_text("forfeited")
    expect(phone.page.locator(".notes")).to_be_empty()

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import Arranged, fighter

DUEL = [fighter("robin", 0, 10, 20), fighter("guy", 1, 50, 20)]


@pytest.fixture
def game(arrange):
    return arrange(*DUEL, refereed=True, position={"briefings": ["safe_return", "safe_return"]})


def store(visitor, shelf="localStorage", **values):
    """Writes what the first release kept, in its format."""
    entries = [[f"escarmouche.{name}", json.dumps(value)] for name, value in values.items()]
    visitor.open("games/?" + shelf)
    visitor.page.evaluate(f"(entries) => entries.forEach((entry) => {shelf}.setItem(...entry))", entries)


def elsewhere(visitor, route, *shelves):
    """Opens a route as a new tab would, or with both shelves cleared, another browser."""
    visitor.page.goto(f"{visitor.url}/#/games/")
    visitor.page.locator(".alone a").wait_for()
    for shelf in shelves or ("sessionStorage", "localStorage"):
        visitor.page.evaluate(f"{shelf}.clear()")
    visitor.open(route)


def own_side(visitor):
    return visitor.page.locator(".scoreboard li", has=visitor.page.get_by_text("you", exact=True))


def test_saved_seats_of_the_first_release_open_and_a_new_tab_asks_which(laptop, game, arrange):
    dropped = arrange(*DUEL, name="Dropped")
    keys = {f"keys.{game.id}": {"seats": game.tokens}, f"keys.{dropped.id}": {"seats": dropped.tokens[:1]}}
    store(laptop, visits=[{"id": game.id, "title": "Old title", "visited": 1}], **keys)
    page = laptop.page
    laptop.open()
    page.locator(".own").get_by_role("link", name="Dropped").click()
    laptop.asked("activate")

    laptop.open(game.route)
    expect(page.get_by_role("heading", name="Which seat is yours?")).to_be_visible()
    expect(page.get_by_text("Home for Supper")).to_have_count(0)
    laptop.button("Play as Player 1").click()
    expect(own_side(laptop)).to_have_attribute("data-seat", "0")
    laptop.button("Game").click()
    laptop.button("Change seat").click()
    laptop.button("Only watch").click()
    expect(page.locator(".waiting")).to_be_visible()
    expect(own_side(laptop)).to_have_count(0)

    store(laptop, "sessionStorage", **{f"seat.{game.id}": game.tokens[1]})
    laptop.open(game.route)
    expect(own_side(laptop)).to_have_attribute("data-seat", "1")


def test_a_host_moves_to_another_device_and_reissues_a_seat_there(laptop, phone):
    laptop.open()
    page = laptop.page
    page.get_by_text("Options for a new game").click()
    page.get_by_label("Let me reissue a lost seat").check()
    page.get_by_label("List it in the lobby").check()
    page.get_by_label("Your name").fill("Hostess")
    laptop.button("Invite a friend").click()
    laptop.button("Share").click()
    invitation = laptop.link("Invitation link")
    phone.open()
    phone.page.locator(".shelves .live").get_by_role("link", name="Hostess").first.tap()
    expect(phone.page.locator(".desk")).to_contain_text("ask the host for the invitation link")
    phone.open(invitation + ").")
    phone.button("Take a seat").tap()
    phone.asked("briefing")

    laptop.dismiss()
    laptop.button("Game").click()
    laptop.button("Continue on another device").click()
    elsewhere(laptop, laptop.link("Continue on another device"))
    laptop.asked("briefing")
    laptop.button("Game").click()
    laptop.button("New link to the seat").click()
    expect(phone.page.locator(".note")).to_contain_text("The link to your seat has been replaced.")
    phone.open(laptop.link("New link to the seat"))
    phone.asked("briefing")
    expect(phone.page.locator(".note")).to_have_count(0)
    phone.forgive("status of 401")


def test_your_games_keeps_every_game_marks_turns_tells_copies_apart_and_drops_a_row(laptop, game, arrange):
    over = {"status": "finished", "round": 5, "imported": False, "players": [], "settings": {"name": "Over"}}
    store(laptop, visits=[{"id": f"g{n}", "visited": 1, "summary": over} for n in range(13)])
    laptop.open(game.seat(1))
    laptop.button("Play on from here").click()
    laptop.button("Play as Player 1").click()
    expect(own_side(laptop)).to_have_attribute("data-seat", "0")
    laptop.open()
    rows = laptop.page.locator(".own li")
    expect(rows).to_have_count(15)
    expect(rows.nth(0)).to_contain_text("Copy from round 1")
    expect(rows.nth(0)).to_contain_text("Your turn")
    expect(rows.nth(1)).to_have_text(f"Player 1 vs Player 2Round 1 · now · #{game.id[:4]}")
    expect(rows.nth(2)).to_contain_text("Finished")

    rows.nth(1).get_by_role("button", name="Remove").click()
    expect(rows).to_have_count(14)
    laptop.open(game.route)
    expect(own_side(laptop)).to_have_attribute("data-seat", "1")


def test_a_cut_link_says_so_and_spoils_no_good_token(laptop, game):
    page = laptop.page
    laptop.open(game.seat(0)[:-5])
    expect(page.locator(".note")).to_contain_text("This link is incomplete")
    expect(page.locator(".note")).to_contain_text("You are watching.")
    laptop.open(game.route[:-5])
    expect(page.get_by_role("alert")).to_contain_text("The link may be incomplete")

    host = f"{game.route}?host={game.created['host_token']}"
    laptop.open(host)
    laptop.open(host[:-5])
    laptop.button("Game").click()
    laptop.button("Force the default").click()
    expect(laptop.log().locator("[data-event=default_forced]")).to_be_visible()
    for status in (400, 401, 404):
        laptop.forgive(f"status of {status}")


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_whoever_comes_too_late_is_told_that_the_table_is_full(laptop, service, visibility):
    game = Arranged(service.url, visibility=visibility)
    invitation = f"{game.route}?invite={game.created['invite']}"
    game.join()
    laptop.open(invitation)
    expect(laptop.button("Take a seat")).to_be_visible()
    game.join()
    full = laptop.page.get_by_text("Every seat at this table is taken.")
    expect(full).to_be_visible()
    elsewhere(laptop, invitation)
    expect(full).to_be_visible()
    laptop.forgive("status of 403")


def test_share_offers_the_moment_of_a_live_game_and_no_dead_link_to_a_private_one(laptop, arrange):
    game = arrange(*DUEL, visibility="private")
    laptop.open(game.seat(0))
    laptop.button("Share").click()
    expect(laptop.page.get_by_role("dialog")).to_contain_text("only its host has a link for spectators")
    expect(laptop.page.get_by_role("textbox")).to_have_count(0)

    laptop.open(f"{game.route}?watch={game.created['spectator_token']}")
    laptop.button("Share").click()
    moment = laptop.link("Link to this moment")
    game.do(0, "activate", fighter="robin")
    game.do(0, "move", to={"x": 20, "y": 20})
    elsewhere(laptop, moment + ",")
    expect(laptop.page.locator(".state.replay")).to_be_visible()
    laptop.expect_at("robin", 10, 20)


def test_punctuation_after_a_link_is_ignored(laptop, game):
    for route in (f"{game.route}.", f"{game.route}%C2%A0%C2%BB", f"{game.route}?at=1!", f"{game.seat(0)}),"):
        elsewhere(laptop, route)
        laptop.expect_at("robin", 10, 20)
    laptop.asked("activate")

"""Private games, the delay, packs, and a group's wall."""

import httpx
from playwright.sync_api import expect

from tests.support.browser import Arranged, fighter

PACK = b"""
extends = "starter"
name = "Club rules"
numbers.rounds = 2
[bands.solo]
name = "The lone captain"
band.fighters = [{ profile = "watch_captain", leader = true }]
"""


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_private_delayed_game_is_opened_with_an_uploaded_pack(laptop, phone, audit):
    page = laptop.page
    laptop.open()
    page.get_by_text("Options for a new game").click()
    upload = page.get_by_label("Upload a pack")
    upload.set_input_files(
        {"name": "bad.toml", "mimeType": "text/plain", "buffer": PACK.replace(b"2", b"-2")}
    )
    expect(page.locator(".packs .objection")).to_contain_text("numbers.rounds")
    laptop.forgive("status of 400")
    audit(laptop, "a pack that is refused", ".packs")
    upload.set_input_files({"name": "club.toml", "mimeType": "text/plain", "buffer": PACK})
    page.get_by_text("The lone captain").click()
    page.get_by_label("List it in the lobby").check()
    page.get_by_label("Private").check()
    expect(page.get_by_label("List it in the lobby")).not_to_be_checked()
    page.get_by_label("Delay for spectators").select_option("3600")
    laptop.button("Invite a friend").click()

    expect(page.locator(".heading")).to_contain_text("PrivateSpectators 1 h behind")
    phone.open(laptop.link("Invitation link"))
    phone.button("Français").tap()
    expect(phone.page.locator(".heading .state").first).to_contain_text("Différé de 1")
    expect(phone.page.locator(".seating .note")).to_contain_text("telle qu’elle était")
    expect(phone.page.get_by_text("The lone captain")).to_be_visible()
    audit(phone, "joining a delayed game", ".masthead, .seating .note")
    assert fits_its_width(phone.page)
    phone.button("Prendre place").tap()
    phone.asked("briefing")
    assert httpx.get(page.url.replace("/#/", "/v1/"), trust_env=False).status_code == 401


def test_the_wall_follows_a_group_as_a_spectator(laptop, phone, service, arrange, audit):
    group = httpx.post(f"{service.url}/v1/groups", json={"name": "<b>Friday</b>"}, trust_env=False).json()
    pair = fighter("robin", 0, 30, 45), fighter("guy", 1, 44, 45)
    live, late, over = (
        arrange(*pair, group=group["token"], name=name, visibility="private", delay=delay)
        for name, delay in (("Table 1", 0), ("Table 2", 3600), ("Table 3", 0))
    )
    Arranged(service.url, group=group["token"], name="Table 4")
    late.do(0, "resign")
    page, cards = laptop.page, laptop.page.locator(".tables > li")

    laptop.open(f"groups/{group['id']}?watch={group['token']}")

    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Friday</b>")
    expect(page.locator(".tables img:visible")).to_have_count(4)
    expect(cards.nth(1)).to_contain_text("1 h behind")
    assert group["token"] not in page.url + page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    before = cards.first.locator("img").get_attribute("src")
    live.do(0, "activate", fighter="robin")
    live.do(0, "move", to={"x": 30, "y": 55})
    over.do(1, "resign")
    expect(cards.first.locator("img")).not_to_have_attribute("src", before)
    expect(page.locator(".results li")).to_contain_text(["Table 3"])
    expect(cards.locator("h2")).to_have_text(["Table 1", "Table 2", "Table 4"])
    laptop.expect_in_view(page.locator(".tables img"))
    audit(laptop, "the wall")
    cards.first.click()
    laptop.expect_at("robin", 30, 55)

    phone.open("groups")
    phone.button("Français").tap()
    audit(phone, "opening a wall", "main")
    phone.page.get_by_label("Identifiant du groupe").fill(group["id"])
    phone.page.get_by_label("Son jeton de spectateur").fill(group["spectator_token"])
    phone.button("Afficher le mur").tap()
    expect(phone.page.get_by_role("img", name="La table de Table 4")).to_be_visible()
    assert fits_its_width(phone.page)
    audit(phone, "the wall on a phone")

"""One phone, passed round a table with miniatures on it."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import fighter

SECRETS = re.compile("Centre Stage|Off with the Hat")


def lone(name):
    band = {"fighters": [{"profile": fighter(name, 0, 0, 0)["profile"], "leader": True}]}
    return {"name": f"{name}.json", "mimeType": "application/json", "buffer": json.dumps(band).encode()}


def confirm(controls):
    controls.get_by_role("button", name="Confirm").tap()


def choose(phone, kind, name):
    controls = phone.asked(kind)
    controls.get_by_role("button", name=name).first.tap()
    confirm(controls)


def roll(phone, heading, *keys):
    expect(phone.page.get_by_role("heading", name=heading)).to_be_visible()
    pad = phone.asked("dice")
    for key in keys:
        pad.locator(f'[data-key="key {key}"]').tap()
    confirm(pad)


def test_two_players_lay_a_table_and_play_a_round_on_one_phone_with_a_correction(phone, service):
    page = phone.page
    phone.open()
    page.get_by_role("link", name="Referee a real table").tap()
    page.get_by_role("link", name="Table editor").tap()

    for piece in ["Hill", "Marsh", "Hut", "Wall", "Rock", "Copse", "Tower"]:
        page.get_by_role("button", name=piece, exact=True).tap()
    expect(page.locator(".verdict")).to_have_text("Not readyLarge 2/3Small 5/5")
    expect(phone.button("Play on this table")).to_be_disabled()
    phone.button("House").tap()
    page.get_by_label("Name of the piece").fill("The <b>mill")
    phone.button("Play on this table").tap()

    page.get_by_label("Scenario").select_option(label="An Old Grudge")
    page.get_by_label("Deployment zones").select_option(label="The Two Banks")
    for seat, (player, leader) in enumerate([("Maud", "robin"), ("Odile", "guy")]):
        form = page.get_by_role("region", name=f"Player {seat + 1}")
        form.get_by_label("Your name").fill(player)
        form.get_by_label("Upload a band").set_input_files(lone(leader))
        expect(form.get_by_role("radio", name=leader)).to_be_checked()
    phone.button("Start the game").tap()

    for player, briefing in [("Maud", "Centre Stage"), ("Odile", "Off with the Hat")]:
        expect(page.get_by_role("heading", name=f"For {player}’s eyes only")).to_be_visible()
        expect(page.locator("body")).not_to_contain_text(SECRETS)
        phone.button(f"I am {player}").tap()
        choose(phone, "briefing", briefing)
    expect(phone.asked("dice")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text(SECRETS)
    game = f"{service.url}/v1/games/{page.url.rpartition('/')[2]}"
    roll(phone, "Roll 1 die for Maud", 5)
    roll(phone, "Roll 1 die for Odile", 2)
    for player in ["Maud", "Odile"]:
        expect(page.locator(".holder")).to_contain_text(player)
        phone.asked("sentinel").get_by_role("button", name="Place it here").tap()
        phone.asked("deployment").get_by_role("button", name="Deploy").tap()
    choose(phone, "card", "Maud")
    choose(phone, "activate", "Robin")

    phone.asked("order")
    ids = {figure["name"]: id for id, figure in httpx.get(game).json()["fighters"].items()}
    x, y = phone.place_of(ids["Robin"])
    phone.button("Correct").tap()
    correction = phone.asked("correction")
    phone.press(phone.pixel(*phone.place_of(ids["Guy"])), to=phone.pixel(x + 12, y))
    expect(phone.button("Confirm")).to_be_disabled()
    page.get_by_label("Reason").fill("It came round the mill")
    confirm(correction)
    expect(phone.asked("vote")).to_contain_text("It came round the mill")
    expect(page.locator(".holder")).to_contain_text("Odile")
    choose(phone, "vote", "Accept")

    order = phone.asked("order")
    phone.tap(*phone.place_of(ids["Guy"]))
    confirm(order)
    pad = phone.asked("dice")
    for face in [6, 4, 3, 2]:
        pad.locator(f'[data-key="key {face}"]').tap()
    page.reload()
    phone.button("Erase").tap()
    roll(phone, "Roll 7 dice for Robin", 1, 1, 2, 3)
    choose(phone, "order", "End activation")
    choose(phone, "card", "Odile")
    choose(phone, "activate", "Guy")

    order = phone.asked("order")
    phone.tap(*phone.place_of(ids["Robin"]))
    confirm(order)
    phone.asked("dice").get_by_role("button", name="Successes").tap()
    roll(phone, "Roll 6 dice for Guy", 3)
    choose(phone, "order", "End activation")
    expect(phone.asked("card")).to_contain_text("Round 2 of 5")
    choose(phone, "card", "Maud")
    phone.asked("activate")
    phone.expect_in_view(page.locator(".last-roll").get_by_text("Real table"))

    page.locator("[data-tab=mission]").tap()
    page.locator("[data-panel=mission]").get_by_role("button", name="Odile").tap()
    expect(page.locator("body")).not_to_contain_text(SECRETS)
    phone.button("I am Odile").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Off with the Hat")
    phone.button("Hide it again").tap()
    expect(page.locator("body")).not_to_contain_text(SECRETS)

    view = httpx.get(game).json()
    assert (view["round"], view["settings"]["chance"]) == (2, "table")
    assert "The <b>mill" in [piece["name"] for piece in view["table"]["terrain"]]
    robin, guy = (view["fighters"][ids[name]] for name in ["Robin", "Guy"])
    assert (robin["health"], guy["health"]) == (3, 4)
    assert guy["at"]["x"] == pytest.approx(x + 12, abs=0.5)
    events = httpx.get(f"{game}/events").json()["events"]
    rolls = [event["faces"] for event in events if event["type"] == "dice_rolled"]
    assert rolls == [[5], [2], [6, 4, 3, 1, 1, 2, 3], [6, 6, 6, 1, 1, 1]]
    phone.forgive("409")


def test_the_pad_goes_back_rolls_the_rest_and_gives_way_when_the_table_changes(laptop, arrange):
    game = arrange(fighter("robin", 0, 10, 20), fighter("guy", 1, 50, 20), chance="table", undo="free")
    page = laptop.page

    def shoot():
        laptop.asked("order").get_by_role("button", name="Fire!").click()
        laptop.button("Guy").click()
        laptop.button("Confirm").click()
        return laptop.asked("dice")

    laptop.activated(game)
    shoot()
    page.keyboard.type("66")
    game.do(1, "correct", reason="It is nearer", figure="guy", at={"x": 20, "y": 20})
    expect(page.get_by_text("so nothing was played")).to_be_visible()

    expect(shoot()).to_contain_text("0/7")
    page.keyboard.type("12")
    laptop.button("Back to the decision").click()
    expect(shoot()).to_contain_text("2/7")
    laptop.button("Roll the rest").click()
    confirm = page.get_by_role("dialog").get_by_role("button", name="Confirm")
    confirm.click()
    expect(laptop.log().locator(".die")).to_have_count(7)
    assert (laptop.commands[-1]["dice"], laptop.commands[-1]["roll_rest"]) == ([1, 2], True)
    laptop.forgive("409")


def test_players_with_no_dice_leave_them_to_the_service_until_they_find_some(laptop):
    laptop.open("referee")
    laptop.page.get_by_label("Scenario").select_option(label="An Old Grudge")
    laptop.page.get_by_label("We roll our own dice").uncheck()
    laptop.button("Start the game").click()
    for player in ["Player 1", "Player 2"]:
        laptop.button(f"I am {player}").click()
        laptop.asked("briefing").locator(".choice").first.click()

    laptop.asked("sentinel")
    expect(laptop.page.locator(".masthead")).to_contain_text("Real table")

    laptop.page.get_by_role("button", name="Game", exact=True).click()
    laptop.page.get_by_label("We roll our own dice").check()
    laptop.dismiss()
    for _ in range(2):
        laptop.asked("sentinel").get_by_role("button", name="Place it here").click()
        laptop.asked("deployment").get_by_role("button", name="Deploy").click()
    laptop.asked("card")
    laptop.forgive("409")

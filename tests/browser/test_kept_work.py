"""What a player has prepared is not lost, and what the page says of the game is so."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import block, fighter

ROBIN = fighter("robin", 0, 10, 20)
GUY = fighter("guy", 1, 50, 20)


@pytest.fixture
def game(arrange):
    """Guy has moved and ended his activation, and it is Robin's card."""
    terrain = [block("keep", 2, 30, 8, 40, height=9, climbable=False)]
    game = arrange(ROBIN, GUY, cards=["seat:1", "seat:0"] * 2, position={"terrain": terrain})
    game.activated = game.do(1, "activate", fighter="guy")["seq"]
    game.do(1, "move", to={"x": 50, "y": 30})
    game.do(1, "end_activation")
    return game


def test_an_undo_vote_says_what_it_would_take_back_and_keeps_a_half_written_action(laptop, game):
    laptop.activated(game)
    page = laptop.page
    game.do(0, "move", to={"x": 15, "y": 20})
    game.do(0, "undo")
    game.do(0, "set_standing_order", decline_reactions=True)
    expect(laptop.log().locator("[data-event=standing_order_set]")).to_be_visible()
    laptop.asked("order").get_by_role("button", name="Improvise").click()
    page.get_by_label("What does the fighter try?").fill("Throws a bee")
    laptop.button("Add an effect").click()
    page.get_by_role("combobox", name="Effect").last.select_option("summon")

    game.do(1, "undo", to_seq=game.activated)
    vote = laptop.asked("vote")
    expect(vote).to_contain_text("asks to take back 3 steps")
    steps = vote.get_by_role("listitem")
    expect(steps).to_have_count(3)
    expect(steps.first).to_have_text("Guy moves 10 cm.")
    expect(steps.nth(1)).to_contain_text("Guy")
    expect(steps.last).to_contain_text("activates Robin")
    laptop.button("Refuse").click()

    expect(page.get_by_label("What does the fighter try?")).to_have_value("Throws a bee")
    expect(page.get_by_role("combobox", name="Effect").last).to_have_value("summon")
    expect(page.get_by_role("combobox", name="Hostile")).to_be_visible()

    game.do(1, "undo", to_seq=game.activated)
    laptop.button("Accept").click()
    expect(page.locator(".waiting")).to_be_visible()
    game.do(1, "end_activation")
    game.do(0, "activate", fighter="robin")
    laptop.button("Improvise").click()
    expect(page.get_by_label("What does the fighter try?")).to_have_value("Throws a bee")


def test_a_route_outlives_a_refused_leg_help_and_a_change_of_language(laptop, game):
    laptop.activated(game)
    forecast = laptop.page.locator(".forecast")
    laptop.button("Walk").click()
    laptop.pick(10, 25)
    laptop.pick(5, 35)
    expect(forecast).to_contain_text("That leg was left out.")
    laptop.pick(14, 25)
    expect(forecast).to_contain_text("9 of 20 cm")

    laptop.button("Help").click()
    laptop.dismiss()
    laptop.button("Français").click()
    expect(forecast).to_contain_text("9 cm sur 20")
    laptop.button("Confirmer").click()
    laptop.expect_at("robin", 14, 25)
    assert [(leg["x"], leg["y"]) for leg in laptop.commands[0]["command"]["path"]] == [(10, 25), (14, 25)]


def test_a_change_of_language_needs_no_network(laptop, game):
    laptop.activated(game)
    page = laptop.page
    page.route("**/v1/**", lambda route: route.abort())
    laptop.button("Français").click()
    expect(laptop.asked("order")).to_contain_text("Peut avancer et agir")
    expect(page.get_by_role("list", name="Chronique")).to_contain_text("Guy moves")
    laptop.expect_at("guy", 50, 30)
    page.unroute_all()
    laptop.button("English").click()
    laptop.button("Français").click()
    expect(page.get_by_role("list", name="Chronique")).to_contain_text("Guy avance")
    laptop.forgive("ERR_FAILED")


def test_a_change_of_language_keeps_the_options_of_a_new_game(laptop):
    laptop.open()
    page = laptop.page
    page.get_by_text("Options for a new game").click()
    page.get_by_label("Players").first.select_option("3")
    page.get_by_label("List it in the lobby").check()
    laptop.button("Français").click()
    expect(page.get_by_label("Joueurs").first).to_have_value("3")
    expect(page.get_by_label("L’afficher à l’accueil")).to_be_checked()


def test_what_the_service_did_not_hear_is_not_shown_as_done(laptop, game):
    laptop.activated(game)
    page, lost = laptop.page, []

    def lose_the_first_question(route):
        command = route.request.post_data_json["command"]
        lost.append(command)
        route.abort() if command == lost[0] else route.continue_()

    page.route("**/previews", lose_the_first_question)
    page.route("**/commands", lambda route: route.abort())
    laptop.press(laptop.pixel(20, 20))
    laptop.button("Game").click()
    declining = page.get_by_label("Decline every reaction")
    declining.click()
    expect(page.locator(".toast")).to_contain_text("cannot be reached")
    expect(declining).not_to_be_checked()
    laptop.dismiss()
    expect(page.locator(".forecast .objection")).to_contain_text("cannot be reached")
    expect(page.locator(".forecast h3")).to_have_text("Move")

    page.unroute_all()
    laptop.pick(20, 20)
    expect(page.locator(".forecast")).to_contain_text("10 of 20 cm")
    laptop.forgive("ERR_FAILED")


def test_an_order_is_judged_again_when_its_target_leaves_the_table(laptop, arrange):
    game = arrange(ROBIN, GUY, fighter("tom", 2, 30, 30), position={"seats": 3})
    laptop.activated(game)
    laptop.pick(30, 30)
    expect(laptop.button("Confirm")).to_be_enabled()
    game.do(2, "resign")
    expect(laptop.page.locator(".targets strong")).to_have_text(["Guy"])
    expect(laptop.page.locator(".forecast .objection")).to_be_visible()
    expect(laptop.button("Confirm")).to_be_disabled()


def test_the_start_of_the_current_round_can_be_undone_to(laptop, game):
    laptop.activated(game)
    page = laptop.page
    game.do(0, "end_activation")
    expect(page.locator(".marks .chapter")).to_have_text(["R1", "R2"])
    game.do(1, "activate", fighter="guy")
    expect(page.locator(".waiting")).to_contain_text("is giving orders")
    laptop.button("Previous round").click()
    laptop.button("Undo to here").click()
    expect(laptop.button("Withdraw my request")).to_be_visible()


def test_an_unfinished_import_says_so(laptop, game, service):
    log = httpx.get(f"{service.url}/v1/games/{game.id}/log").content
    headers = {"Content-Type": "application/x-ndjson"}
    laptop.open("games/" + httpx.post(f"{service.url}/v1/imports", content=log, headers=headers).json()["id"])
    expect(laptop.page.locator(".state")).to_have_text(["Unfinished", "Imported"])
    expect(laptop.page.locator(".desk")).to_contain_text("The log stops here, before the end.")

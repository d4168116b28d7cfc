"""Standings, hints and the review on the page, against what the service answers."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import fighter, middle

LABELS = ".plan-layer .better .tag"


@pytest.fixture
def duel(arrange):
    """In the last round, whoever shoots first should win."""
    return arrange(
        fighter("robin", 0, 30, 45, health=1),
        fighter("guy", 1, 44, 45, health=1),
        dice=[6] * 20,
        scenario="wolf_bounty",
        undo="off",
        position={"round": 5, "briefings": ["home_guard", "breakthrough"]},
    )


@pytest.fixture
def thrown_away(duel):
    """Robin does not shoot, and Guy does."""
    duel.do(0, "activate", fighter="robin")
    duel.do(0, "end_activation")
    duel.do(1, "activate", fighter="guy")
    duel.do(1, "fire", target="robin")
    return duel


@pytest.fixture
def read(service):
    def read(game, route="", token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.get(f"{service.url}/v1/games/{game}{route}", headers=headers, timeout=60).json()

    return read


def shown_game(visitor):
    return re.search(r"games/([\w-]+)", visitor.page.url)[1]


def expect_bar(page, standings):
    """Each side's share is painted as wide as its chance."""
    chances = {str(side["seat"]): side["win_chance"] for side in standings["sides"]}
    page.wait_for_function(
        """(chances) => Object.entries(chances).every(([seat, chance]) => {
            const share = document.querySelector(`.shares > [data-seat="${seat}"]`);
            return Math.abs(share?.offsetWidth / share?.parentElement.offsetWidth - chance) < 0.01;
        })""",
        arg=chances,
    )


def test_a_player_sees_who_leads_and_follows_a_hint(laptop, duel, read, audit):
    page = laptop.page
    laptop.open(duel.seat(0))
    laptop.asked("activate")
    first = read(duel.id, "/standings", duel.tokens[0])

    expect_bar(page, first)
    expect(page.locator(".lead")).to_contain_text("estimated between bots")
    expect(page.locator(".scoreboard .projected")).to_have_text(["→ 3", "→ 0"])
    mine, theirs = page.locator(".standings .account").all()
    conditions = first["sides"][0]["briefing"]["conditions"]
    expect(mine.locator(".conditions .met")).to_have_text([each["sentence"] for each in conditions])
    expect(theirs).to_contain_text("Secret briefing")
    expect(page.locator(".game")).not_to_contain_text("Uninvited Guests")

    laptop.button("Hint").click()
    hints = read(duel.id, "/hints", duel.tokens[0])["hints"]
    expect(page.locator(".hints .choice > span")).to_have_text([hint["label"] for hint in hints])
    expect(page.locator(LABELS).last).to_contain_text(re.compile("Fire!|Charge"))
    audit(laptop, "standings and hints", ".lead, .standings, .hints")
    assert laptop.sent() == []

    duel.do(0, "activate", fighter="robin")
    laptop.asked("order")
    expect(page.locator(".hints .choice").first).to_be_visible()
    duel.do(0, "end_activation")
    expect(page.locator(".hints")).to_be_hidden()
    expect(page.locator(LABELS)).to_have_count(0)
    later = read(duel.id, "/standings", duel.tokens[0])
    assert later["sides"][0]["win_chance"] < first["sides"][0]["win_chance"] - 0.05
    expect_bar(page, later)

    page.locator("[data-key=language]").click()
    french = read(duel.id, "/standings?narrate=fr", duel.tokens[0])["sides"][0]["briefing"]["conditions"]
    expect(page.locator(".standings .conditions li")).to_have_text([each["sentence"] for each in french])
    page.keyboard.press("Home")
    expect_bar(page, first)


def test_a_mistake_is_found_drawn_and_tried_again_on_a_phone(phone, thrown_away, read, audit):
    page = phone.page
    phone.open(thrown_away.route)
    expect(page.locator(".track .mistake[data-seat='0']")).to_be_visible()
    phone.button("Review the game").tap()
    review = read(thrown_away.id, "/review")
    worst = review["mistakes"][0]

    loser = page.locator(".accounts .account").first
    expect(loser.locator(".reasons")).to_contain_text("A Swept Doorstep")
    figures = [
        int(re.sub("[^-0-9]", "", text.replace("−", "-"))) for text in loser.locator("dd").all_inner_texts()
    ]
    side = review["sides"][0]
    assert figures[0] == pytest.approx(100 * side["start"], abs=1)
    assert figures[2] == pytest.approx(100 * side["dice_luck"], abs=1)
    assert sum(figures[:4]) == figures[4] == 0
    audit(phone, "the review", "dialog")

    page.locator(".mistakes .choice").first.tap()
    expect(page.locator(".remarks")).to_contain_text(worst["sentence"])
    expect(page).to_have_url(re.compile(f"at={worst['at']}$"))
    expect(page.locator(LABELS).last).to_contain_text(re.compile("Fire!|Charge"))
    better = page.locator(LABELS).all_text_contents()
    phone.expect_in_view(page.locator(".lead, .remarks .commit button, .tabs button:visible"))
    audit(phone, "a mistake", ".remarks, .lead")

    phone.button("Try it from here").tap()
    phone.asked("activate")
    fork = read(shown_game(phone))
    assert fork["id"] != thrown_away.id
    assert fork["settings"]["undo"] == "free"
    assert [player["bot"] for player in fork["players"]] == [None, "tactician"]
    expect(page.locator(LABELS)).to_have_text(better)


def test_the_graph_leads_to_its_moments_and_hints_follow_a_replay(laptop, thrown_away, read):
    page = laptop.page
    laptop.open(thrown_away.route)
    page.locator(".track .mistake[data-seat='0']").click()
    expect(page.locator(".remarks h2")).to_have_text("Mistake")
    laptop.button("Next key moment").click()
    expect(page.locator(".remarks h2")).not_to_have_text("Mistake")

    page.keyboard.press("End")
    worst = read(thrown_away.id, "/review")["mistakes"][0]
    laptop.log().get_by_role("button", name=worst["sentence"]).click()
    expect(page.locator(".remarks")).to_contain_text(worst["sentence"])
    expect(laptop.log()).not_to_contain_text(worst["sentence"])

    page.locator(".remarks").get_by_role("button", name="Review").click()
    graph = page.locator(".review .graph > svg")
    left = graph.bounding_box()["x"] + 15, middle(graph)[1] + 20
    page.mouse.move(*left)
    start = read(thrown_away.id, "/review")["points"][0]
    expect(page.locator(".readout span")).to_have_text([f"{chance:.0%}" for chance in start["chances"]])
    page.mouse.click(*left)
    expect(page.get_by_role("slider")).to_have_value("0")

    laptop.button("Hint").click()
    expect(page.locator(".hints .choice").first).to_contain_text("with Robin")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".hints .choice").first).to_contain_text("with Guy")


def test_standings_that_a_frame_lacks_are_asked_for(laptop, duel, read):
    page, held = laptop.page, []

    def too_costly(route):
        answer = route.fetch().json()
        for update in answer["updates"]:
            del update["standings"]
        route.fulfill(json=answer)

    page.route("**/updates?*", too_costly)
    page.route("**/standings?*", lambda route: held.append(route))
    with page.expect_request("**/standings?*"):
        laptop.open(duel.seat(0))
    expect(page.locator(".lead")).to_contain_text("Not worked out yet")

    held[0].continue_()
    expect_bar(page, read(duel.id, "/standings", duel.tokens[0]))
    expect(page.locator(".scoreboard .projected")).to_have_text(["→\u202f3", "→\u202f0"])


def test_without_hints_nothing_is_offered_and_the_bar_has_four_sides(laptop, arrange, read):
    page = laptop.page
    fighters = (fighter(f"f{seat}", seat, 10 + 20 * seat, 20, health=seat + 1) for seat in range(4))
    game = arrange(*fighters, position={"seats": 4}, scenario="wolf_bounty", hints=False)
    laptop.open(game.seat(0))
    laptop.asked("activate")

    expect_bar(page, read(game.id, "/standings", game.tokens[0]))
    expect(page.locator(".standings")).to_contain_text("closed to everyone until the game is over")
    expect(page.locator("[data-key=hint], .hinted, .to-review:visible")).to_have_count(0)


def test_the_lobby_sets_the_bots_level_and_allows_hints(laptop, read):
    page = laptop.page
    laptop.open()
    laptop.button("Novice").click()
    page.get_by_text("Options for a new game").click()
    page.get_by_label("Allow hints").check()
    laptop.button("Invite a friend").click()
    expect(page.locator(".state.hinted")).to_have_text("Hints allowed")
    page.locator(".seating .command").click()
    laptop.asked("briefing")

    view = read(shown_game(laptop))
    assert view["settings"]["hints"] is True
    assert [player["bot"] for player in view["players"]] == [None, "novice"]


def test_a_bot_takes_the_reactions_of_a_player_by_post(laptop, arrange):
    page = laptop.page
    game = arrange(
        fighter("robin", 0, 30, 45, reaction=True),
        fighter("guy", 1, 44, 45),
        cards=["seat:1", "seat:0"],
        dice=[1] * 30,
    )
    game.do(1, "activate", fighter="guy")
    game.do(1, "fire", target="robin")
    laptop.open(game.seat(0))
    laptop.asked("react")

    page.locator("[data-key=more]").click()
    laptop.button("Play by post").click()
    page.get_by_role("checkbox", name="Reactions", exact=True).check()
    expect(page.get_by_text("also take the decision that is waiting")).to_be_visible()
    laptop.button("Save").click()
    expect(laptop.log().locator("[data-event=decision_delegated]")).to_be_visible()

    # The other standing order leaves this one in place.
    page.locator("[data-key=more]").click()
    page.locator("dialog").get_by_role("checkbox", name="reaction").check()
    expect(laptop.log().locator("[data-event=standing_order_set]")).to_have_count(2)
    player = game.view()["players"][0]
    assert (player["delegate"], player["decline_reactions"]) == (["react"], True)
    assert laptop.sent() == ["set_standing_order"] * 2

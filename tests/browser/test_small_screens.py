"""What a player needs for a decision is in view, at each size."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, SHORT_LAPTOP, Arranged, block, fighter

CUT = """(boxes) => boxes.filter((box) =>
    box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2)"""
CLOCKS_OVER_NAMES = """() => [...document.querySelectorAll(".scoreboard .clock")].filter((clock) => {
    const side = clock.closest("li");
    const [own, card, name] = [clock, side, side.querySelector(".who")].map((e) => e.getBoundingClientRect());
    return own.top < name.bottom - 1 || own.bottom > card.bottom;
}).length"""


@pytest.fixture
def melee(arrange):
    """A roll has been made, and Robin's charge at Guy runs every kind of risk."""
    enemies = [
        fighter(name, 1, x, y, reaction=True, health=3)
        for name, x, y in [("guy", 44, 45), ("tom", 47.2, 45), ("ann", 45, 30)]
    ]
    game = arrange(
        fighter("robin", 0, 28, 40),
        fighter("far", 1, 58, 62),
        *enemies,
        cards=["seat:1", "seat:0", "seat:1"],
        dice=[6, 1, 1, 1, 1],
        scenario="boundary_stones",
        position={"sentinels": [{"id": "s1", "at": {"x": 45, "y": 38}}]},
    )
    game.do(1, "activate", fighter="far")
    game.do(1, "fire", target="robin")
    game.do(1, "end_activation")
    return game


def charge(player):
    player.page.locator("[data-key=charge]").click()
    player.button("Guy").click()
    expect(player.page.locator(".desk .confirm")).to_be_enabled()
    expect(player.page.locator(".forecast .risks li")).to_have_count(3)
    return player.page.locator(
        ".forecast :is(h3, .risks li, .stakes, .pool, .chances, .histogram), .desk .confirm"
    )


def test_a_phone_shows_the_table_the_order_its_risks_and_the_last_roll_together(phone, melee):
    phone.activated(melee)
    page = phone.page
    phone.button("Français").tap()
    phone.expect_in_view(charge(phone))
    phone.expect_in_view(page.locator(".board, .last-roll .dice, .scoreboard .points"))
    assert page.locator(".board").bounding_box()["width"] > 350
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == [390, 844]

    phone.tap(58, 62)
    expect(page.locator(".forecast h3")).to_contain_text("Far")
    phone.expect_in_view(page.locator(".forecast .objection"))
    for tab, content in [("Fiche", ".sheet h3:text('Far')"), ("Mission", ".mission p"), ("Jeu", ".confirm")]:
        phone.button(tab).tap()
        phone.expect_in_view(page.locator(content))


def test_a_spectators_tap_opens_the_sheet_and_only_a_visible_link_leaves_the_moment(phone, melee):
    phone.open(melee.route)
    page = phone.page
    link = phone.log().get_by_role("link", name="Go to this moment").nth(1)
    expect(link).to_have_css("opacity", "1")
    expect(link.locator(".icon")).to_be_visible()
    covered = """(link) => [...link.parentElement.querySelectorAll("p")].some(
        (line) => line.getBoundingClientRect().right > link.getBoundingClientRect().left + 1)"""
    assert not link.evaluate(covered)
    phone.tap(45, 30)
    expect(page.locator(".sheet h3")).to_have_text("Ann")
    phone.expect_in_view(page.locator(".sheet dl"))


def test_a_laptop_shows_the_risks_and_the_chronicle_during_orders(laptop, melee):
    laptop.activated(melee)
    page = laptop.page
    for language in ("Français", "English"):
        laptop.button(language).click()
        for size in (SHORT_LAPTOP, LAPTOP):
            page.set_viewport_size(size["viewport"])
            laptop.expect_in_view(charge(laptop))
            laptop.expect_in_view(page.locator(".board, .scrubber .track"))
            assert page.locator(".chronicle").bounding_box()["height"] > 250
            assert {label.bounding_box()["height"] < 20 for label in page.locator(".sheet dt").all()} == {
                True
            }


def test_the_starters_side_names_are_whole_beside_their_clocks(laptop, phone, service):
    game = Arranged(service.url, clock={"seconds": 600, "total": 5000})
    game.join(name="La Guilde des Chaudrons")
    game.join(name="The Drowned Court")
    for player in (laptop, phone):
        player.open(game.route)
        expect(player.page.locator(".who strong")).to_have_text(
            ["La Guilde des Chaudrons", "The Drowned Court"]
        )
        assert player.page.locator(".who strong").evaluate_all(CUT) == []
        expect(player.page.locator(".scoreboard .clock")).to_have_count(4)
        assert player.page.evaluate(CLOCKS_OVER_NAMES) == 0


def test_a_finger_deploys_by_dragging_never_stacks_and_can_start_over(phone, service):
    game = Arranged(service.url, territory="two_banks", seed=1)
    band = {
        "fighters": [
            {"profile": fighter(name, 0, 0, 0)["profile"], "leader": name == "robin"}
            for name in ("robin", "tuck")
        ]
    }
    game.join(band=band)
    game.join(band=band)
    game.play_defaults(until="deployment")
    phone.open(game.seat(0))
    phone.asked("deployment")
    page = phone.page
    robin, tuck = suggested = [phone.place_of(id) for id in ("a01", "a02")]
    expect(page.locator(".surface")).to_have_css("touch-action", "none")

    phone.tap(tuck[0], tuck[1] - 2.6)
    expect(phone.button("Tuck")).to_have_attribute("aria-pressed", "true")
    assert [phone.place_of(id) for id in ("a01", "a02")] == suggested
    phone.press(phone.pixel(*robin), to=phone.pixel(robin[0], 3))
    phone.expect_at("a01", robin[0], 3)
    phone.button("As suggested").tap()
    phone.expect_at("a01", *robin)
    expect(phone.button("Deploy")).to_be_enabled()


def test_a_flight_ring_can_be_clicked(laptop, arrange):
    terrain = [
        block("fence", 55, 10, 56, 30, height=2.9),
        block("dip", 60, 10, 88, 30, kind="pit", depth=2.9),
    ]
    archers = [fighter("robin", 0, 10, 20), fighter("guy", 1, 50, 20)]
    game = arrange(*archers, dice=[6] * 9 + [1] * 5, position={"terrain": terrain})
    game.do(0, "activate", fighter="robin")
    game.do(0, "suppress", target="guy")
    laptop.open(game.seat(1))
    laptop.asked("flee")
    laptop.pick(70, 20)
    laptop.expect_at("guy", 70, 20)


def test_letting_it_pass_is_in_view_under_many_reactions(phone, arrange):
    watchers = [fighter(f"guard{n}", 1, 44, 35 + 5 * n, reaction=True) for n in range(4)]
    game = arrange(fighter("robin", 0, 30, 45), *watchers)
    game.do(0, "activate", fighter="robin")
    game.do(0, "move", to={"x": 35, "y": 45})
    phone.open(game.seat(1))
    choices = phone.asked("react").locator(".choice")
    assert choices.count() > 6
    phone.expect_in_view(phone.button("Let it pass"))

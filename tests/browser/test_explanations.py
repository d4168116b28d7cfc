"""The page says why an order cannot be given, what a rule is, and how far a fighter reaches."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import block, fighter

LIT = "(area, [x, y]) => area.isPointInFill({ x, y: -y })"


def objective_at(x, y):
    return {"objectives": [{"id": "o1", "at": {"x": x, "y": y}}]}


def test_a_greyed_order_a_term_and_a_refusal_each_lead_to_their_rule(laptop, arrange, audit):
    witch = fighter("robin", 0, 30, 45, will=1, spells=["fire_bolt"])
    enemies = [fighter("guy", 1, 33, 45), fighter("tom", 1, 80, 80)]
    laptop.activated(arrange(witch, *enemies, scenario="boundary_stones", position=objective_at(30, 40.8)))
    page, box = laptop.page, laptop.page.get_by_role("dialog").last
    forecast = page.locator(".forecast")
    laptop.pick(33, 45)
    expect(forecast).to_contain_text("Strike → Guy")

    for order, why, rule in [
        ("hold", "engaged", "Hold"),
        ("cast fire_bolt", "needs more than 2", "Hocus Pocus"),
    ]:
        page.locator(f".verbs .unavailable[data-key='{order}']").click()
        expect(box.locator(".objection")).to_contain_text(why)
        expect(box.locator(".passage").last).to_contain_text(rule)
        if order == "hold":
            audit(laptop, "why not", "dialog")
        laptop.dismiss()
    # The order that was picked is still there.
    forecast.get_by_role("button", name="Power").click()
    expect(box.locator(".passage h3").first).to_have_text("Power")
    box.get_by_role("button", name="All the rules").click()
    box.get_by_label("Search the rules").fill("high GROUND")
    expect(box.locator(".passage").first).to_contain_text("or more above the target")
    audit(laptop, "the rules", "dialog:last-of-type")
    box.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_have_count(1)
    laptop.dismiss()

    laptop.pick(30, 40.8)
    expect(forecast.locator("h3")).to_have_text("Seize → Objective 1")
    expect(forecast).to_contain_text("Robin is 1.2 cm from the objective")
    laptop.button("Français").click()
    laptop.button("Voir la règle").click()
    expect(box.locator(".passage").first).to_contain_text("objectif")
    assert laptop.sent() == []
    laptop.dismiss()

    # The page sends only what was previewed as legal, so the order is swapped on its way.
    def swap(route):
        route.continue_(post_data=route.request.post_data_json | {"command": {"type": "hold"}})

    page.route("**/commands", swap)
    laptop.button("Terminer").click()
    page.locator(".toast").get_by_role("button", name="Voir la règle").click()
    expect(box.locator(".passage").last).to_contain_text("marqueur")
    laptop.forgive("status of 409")


@pytest.mark.parametrize(
    ("scenario", "order"), [("smugglers_caches", "Search"), ("saints_spoons", "Pick up")]
)
def test_an_objectives_order_bears_the_scenarios_verb(phone, arrange, scenario, order):
    duel = [fighter("robin", 0, 30, 45), fighter("guy", 1, 80, 80)]
    phone.activated(arrange(*duel, scenario=scenario, position=objective_at(30, 42)))
    phone.button(order).tap()
    expect(phone.page.locator(".forecast h3")).to_have_text(f"{order} → Objective 1")


def test_any_fighters_reach_shows_before_it_is_activated_and_a_move_says_its_stakes(phone, arrange):
    terrain = [block("briar", 14, 15, 24, 25, kind="area", ground="dangerous")]
    guy = fighter("guy", 1, 50, 20, move=10, reaction=True, spells=["mend", "fire_bolt"])
    game = arrange(fighter("robin", 0, 10, 20), guy, position={"terrain": terrain})
    phone.open(game.seat(0))
    page = phone.page

    def expect_reach(seat, inside, outside):
        area = page.locator(f".reach[data-seat='{seat}'] .region").first
        assert [area.evaluate(LIT, spot) for spot in (inside, outside)] == [True, False]

    phone.asked("activate").get_by_role("button", name="Robin").tap()
    expect_reach(0, [10, 39], [10, 41])
    phone.tap(50, 20)
    expect_reach(1, [50, 29], [50, 31])
    rings = page.locator(".reach .range .core").all()
    assert [ring.get_attribute("r") for ring in rings] == ["51.5", "31.5"]
    assert phone.sent() == []

    page.locator("[data-tab=sheet]").tap()
    expect(page.locator(".reaching")).to_contain_text("Can shoot Robin from here.")
    phone.button("Reach").tap()
    game.do(0, "activate", fighter="robin")
    phone.asked("order").get_by_role("button", name="Walk").tap()
    phone.tap(19, 20)
    expect(page.locator(".stakes")).to_contain_text("On the way: costs 1 health. If all react:")
    phone.expect_in_view(page.locator(".stakes"))
    expect_reach(1, [50, 29], [50, 31])

    # The table has the focus, and the very first tap on a term opens its rule.
    phone.button("Best route").tap()
    phone.tap(50, 20)
    page.locator(".forecast").get_by_role("button", name="Power").tap()
    expect(page.locator(".passage h3").first).to_have_text("Power")

from playwright.sync_api import expect

from tests.support.browser import fighter


def test_abilities_show_by_name_on_the_sheet_in_the_forecast_and_in_the_roll(laptop, arrange):
    bog = {"id": "bog", "kind": "area", "ground": "difficult", "circle": {"x": 17, "y": 20, "radius": 3}}
    lance = {"id": "lance", "power": 3, "abilities": ["headlong"]}
    robin = fighter("robin", 0, 10, 20, abilities=["webbed_feet"], weapons=[lance])
    laptop.activated(arrange(robin, fighter("guy", 1, 27, 20), position={"terrain": [bog]}))
    page = laptop.page

    expect(page.locator(".sheet .arsenal span")).to_have_text(["Lance", "Headlong", "Webbed Feet"])
    expect(page.locator(".sheet")).to_contain_text("Crosses difficult ground at full speed.")

    laptop.pick(27, 20)
    expect(page.locator(".forecast .pool")).to_contain_text("+1 Headlong")
    expect(page.locator(".forecast .chips")).to_contain_text("Webbed Feet")
    laptop.button("Confirm").click()
    expect(laptop.log()).to_contain_text("Robin uses “Webbed Feet”.")
    expect(laptop.log()).to_contain_text("+1 Headlong")

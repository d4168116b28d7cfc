from playwright.sync_api import expect

from tests.support.browser import fighter


def test_a_real_table_is_marked_and_a_correction_is_read_voted_on_and_shown(laptop, arrange):
    game = arrange(fighter("robin", 0, 10, 20), fighter("guy", 1, 50, 20), chance="table")
    game.do(0, "correct", reason="It stopped short", figure="guy", at={"x": 40, "y": 30})
    laptop.open(game.seat(1))

    expect(laptop.page.locator(".masthead .state", has_text="Real table")).to_be_visible()
    expect(laptop.page.locator(".desk")).to_contain_text(
        "Guy stands at (40, 30). Reason: “It stopped short”."
    )
    laptop.button("Accept").click()
    laptop.expect_at("guy", 40, 30)

import pytest
from playwright.sync_api import expect

from tests.support.browser import fighter


@pytest.fixture
def game(arrange):
    """Robin goes to 20, 30, takes it back and goes to 10, 35; Guy moves; in round 2 Robin goes to 25, 40."""
    game = arrange(fighter("robin", 0, 10, 20), fighter("guy", 1, 80, 20), cards=["seat:0", "seat:1"] * 2)
    game.do(0, "activate", fighter="robin")
    game.regretted = game.do(0, "move", to={"x": 20, "y": 30})["seq"]
    game.do(0, "undo")
    game.moved = game.do(0, "move", to={"x": 10, "y": 35})["seq"]
    game.do(0, "end_activation")
    game.do(1, "activate", fighter="guy")
    game.do(1, "move", to={"x": 70, "y": 10})
    game.do(1, "end_activation")
    game.do(0, "activate", fighter="robin")
    game.do(0, "move", to={"x": 25, "y": 40})
    return game


def test_scrubbing_shows_the_positions_of_each_moment(laptop, game):
    spectator = laptop
    spectator.open(game.route)
    page = spectator.page
    spectator.expect_at("robin", 25, 40)
    expect(page.locator(".marks .chapter")).to_have_text(["R1", "R2"])
    slider = page.get_by_role("slider")
    last = int(slider.get_attribute("max"))
    moments = {
        last - 4: ((10, 35), (80, 20)),
        last - 3: ((10, 35), (70, 10)),
        last - 8: ((20, 30), (80, 20)),
        last - 7: ((10, 20), (80, 20)),
    }
    for step, (robin, guy) in moments.items():
        slider.fill(str(step))
        spectator.expect_at("robin", *robin)
        spectator.expect_at("guy", *guy)

    page.keyboard.press("ArrowRight")
    spectator.expect_at("robin", 10, 35)
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", name="Round 2 of 5")).to_be_visible()
    page.keyboard.press("PageUp")
    spectator.expect_at("robin", 10, 20)
    page.keyboard.press("Space")
    spectator.button("×1").dblclick()
    spectator.expect_at("robin", 25, 40)
    expect(page.locator(".state.live")).to_be_visible()


def test_a_link_opens_its_moment_and_an_undone_stretch_says_so(laptop, game, service):
    spectator = laptop
    spectator.open(f"{game.route}?at={game.regretted}")
    page = spectator.page
    spectator.expect_at("robin", 20, 30)
    expect(page.get_by_text("This was later undone.")).to_be_visible()
    expect(page.locator(".marks .undone")).to_have_count(1)
    expect(spectator.log().locator("li.undone")).to_contain_text("Robin")

    game.do(0, "hold")
    for _ in range(2):
        spectator.button("Step forward").click()
    expect(page).to_have_url(f"{service.url}/#/{game.route}?at={game.moved}")
    spectator.expect_at("robin", 10, 35)
    expect(page.get_by_text("This was later undone.")).to_be_hidden()
    spectator.button("Back to live").click()
    expect(spectator.token("robin").locator(".marker.reaction")).to_be_visible()


def test_a_spectator_plays_on_from_a_moment_in_a_game_of_their_own(laptop, game):
    before = game.view()
    visitor = laptop
    visitor.open(f"{game.route}?at={game.moved}")
    visitor.button("Play on from here").click()
    visitor.button("Play as").click()
    visitor.asked("order").get_by_role("button", name="Hold").click()
    visitor.button("Confirm").click()
    expect(visitor.log()).to_contain_text("Robin takes a reaction marker")
    assert game.id not in visitor.page.url
    assert game.view() == before


def test_a_downloaded_log_is_imported_from_the_lobby_and_replayed(laptop, game):
    visitor = laptop
    visitor.open(game.route)
    page = visitor.page
    with page.expect_download() as download:
        visitor.button("Download").click()
    log = download.value.path().read_bytes()
    visitor.open()

    importing = page.get_by_label("Import a log")
    importing.set_input_files({"name": "cut.jsonl", "mimeType": "text/plain", "buffer": log[:-30]})
    expect(page.locator(".toast")).to_contain_text("line")
    visitor.forgive("status of 400")
    importing.set_input_files({"name": "game.jsonl", "mimeType": "text/plain", "buffer": log})
    expect(page.locator(".state", has_text="Imported")).to_be_visible()
    visitor.expect_at("robin", 25, 40)
    page.keyboard.press("ArrowLeft")
    visitor.expect_at("robin", 10, 35)


def test_a_player_asks_to_undo_to_the_moment_on_show(laptop, game):
    player = laptop
    player.open(f"{game.seat(0)}&at={game.regretted}")
    player.button("Undo to here").click()
    expect(player.button("Withdraw my request")).to_be_visible()
    game.do(1, "vote", accept=True)
    player.expect_at("robin", 20, 30)
    player.expect_at("guy", 80, 20)
    expect(player.asked("order")).to_contain_text("May still act")
    expect(player.page.locator(".marks .chapter")).to_have_text(["R1"])

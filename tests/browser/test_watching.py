import re

import httpx
from playwright.sync_api import expect

from tests.support.browser import block, fighter
from tests.support.servers import Service

DUEL = [fighter("robin", 0, 10, 20), fighter("gisbourne", 1, 50, 20), fighter("page", 1, 80, 80)]
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_spectator_sees_a_move_and_a_shot_made_through_the_api(visit, arrange):
    game = arrange(*DUEL, cards=["seat:0", "patrol", "seat:1"], dice=[6, 1, 4, 2, 3], clock={"seconds": 3000})
    spectator = visit(game.route, reduced_motion="no-preference")
    page = spectator.page
    expect(page.locator(".state.live")).to_be_visible()
    spectator.expect_at("robin", 10, 20)
    expect(page.get_by_role("heading", name="Round 1 of 5")).to_be_visible()
    deciding = page.locator(".scoreboard .deciding")
    expect(deciding).to_have_attribute("data-seat", "0")
    expect(deciding.get_by_role("timer")).to_have_text(re.compile(r"^(50:00|4\d:\d\d)$"))

    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.animated = [];
        Element.prototype.animate = function (...how) {
            animated.push(this.dataset.figure ?? this.getAttribute("class"));
            return animate.apply(this, how);
        };
    }""")
    game.do(0, "activate", fighter="robin")
    game.do(0, "move", to={"x": 20, "y": 30})
    spectator.expect_at("robin", 20, 30)
    game.do(0, "fire", target="gisbourne")

    roll = spectator.log().locator(".roll")
    expect(roll).to_contain_text("2 successes")
    expect(roll.locator(".terms > .rule")).to_have_text(["5 Combat", "+4 Power", "−4 Endurance"])
    assert [die.locator("circle").count() for die in roll.locator(".die").all()] == [6, 1, 4, 2, 3]
    expect(roll.locator(".die.success")).to_have_count(2)
    expect(spectator.token("gisbourne").locator(".pips")).to_have_attribute("data-health", "4")
    expect(page.get_by_text("Patrols 1/3")).to_be_visible()
    assert {"robin", "fire missile", "wound floater"} <= set(page.evaluate("animated"))


def test_a_spectator_catches_up_after_a_restart_of_the_service(visit, arrange, tmp_path):
    with Service(tmp_path) as service:
        game = arrange(*DUEL, url=service.url)
        spectator = visit(game.route, url=service.url)
        page = spectator.page
        expect(page.locator(".state.live")).to_be_visible()

        # Cut off from the network, the page cannot be back before the move is made.
        page.context.set_offline(True)
        service.kill()
        expect(page.get_by_text("Connection lost. Reconnecting…")).to_be_visible()
        service.start()
        game.do(0, "activate", fighter="robin")
        game.do(0, "move", to={"x": 25, "y": 25})
        page.context.set_offline(False)

        spectator.expect_at("robin", 25, 25)
        expect(page.locator(".state.live")).to_be_visible()
        expect(spectator.log().locator("[data-event=figure_moved]")).to_have_count(1)
        game.do(0, "hold")
        expect(spectator.token("robin").locator(".marker.reaction")).to_be_visible()
        page.close()
    spectator.forgive("WebSocket connection to")


def test_markup_in_a_name_shows_as_text_under_a_strict_policy(laptop, arrange):
    game = arrange(fighter("a", 0, 10, 20, name=MARKUP), fighter("b", 1, 50, 20), name=MARKUP)
    player = laptop
    player.open(game.seat(0))
    page = player.page
    policy = httpx.get(player.url).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy

    player.asked("activate").get_by_role("button", name=MARKUP).click()
    expect(player.asked("order").get_by_role("heading", name=MARKUP)).to_be_visible()
    player.point(10, 20)
    for place in (".caption", ".sheet h3", "h1"):
        expect(page.locator(place)).to_have_text(MARKUP)
    expect(player.log()).to_contain_text(MARKUP)
    expect(page.locator("main img, .gamebar img")).to_have_count(0)
    player.open()
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    expect(page.locator("main img")).to_have_count(0)


def test_terrain_is_told_apart_and_sides_differ_in_shape(laptop, arrange):
    terrain = [
        block("house", 10, 60, 30, 80, height=6),
        block("keep", 40, 60, 55, 75, height=12.5, climbable=False),
        block("pit", 60, 40, 75, 55, kind="pit", depth=4),
        block("bog", 10, 35, 30, 50, kind="area", ground="difficult"),
        block("wood", 35, 35, 55, 50, kind="area", height=5),
    ]
    four = [fighter(f"f{seat}", seat, 10 + 20 * seat, 10) for seat in range(4)]
    spectator = laptop
    spectator.open(arrange(*four, position={"terrain": terrain, "seats": 4}).route)
    spectator.expect_at("f3", 70, 10)
    for (x, y), caption in {
        (20, 70): "Solid, 6 cm high",
        (45, 70): "Solid, 12.5 cm high, cannot be climbed",
        (70, 50): "Pit, 4 cm deep · Clear ground",
        (20, 40): "Difficult ground",
        (40, 40): "Cover up to 5 cm",
    }.items():
        spectator.point(x, y)
        expect(spectator.page.locator(".caption")).to_have_text(caption)
    shapes = {spectator.token(f"f{seat}").locator(".tincture").get_attribute("d") for seat in range(4)}
    assert len(shapes) == 4


def test_the_page_speaks_french_in_the_dark_and_remembers_a_change(visit, arrange):
    game = arrange(*DUEL)
    game.do(0, "activate", fighter="robin")
    game.do(0, "hold")
    spectator = visit(game.route, locale="fr-FR", color_scheme="dark")
    page = spectator.page
    expect(page.get_by_role("heading", name="Tour 1 sur 5")).to_be_visible()
    expect(page.get_by_role("list", name="Chronique")).to_contain_text("marqueur de réaction")
    paper = "getComputedStyle(document.querySelector('.panel')).backgroundColor"
    dark = page.evaluate(paper)

    spectator.button("Clair ou sombre").click()
    spectator.button("English").click()
    expect(spectator.log()).to_contain_text("reaction marker")
    page.reload()
    expect(page.get_by_role("heading", name="Round 1 of 5")).to_be_visible()
    assert page.evaluate(paper) != dark


def test_a_private_game_opens_only_with_its_link(laptop, arrange, service):
    game = arrange(*DUEL, visibility="private")
    stranger = laptop
    stranger.open("games/" + "a" * 24)
    expect(stranger.page.get_by_role("heading", name="This table cannot be shown")).to_be_visible()
    stranger.forgive("status of 404")

    stranger.open(f"{game.route}?watch={game.created['spectator_token']}")
    stranger.expect_at("robin", 10, 20)
    assert stranger.page.url == f"{service.url}/#/{game.route}"


def test_a_burst_of_commands_leaves_the_table_as_the_game_stands(laptop, arrange):
    game = arrange(*DUEL, undo="free", dice=[6] * 7)
    spectator = laptop
    spectator.page.emulate_media(reduced_motion="no-preference")
    spectator.open(game.route)
    expect(spectator.page.locator(".state.live")).to_be_visible()
    game.do(0, "activate", fighter="robin")
    for y in range(21, 33):
        game.do(0, "move", to={"x": 20, "y": y})
        game.do(0, "undo")
    game.do(0, "move", to={"x": 29, "y": 20})
    game.do(0, "fire", target="gisbourne")

    spectator.expect_at("robin", 29, 20)
    expect(spectator.token("gisbourne")).to_have_count(0)
    expect(spectator.page.locator(".board .remains")).to_have_count(1)
    expect(spectator.page.locator(".board .effects > *")).to_have_count(0)

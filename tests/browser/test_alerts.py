"""A player who is looking elsewhere is told of their turn."""

from playwright.sync_api import expect

from tests.support.browser import fighter

# A headless tab always has the focus, and nobody sees or hears it: this notes what it shows and plays.
LOOK_AWAY = """() => {
    document.hasFocus = () => false;
    window.alerts = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function () { alerts.push("chime"); start.call(this); };
    if (window.Notification) window.Notification = class extends Notification {
        constructor(title, options) { super(title, options); alerts.push(`${title}: ${options.body}`); }
        close() { super.close(); alerts.push("closed"); }
    };
}"""


def test_the_title_tells_everyone_and_a_notification_those_who_asked(visit, arrange):
    band = [fighter(name, 0, 10 + 10 * place, 10) for place, name in enumerate(["robin", "will"])]
    foes = [fighter(name, 1, 10 + 10 * place, 80) for place, name in enumerate(["guy", "tom"])]
    game = arrange(*band, *foes, cards=["seat:1", "seat:0"] * 2, name="Sherwood")
    player = visit(game.seat(0), permissions=["notifications"])
    page = player.page
    page.evaluate(LOOK_AWAY)

    def play(seat, name, title):
        game.do(seat, "activate", fighter=name)
        game.do(seat, "end_activation")
        expect(page).to_have_title(title)

    play(1, "guy", "Your turn · Sherwood · Escarmouche")
    play(0, "robin", "Sherwood · Escarmouche")
    assert page.evaluate("alerts") == []

    page.locator(".desk").get_by_label("Tell me when it is my turn").check()
    expect(page.locator(".alerts")).to_contain_text("You will get a notification")
    play(1, "tom", "Your turn · Sherwood · Escarmouche")
    game.do(0, "activate", fighter="will")
    player.asked("order")
    assert page.evaluate("alerts") == ["Your turn: Activate a fighter · Sherwood"]
    page.evaluate("dispatchEvent(new Event('focus'))")
    assert page.evaluate("alerts.at(-1)") == "closed"

    player.button("Game").click()
    page.get_by_role("dialog").get_by_label("Tell me when it is my turn").uncheck()
    assert page.evaluate("localStorage['escarmouche.alerts']") == "false"

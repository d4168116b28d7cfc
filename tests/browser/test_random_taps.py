"""A finger taps at random, twice at times. Each command that goes out was on show, and was confirmed.

`TAPS=SEED:COMMANDS` gives another seed, or a longer run.
"""

import os
import random

import pytest

from tests.support.browser import fighter

SEED, COMMANDS = map(int, os.environ.get("TAPS", "1:4").split(":"))
LONG_ENOUGH_MS = 400

# A witness that shares nothing with the page's own guard. It reads the screen as a player would.
WITNESS = """() => {
    const text = (selector) => [...document.querySelectorAll(selector)].at(-1)?.innerText;
    const reading = () => JSON.stringify(text("dialog h2") ? { words: text("dialog h2") } : {
        words: text(".forecast h3") ?? text(".desk .choice[aria-pressed=true]") ?? text(".pad h2"),
        faces: [...document.querySelectorAll(".pad-tray .die")].map((die) => +die.getAttribute("aria-label")),
        card: document.querySelector(".pad-cards [aria-pressed=true]")?.dataset.card,
        ghost: document.querySelector(".ghost")?.getAttribute("transform"),
    });
    let [shown, since, tap] = [reading(), performance.now(), null];
    const note = () => {
        if (reading() !== shown) [shown, since] = [reading(), performance.now()];
    };
    const observer = new MutationObserver(note);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    addEventListener("pointerdown", ({ target, timeStamp, x, y }) => {
        const confirming = target.closest("button, label")?.innerText.trim();
        const near = tap && Math.hypot(x - tap.x, y - tap.y) < 20;
        const gap = near ? timeStamp - tap.at : null;
        tap = { x, y, at: timeStamp, on: confirming, gap, shownFor: timeStamp - since, ...JSON.parse(shown) };
    }, true);
    const send = fetch;
    const witnessed = [];
    window.fetch = async (path, call) => {
        const body = call?.method === "DELETE" ? { command: { type: "delete" } }
            : path.endsWith("/commands") && JSON.parse(call.body);
        if (body) witnessed.push({ ...tap, ...body });
        // What would end the game is noted, and goes no further.
        const last = ["adjudicate", "forfeit", "resign", "delete"].includes(body?.command?.type);
        return last ? Response.json({ detail: "Noted." }, { status: 409 }) : send(path, call);
    };
    window.commandsSeen = () => witnessed.length;
    window.testify = () => {
        observer.disconnect();
        window.fetch = send;
        return witnessed;
    };
}"""

# The middle of each control that a finger could reach. The masthead's lead out of the game, but for the menu.
BUTTONS = """() => [...document.querySelectorAll(
    ":is(main, dialog) button:enabled, dialog label.check, [data-key=more]",
)].flatMap((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    const onward = ".confirm, [data-tab=desk][aria-pressed=false], [data-key=rejoin], dialog > header *";
    const likely = ".desk *, dialog *, [data-key=more]";
    const [, weight] = [[onward, 60], [".pad-keys *", 15], [likely, 5], ["*", 1]]
        .find(([selector]) => button.matches(selector));
    return button.contains(document.elementFromPoint(...at)) ? [[at, weight]] : [];
})"""

WORDS = {
    "activate": "",
    "move": "Move",
    "charge": "Charge",
    "fire": "Fire!",
    "suppress": "Suppress",
    "strike": "Strike",
    "hold": "Hold",
    "first_aid": "First aid",
    "end_activation": "End",
    "react": "",
    "decline": "Let it pass",
    "flee": "",
    "move_sentinel": "Sentinel",
    "undo": "Undo",
    "pause": "Pause",
    "resume": "Resume",
    "force_default": "Force the default",
    "adjudicate": "End and score now",
    "forfeit": "Declare a forfeit",
    "resign": "Resign",
    "delete": "Delete the game",
    "set_standing_order": "",
}
CONFIRMING = {
    "end_activation": ["Confirm", "End without it"],
    "adjudicate": ["End and score now"],
    "forfeit": ["Declare a forfeit"],
    "resign": ["Yes, resign"],
    "delete": ["Delete the game"],
    "set_standing_order": ["Save", "Decline every reaction for me"],
}

# At the real table, nobody plays the other side unless the host forces its defaults.
GAMES = {
    "service": {"cards": ["seat:0", "seat:1"] * 10, "bots": [None, "random"]},
    "table": {"cards": ["seat:0"], "chance": "table"},
}


def check_pad(sent):
    """The pad sends its command again, with what was entered last at the end."""
    if sent["roll_rest"]:
        assert sent["words"] in ("Roll the rest", "Draw for us"), sent
    elif faces := sent["faces"]:
        assert sent["dice"][-len(faces) :] == faces, sent
    else:
        assert sent["cards"][-1].startswith(sent["card"]), sent


def check(sent):
    command = sent["command"]
    from_pad = "roll_rest" in sent
    assert sent["on"] in (["Confirm"] if from_pad else CONFIRMING.get(command["type"], ["Confirm"])), sent
    assert sent["shownFor"] >= LONG_ENOUGH_MS, sent
    assert sent["gap"] is None or sent["gap"] >= LONG_ENOUGH_MS, sent
    if from_pad:
        check_pad(sent)
        return
    assert WORDS[command["type"]] in sent["words"], sent
    if named := command.get("target") or command.get("fighter"):
        assert named in sent["words"].lower() or named[-1].isdigit(), sent
    if command["type"] == "move":
        end = command.get("to") or command["path"][-1]
        assert sent["ghost"] == f"translate({end['x']:g} {-end['y']:g})", sent


@pytest.mark.parametrize("chance", ["service", "table"])
def test_random_taps_send_only_commands_that_were_on_show_and_confirmed(phone, arrange, chance):
    ours = [fighter(name, 0, 35, y, reaction=True, health=6) for name, y in [("robin", 40), ("tuck", 50)]]
    theirs = [fighter(name, 1, x, 45, endurance=9, combat=1) for name, x in [("guy", 44), ("tom", 47.2)]]
    game = arrange(*ours, *theirs, seed=SEED, **GAMES[chance])
    phone.open(f"{game.seat(0)}&host={game.created['host_token']}")
    phone.asked("activate")
    wanted = COMMANDS
    if chance == "table":
        # A short run would seldom find its way to the pad.
        wanted //= 2
        game.do(0, "activate", fighter="robin")
        phone.asked("order")
        phone.tap(44, 45)
        phone.button("Confirm").tap()
        phone.asked("dice")
    page, rng = phone.page, random.Random(SEED)
    page.evaluate(WITNESS)
    board = page.locator(".board").bounding_box()

    for _ in range(60 * wanted):
        if page.evaluate("commandsSeen()") >= wanted or page.locator(".result").count():
            break
        buttons = page.evaluate(BUTTONS)
        table = [
            board[start] + board[size] * rng.uniform(0.25, 0.75)
            for start, size in zip("xy", ("width", "height"), strict=True)
        ]
        places, weights = zip((table, 20), *buttons, strict=True)
        place = tuple(rng.choices(places, weights)[0])
        first = phone.press(place)
        if rng.random() < 0.3:
            gap = rng.uniform(0.05, 0.3)
            page.wait_for_timeout(1000 * gap)
            phone.press(place, when=first + gap)
        if rng.random() < 0.5:
            phone.glance()

    witnessed = page.evaluate("testify()")
    phone.forgive("status of 409")
    print("Sent:", [sent["command"]["type"] for sent in witnessed])
    assert len(witnessed) >= wanted or game.view()["result"]
    for sent in witnessed:
        check(sent)

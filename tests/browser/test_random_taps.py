"""A finger taps at random, twice at times. Each command that goes out was on show, and was confirmed.

`TAPS=SEED:COMMANDS` gives another seed, or a longer run.
"""

import os
import random

from tests.support.browser import fighter

SEED, COMMANDS = map(int, os.environ.get("TAPS", "1:6").split(":"))
LONG_ENOUGH_MS = 400

# A witness that shares nothing with the page's own guard. It reads the screen as a player would.
WITNESS = """() => {
    const text = (selector) => [...document.querySelectorAll(selector)].at(-1)?.innerText;
    const reading = () => JSON.stringify(text("dialog h2") ? { words: text("dialog h2") } : {
        words: text(".forecast h3") ?? text(".desk .choice[aria-pressed=true]"),
        ghost: document.querySelector(".ghost")?.getAttribute("transform"),
    });
    let [shown, since, tap] = [reading(), performance.now(), null];
    const note = () => {
        if (reading() !== shown) [shown, since] = [reading(), performance.now()];
    };
    const observer = new MutationObserver(note);
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    addEventListener("pointerdown", ({ target, timeStamp, x, y }) => {
        const confirming = target.closest("button")?.innerText.trim();
        const near = tap && Math.hypot(x - tap.x, y - tap.y) < 20;
        const gap = near ? timeStamp - tap.at : null;
        tap = { x, y, at: timeStamp, on: confirming, gap, shownFor: timeStamp - since, ...JSON.parse(shown) };
    }, true);
    const send = fetch;
    const witnessed = [];
    window.fetch = (path, call) => {
        if (path.endsWith("/commands")) witnessed.push({ ...tap, ...JSON.parse(call.body) });
        return send(path, call);
    };
    window.testify = () => {
        observer.disconnect();
        window.fetch = send;
        return witnessed;
    };
}"""

# The middle of each button that a finger could reach, but for the masthead's, which lead out of the game.
BUTTONS = """() => [...document.querySelectorAll(":is(main, dialog) button:enabled")].flatMap((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    const onward = ".confirm, [data-tab=desk][aria-pressed=false], [data-key=rejoin], dialog > header *";
    const weight = button.matches(onward) ? 60 : button.matches(".desk *") ? 5 : 1;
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
}


def check(sent):
    command = sent["command"]
    assert sent["on"] in ("Confirm", "End without it"), sent
    assert sent["shownFor"] >= LONG_ENOUGH_MS, sent
    assert sent["gap"] is None or sent["gap"] >= LONG_ENOUGH_MS, sent
    assert WORDS[command["type"]] in sent["words"], sent
    if named := command.get("target") or command.get("fighter"):
        assert named in sent["words"].lower() or named[-1].isdigit(), sent
    if command["type"] == "move":
        end = command.get("to") or command["path"][-1]
        assert sent["ghost"] == f"translate({end['x']:g} {-end['y']:g})", sent


def test_random_taps_send_only_commands_that_were_on_show_and_confirmed(phone, arrange):
    ours = [fighter(name, 0, 35, y, reaction=True, health=6) for name, y in [("robin", 40), ("tuck", 50)]]
    theirs = [fighter(name, 1, x, 45, endurance=9, combat=1) for name, x in [("guy", 44), ("tom", 47.2)]]
    game = arrange(*ours, *theirs, cards=["seat:0", "seat:1"] * 10, bots=[None, "random"], seed=SEED)
    phone.open(game.seat(0))
    phone.asked("activate")
    page, rng = phone.page, random.Random(SEED)
    page.evaluate(WITNESS)
    board = page.locator(".board").bounding_box()

    for _ in range(60 * COMMANDS):
        if len(phone.commands) >= COMMANDS or page.locator(".result").count():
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
    assert len(witnessed) >= COMMANDS or game.view()["result"]
    for sent in witnessed:
        check(sent)

"""A visitor at the browser table, and games arranged for them through the API."""

import os
import shutil
import time
from functools import cached_property, partial

from playwright.sync_api import expect

from tests.support.api import client_at
from tests.support.servers import eventually

PATIENCE_MS = 60_000
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
# A made-up host, which the browsers themselves take for this machine. A page from it is not a secure context.
CLUB = "club.test"
QUIET = [
    f"--host-resolver-rules=MAP {CLUB} 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    # Fewer processes pass fewer messages.
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--num-raster-threads=1",
    # Each window otherwise renders an address bar that nobody sees, which doubles the cost of a test.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,SpareRendererForSitePerProcess,Translate,OptimizationHints,MediaRouter,PaintHolding",
]

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
SHORT_LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=PATIENCE_MS)

# Where a figure's base is painted, measured against the painted table, so no attribute is taken on trust.
_PAINTED_AT = """([id, width]) => {
    const base = document.querySelector(`.board [data-figure="${id}"] .base`)?.getBoundingClientRect();
    const table = document.querySelector(".board .grass")?.getBoundingClientRect();
    const cm = (pixels) => Math.round(pixels * width / table.width * 5) / 5;
    return base && [cm(base.x + base.width / 2 - table.x), cm(table.bottom - base.y - base.height / 2)];
}"""

# The text of each element that is not wholly painted in the window: it is scrolled away, or under another.
_OUT_OF_VIEW = """(elements) => elements.filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].some((y) =>
        [left + 6, right - 6].some((x) => !element.contains(document.elementFromPoint(x, y))));
}).map((element) => element.textContent)"""

# No test reads pixels. A transparent page is laid out, hit and measured as usual, but is not painted.
# Set PAINT to take screenshots.
_UNPAINTED = """{ const unpainted = new CSSStyleSheet();
    unpainted.replaceSync("body, dialog, ::backdrop { opacity: 0 } html, body { background: none }");
    document.adoptedStyleSheets = [unpainted]; }"""


def chromium_path():
    setting = os.environ.get("ESCARMOUCHE_CHROMIUM")
    return next(filter(None, map(shutil.which, [setting] if setting else BROWSERS)), None)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    """One tab. It notes whatever a well-behaved page never does."""

    def __init__(self, context, url, width=90):
        self.url, self.width = url, width
        self.page = page = context.new_page()
        self.errors, self.requests, self.commands = [], [], []
        page.set_default_timeout(PATIENCE_MS)
        if not os.environ.get("PAINT"):
            page.add_init_script(_UNPAINTED)
        page.on("console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("request", self._note)
        page.on("websocket", lambda socket: self.requests.append(socket.url.replace("ws", "http", 1)))
        page.on("dialog", lambda dialog: (self.errors.append(f"alert: {dialog.message}"), dialog.dismiss()))

    def _note(self, request):
        self.requests.append(request.url)
        if request.url.endswith("/commands"):
            self.commands.append(request.post_data_json)

    def check(self):
        assert self.errors == []
        assert [url for url in self.requests if not url.removeprefix("blob:").startswith(self.url)] == []
        assert [url for url in self.requests if "esc_" in url] == [], "A token was in an address."
        unguarded = [sent for sent in self.commands if not sent.keys() & {"decision", "expected_seq"}]
        assert unguarded == [], "A command named no decision."

    def sent(self):
        """The type of each command that the page has sent, once any that is about to go has gone."""
        self.page.evaluate("fetch('/health/live').then(() => null)")
        return [envelope["command"]["type"] for envelope in self.commands]

    def open(self, route=""):
        """The screen that was there is marked, so that no test takes it for the new one."""
        self.page.evaluate("document.querySelector('main > *')?.setAttribute('data-left', '')")
        response = self.page.goto(f"{self.url}/#/{route}")
        self.page.locator("main > :not([data-left], .loading)").wait_for()
        return response

    def forgive(self, text):
        """Chromium itself logs a request that fails, and some tests make one fail."""
        self.errors[:] = [error for error in self.errors if text not in error]

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def asked(self, kind):
        """Wait for the controls of a decision."""
        controls = self.page.locator(f".decision[data-kind={kind}]")
        expect(controls).to_be_visible()
        self.glance()
        return controls

    def glance(self):
        """Wait until no command button rests. A locator's click does too, but may overshoot by 500 ms."""
        rested = "() => !document.querySelector('.command[aria-disabled]:enabled')"
        self.page.wait_for_function(rested, polling=30)

    def press(self, place, when=None, to=None):
        """A raw click or tap on a control or a pixel, with none of a locator's waiting; with `to`, a drag.

        The page is told that it happened at `when`, so that a busy machine cannot stretch a double tap.
        """
        x, y = place if isinstance(place, tuple) else middle(place)
        when = when or time.time()
        if self._touch:
            path = [(x + (to[0] - x) * n / 4, y + (to[1] - y) * n / 4) for n in range(1, 5)] if to else []
            touches = [("touchStart", [(x, y)]), *(("touchMove", [at]) for at in path), ("touchEnd", [])]
            for type, points in touches:
                event = {
                    "type": type,
                    "touchPoints": [{"x": x, "y": y} for x, y in points],
                    "timestamp": when,
                }
                self._input.send("Input.dispatchTouchEvent", event)
        else:
            for type in ("mousePressed", "mouseReleased"):
                event = {"type": type, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": when}
                self._input.send("Input.dispatchMouseEvent", event)
        return when

    @cached_property
    def _touch(self):
        return self.page.evaluate("navigator.maxTouchPoints > 0")

    @cached_property
    def _input(self):
        return self.page.context.new_cdp_session(self.page)

    def activated(self, game, fighter="robin"):
        """Seat 0's page, with a fighter waiting for orders."""
        game.do(0, "activate", fighter=fighter)
        self.open(game.seat(0))
        return self.asked("order")

    def link(self, label):
        """The route of a link that the page offers to copy."""
        return self.page.get_by_role("textbox", name=label).last.input_value().partition("/#/")[2]

    def dismiss(self):
        """Close the dialog on top."""
        dialogs = self.page.locator("dialog")
        left = dialogs.count() - 1
        self.page.keyboard.press("Escape")
        expect(dialogs).to_have_count(left)

    def expect_in_view(self, locator):
        expect(locator.first).to_be_visible()
        look = partial(locator.evaluate_all, _OUT_OF_VIEW)
        # An element can be replaced between being found and being measured.
        hidden = look() and look() and look()
        assert not hidden, f"Out of view: {hidden}"

    def token(self, figure):
        return self.page.locator(f'.board [data-figure="{figure}"]')

    def expect_at(self, figure, x, y):
        eventually(
            lambda: self.place_of(figure) == [x, y], f"{figure} to be painted at {x}, {y}", PATIENCE_MS / 1000
        )

    def place_of(self, figure):
        return self.page.evaluate(_PAINTED_AT, [figure, self.width])

    def pixel(self, x, y):
        self.page.locator(".board .grass").wait_for()
        table = self.page.evaluate("document.querySelector('.board .grass').getBoundingClientRect().toJSON()")
        scale = table["width"] / self.width
        return table["x"] + x * scale, table["bottom"] - y * scale

    def point(self, x, y):
        self.page.mouse.move(*self.pixel(x, y))

    def pick(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.pixel(x, y))

    def log(self):
        return self.page.get_by_role("list", name="Chronicle")


class Arranged:
    """A game opened through the API."""

    def __init__(self, url, **game):
        self._http = client_at(f"{url}/v1/games", headers={"Connection": "close"})
        self.created = self._answer(self._http.post(f"{url}/v1/games", json=game))
        self.id = self.created["id"]
        self.tokens = self.created.get("seat_tokens") or []
        self.route = f"games/{self.id}"

    def seat(self, seat):
        """The route that takes a seat."""
        return f"{self.route}?seat={self.tokens[seat]}"

    def join(self, **player):
        headers = {"Authorization": f"Bearer {self.created['host_token']}"}
        joined = self._answer(self._http.post(f"/{self.id}/players", json=player, headers=headers))
        self.tokens.append(joined["token"])

    def do(self, seat, type, /, **fields):
        """Seat None is the host."""
        token = self.created["host_token"] if seat is None else self.tokens[seat]
        headers = {"Authorization": f"Bearer {token}"}
        body = {"command": {"type": type, **fields}}
        return self._answer(self._http.post(f"/{self.id}/commands", json=body, headers=headers))

    def play_defaults(self, until):
        """Until seat 0 has a decision of this kind."""
        while (asked := self.view()["pending"][0])["kind"] != until or asked["seat"] != 0:
            default = asked["default"]
            self.do(asked["seat"], default.pop("type"), **default)

    def view(self):
        return self._answer(self._http.get(f"/{self.id}"))

    @staticmethod
    def _answer(response):
        assert response.is_success, response.text
        return response.json()


def fighter(id, seat, x, y, *, name=None, health=None, reaction=False, **numbers):
    """An archer, unless `numbers` say otherwise: against another, it shoots 5 dice at long range."""
    profile = {
        "name": name or id.title(),
        "kind": "infantry",
        "rank": 1,
        "move": 20,
        "combat": 5,
        "endurance": 4,
        "will": 5,
        "weapons": [{"id": "bow", "range": 50, "burst": 2, "power": 4}, {"id": "sword", "power": 3}],
    }
    at = {"x": x, "y": y}
    return {
        "id": id,
        "seat": seat,
        "at": at,
        "health": health,
        "reaction": reaction,
        "profile": profile | numbers,
    }


def block(id, left, bottom, right, top, **piece):
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    return {"id": id, "kind": "solid", "polygon": [{"x": x, "y": y} for x, y in corners], **piece}

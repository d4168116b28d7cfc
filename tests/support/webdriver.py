"""Firefox and WebKit as Debian ships them, through WebDriver: Playwright drives only its own builds."""

import os
import shutil
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.support.browser import CLUB, PATIENCE_MS
from tests.support.programs import fetched
from tests.support.servers import Server, eventually, free_port

_WATCH_FOR_FAULTS = """
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
# The middle of the first match that holds the text, once a press there would reach it and count.
_PRESSABLE = """
    const [selector, text] = arguments;
    const control = [...document.querySelectorAll(selector)].find((one) => one.textContent.includes(text));
    if (!control || control.matches(":disabled, .command[aria-disabled]")) return null;
    const { x, y, width, height } = control.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    return control.contains(document.elementFromPoint(...middle)) ? middle : null;
"""


class DrivenTab:
    """A tab that is worked by a real mouse and keyboard."""

    def __init__(self, http, session):
        self._http, self._session = http, session

    def call(self, route, **body):
        response = self._http.post(f"/session/{self._session}/{route}", json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def open(self, url):
        self.call("url", url=url)
        self.run(f"if (!window.faults) {{ {_WATCH_FOR_FAULTS} }}")

    def run(self, script, *arguments):
        return self.call("execute/sync", script=script, args=arguments)

    def until(self, what, script, *arguments):
        return eventually(lambda: self.run(script, *arguments), what, PATIENCE_MS / 1000)

    def expect(self, selector, text=""):
        shown = """return [...document.querySelectorAll(arguments[0])].some(
            (one) => one.getClientRects().length && one.textContent.includes(arguments[1]))"""
        self.until(f"{selector} to show {text!r}", shown, selector, text)

    def click(self, selector, text=""):
        self.click_at(*self.until(f"{selector} {text!r} to be pressable", _PRESSABLE, selector, text))

    def click_at(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        actions = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.call("actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def key(self, key):
        actions = [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]
        self.call("actions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])


def _program(name, package):
    if path := shutil.which(name):
        return path
    reason = f"This test needs {name} (Debian: apt install {package})."
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class _Driver(Server):
    def __init__(self, folder, command, capabilities, **variables):
        super().__init__(folder)
        self._port = free_port()
        self._command = [*command, "--host=127.0.0.1", f"--port={self._port}"]
        self._capabilities = capabilities
        self._variables = os.environ | {"HOME": str(self.folder), "LANGUAGE": "en"} | variables

    def start(self):
        self._http = httpx.Client(base_url=f"http://127.0.0.1:{self._port}", timeout=120, trust_env=False)
        return self._launch(self._command, self._answers, env=self._variables)

    def _answers(self):
        try:
            return self._http.get("/status").is_success
        except httpx.TransportError:
            return False

    @contextmanager
    def tab(self):
        with self, ExitStack() as stack:
            stack.callback(self._http.close)
            answer = self._http.post("/session", json={"capabilities": {"alwaysMatch": self._capabilities}})
            assert answer.is_success, f"{answer.text}\n{self.output}"
            session = answer.json()["value"]["sessionId"]
            stack.callback(self._http.delete, f"/session/{session}")
            tab = DrivenTab(self._http, session)
            tab.call("window/rect", width=1280, height=880)
            yield tab


class _Screen(Server):
    """WebKit has no headless mode."""

    def start(self):
        command = [_program("Xvfb", "xvfb"), "-displayfd", 1, "-screen", 0, "1280x900x24", "-nolisten", "tcp"]
        return self._launch(command, lambda: self.display)

    @property
    def display(self):
        return next((f":{line}" for line in self.output.splitlines() if line.isdigit()), None)


def firefox(folder):
    """It takes `CLUB` for this machine."""
    binary = shutil.which("firefox-esr") or _program("firefox", "firefox-esr")
    preferences = {
        "network.dns.localDomains": CLUB,
        "network.proxy.type": 0,
        "dom.security.https_first": False,
        # Processes and services that a test has no use for.
        "dom.ipc.processPrelaunch.enabled": False,
        "fission.autostart": False,
        "browser.newtabpage.enabled": False,
        "browser.translations.enable": False,
        "ui.prefersReducedMotion": 1,
    }
    options = {"binary": binary, "args": ["-headless"], "prefs": preferences}
    command = [fetched("geckodriver", "0.37.*"), f"--websocket-port={free_port()}"]
    return _Driver(folder, command, {"moz:firefoxOptions": options}).tab()


@contextmanager
def webkit(folder):
    command = [_program("WebKitWebDriver", "webkit2gtk-driver")]
    with _Screen(folder / "screen") as screen:
        # Without a graphics card, compositing is emulated at great cost.
        variables = {"DISPLAY": screen.display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with _Driver(folder, command, {}, **variables).tab() as tab:
            yield tab

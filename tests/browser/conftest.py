import os
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.support.axe import AXE, serious_faults
from tests.support.browser import LAPTOP, PHONE, QUIET, Arranged, Visitor, chromium_path

USUAL = LAPTOP | {"locale": "en-GB", "reduced_motion": "reduce"}
NO_BROWSER = (
    "The browser tests need Chromium. Install it (Debian: apt install chromium; "
    "elsewhere: https://www.chromium.org/getting-involved/download-chromium/), "
    "or set ESCARMOUCHE_CHROMIUM to the path of Chromium or Chrome."
)


# Not for the session: while Playwright runs, its event loop keeps other tests from starting theirs.
@pytest.fixture(scope="package")
def chromium():
    path = chromium_path()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(chromium, service):
    """Opens a browser of its own at each call, or with `beside` a tab. Each is checked when the test ends."""
    visitors, contexts = [], []

    def visit(route="", url=service.url, beside=None, **settings):
        if not beside:
            contexts.append(chromium.new_context(**USUAL | settings))
        visitor = Visitor(beside.page.context if beside else contexts[-1], url)
        visitors.append(visitor)
        visitor.response = visitor.open(route)
        return visitor

    yield visit
    for visitor in visitors:
        visitor.page.close()
    for context in contexts:
        context.close()
    for visitor in visitors:
        visitor.check()


@pytest.fixture(scope="package")
def tabs(chromium, service):
    """Loading the page is most of a test's cost, so `laptop` and `phone` lend the same two tabs to each."""

    @cache
    def tab(touch):
        context = chromium.new_context(**USUAL | (PHONE if touch else {}))
        return Visitor(context, service.url)

    return tab


def lend(visitor, settings):
    """The tab is handed back as it was: at rest, in English, with nothing stored."""
    yield visitor
    page = visitor.page
    try:
        visitor.check()
    finally:
        page.unroute_all(behavior="ignoreErrors")
        page.context.set_offline(False)
        page.emulate_media(color_scheme="light", reduced_motion="reduce")
        page.set_viewport_size(settings["viewport"])
        page.mouse.move(0, 0)
        page.goto(f"{visitor.url}/#/games/")
        page.locator(".alone a").wait_for()
        page.evaluate("""() => {
            document.querySelector("[data-key=language][lang=en]")?.click();
            localStorage.clear();
            sessionStorage.clear();
        }""")
        for notes in (visitor.errors, visitor.requests, visitor.commands):
            notes.clear()


@pytest.fixture
def laptop(tabs):
    yield from lend(tabs(touch=False), LAPTOP)


@pytest.fixture
def phone(tabs):
    yield from lend(tabs(touch=True), PHONE)


@pytest.fixture
def arrange(service):
    """A sandbox game. End `cards` on a player who must then decide, or chance brings events and patrols."""

    def arrange(*fighters, cards=("seat:0", "seat:1"), dice=(), url=service.url, position=None, **game):
        position = {"fighters": fighters, **(position or {})}
        return Arranged(url, position=position, script={"cards": cards, "dice": dice}, **game)

    return arrange


@pytest.fixture
def audit():
    """Checks what a visitor has on screen; with `within`, only the part that no earlier audit has seen."""
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need axe-core: run `npm ci`.")
    findings = []

    def audit(visitor, screen, within="html"):
        findings.extend(f"{screen}, {fault}" for fault in serious_faults(visitor, within))

    yield audit
    assert not findings, "\n".join(findings)

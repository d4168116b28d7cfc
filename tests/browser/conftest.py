import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import QUIET, Arranged, Visitor, chromium_path

NO_BROWSER = (
    "The browser tests need Chromium. Install it (Debian: apt install chromium; "
    "elsewhere: https://www.chromium.org/getting-involved/download-chromium/), "
    "or set ESCARMOUCHE_CHROMIUM to the path of Chromium or Chrome."
)


# Not for the session: while Playwright runs, its event loop keeps other tests from starting theirs.
@pytest.fixture(scope="module")
def chromium():
    path = chromium_path()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(chromium, service):
    """Opens a browser of its own at each call. Every test ends by checking that the page behaved."""
    visitors = []

    def visit(route="", url=service.url, **settings):
        usual = {"viewport": {"width": 1280, "height": 800}, "locale": "en-GB", "reduced_motion": "reduce"}
        visitor = Visitor(chromium.new_context(**usual | settings), url)
        visitors.append(visitor)
        visitor.response = visitor.open(route)
        return visitor

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    for visitor in visitors:
        assert visitor.errors == []
        assert [
            url for url in visitor.requests if not url.removeprefix("blob:").startswith(visitor.url)
        ] == []
        assert [url for url in visitor.requests if "esc_" in url] == [], "A token was in an address."


@pytest.fixture
def arrange(service):
    """A sandbox game. End `cards` on a player who must then decide, or chance brings events and patrols."""

    def arrange(*fighters, cards=("seat:0", "seat:1"), dice=(), url=service.url, position=None, **game):
        position = {"fighters": fighters, **(position or {})}
        return Arranged(url, position=position, script={"cards": cards, "dice": dice}, **game)

    return arrange

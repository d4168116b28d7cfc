"""Opening a page for the person at the keyboard, if there is a screen to open it on."""

import os
import sys
import threading
import webbrowser
from pathlib import PurePath

_TEXT_MODE = {"www-browser", "links", "links2", "elinks", "lynx", "w3m"}


def open_page(url: str) -> None:
    """A text-mode browser would take over the terminal, so none is ever started."""
    desktop = sys.platform in ("darwin", "win32")
    if not desktop and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    if PurePath(getattr(browser, "name", "")).name not in _TEXT_MODE:
        # Some launchers return only when the browser quits.
        threading.Thread(target=browser.open, args=(url,), daemon=True).start()

"""A real server and a real Chromium. Any console error in any page fails the test."""

import shutil
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import AXE, DESKTOP, PATIENCE_S, Remote, Visitor, lacking
from tests.support.server import Server

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

_NUMBERS = count(0xA000)

expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture(scope="module")
def executable():
    """The whole browser draws a window for every visitor, which costs more than most tests do."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


# Not for the whole session: Playwright's event loop would be in the way of asyncio tests.
@pytest.fixture(scope="module")
def chromium(executable):
    if not (executable and AXE.exists()):
        lacking("needs chromium on PATH, and `npm ci` in web/")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


# Not for the whole session: its sweep and probe would go on slowing the other tests.
@pytest.fixture(scope="package")
def site():
    with Server("--bots", 0) as server:
        yield server.url


@pytest.fixture
def browse(chromium, site):
    """Opens a browser of its own for each visitor, signed in unless `name` is None."""
    visitors = []

    def open_browser(name, viewport=DESKTOP, **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce", **options}
        context = chromium.new_context(viewport=viewport, **options)
        context.set_default_timeout(PATIENCE_S * 1000)
        visitors.append(Visitor(context, site))
        return visitors[-1].sign_in(_unique(name)) if name else visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []


@pytest.fixture
def remote(site):
    with ExitStack() as sockets:

        def connect(who, role=None):
            """A new player whose name starts with `who`, or a visitor's second device."""
            person = Remote(site, who.name if isinstance(who, Visitor) else _unique(who), role)
            sockets.enter_context(person.socket)
            return person

        yield connect


def _unique(name):
    """Counted, as four random digits would now and then give two tests the same player."""
    return f"{name}{next(_NUMBERS):04x}"

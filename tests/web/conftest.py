"""A real server on loopback, and a real Chromium to visit it."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.harness import PHONE, Server

# Chromium draws its own toolbar as web pages in every window, which costs more than the page under test.
# This list replaces Playwright's, so its second line repeats what matters of that.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,SpareRendererForSitePerProcess,"
    "DialMediaRouteProvider,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,RenderDocument,Translate"
)
CHROMIUM_FLAGS = [
    f"--disable-features={UNWANTED}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table") / "rooms.db") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        (pytest.fail if os.environ.get("TABLEWRIGHT_NEEDS_BROWSER") else pytest.skip)(
            "Chromium is not on PATH"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def phone(browser, server):
    """Opens pages, each as another person's phone. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def open_page(path="/", **options):
        contexts.append(browser.new_context(**{"base_url": server.url, **PHONE, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults

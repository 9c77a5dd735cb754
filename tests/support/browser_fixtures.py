import os
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from .browsers import launch, new_page
from .relay import Relay

ADVICE = "no Chromium: put one on PATH, or run `.venv/bin/playwright install chromium`"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        if chromium is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(ADVICE)
        yield chromium
        chromium.close()


@pytest.fixture
def no_news_from_here(monkeypatch):
    """Playwright's event loop lives in the tests' thread, which so can't wait for another."""
    monkeypatch.setattr(
        "ddzsite.common.broadcast.async_to_sync", lambda send: lambda *args, **event: None
    )


@pytest.fixture
def visit(browser, server, no_news_from_here):
    """Opens pages in separate profiles, and fails the test on any error in their consoles."""
    pages, errors = [], []

    def visit(user=None, *, on=server, expected=(), **options):
        def note(text):
            if not any(known in text for known in expected):
                errors.append(text)

        page = new_page(browser, on, user, **options)
        page.on("console", lambda message: message.type == "error" and note(message.text))
        page.on("pageerror", lambda error: note(str(error)))
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture(scope="module")
def slow_server(new_server):
    """Its bots take 2 to 5 minutes, so a table holds still."""
    with new_server(DDZ_PAUSE_SCALE=60, SERVER_NAME="slow") as server:
        yield server


@pytest.fixture
def relay(server):
    with closing(Relay(server)) as relay:
        yield relay

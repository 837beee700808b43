"""Real Chromium against a real server. A test fails if its pages log an error."""

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.chromium import launch
from tests.serving import Server

# Generous, since the first page to open may have to wait for the compiler.
TIMEOUT_MS = 60_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def errors():
    """What the pages have logged. A test that expects an error removes it."""
    logged = []
    yield logged
    assert logged == []


@pytest.fixture
def new_page(browser, site, errors):
    """`new_page(path, **context_options)` opens a path in a fresh browser profile."""
    contexts = []

    def open_page(path=None, **options):
        defaults = {"base_url": site.url, "viewport": {"width": 1366, "height": 768}}
        contexts.append(browser.new_context(**defaults | options))
        contexts[-1].set_default_timeout(TIMEOUT_MS)
        contexts[-1].on("console", lambda m: m.type == "error" and errors.append(m.text))
        contexts[-1].on("weberror", lambda problem: errors.append(str(problem.error)))
        page = contexts[-1].new_page()
        if path:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()

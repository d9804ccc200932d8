"""A real browser. These tests never skip, and `./run browser` runs them apart from the others."""

import shutil
from urllib.parse import urlsplit

import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.browser.pages import DESKTOP

PATIENCE_MILLISECONDS = 20_000
PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox", "firefox-esr")}


def pytest_addoption(parser):
    parser.addoption("--browser", choices=PROGRAMS, default="chromium")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(pytestconfig):
    name = pytestconfig.getoption("browser")
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    assert program, f"These tests need {name} on the PATH"
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    async with async_playwright() as playwright:
        # Playwright drives a Firefox that is not its own build through this channel.
        channel = "moz-firefox" if name == "firefox" else None
        yield await playwright[name].launch(executable_path=program, channel=channel)


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    """Opens an address. Afterwards no page may have failed, broken its policy or fetched from elsewhere."""
    contexts, faults = [], []

    def heard(message):
        # A browser logs each try at a server that is down.
        if message.type == "error" and "/socket" not in message.text:
            faults.append(message.text)

    async def opening(address, size=DESKTOP, **how):
        def fetched(request):
            asked, own = urlsplit(request.url), urlsplit(address)
            is_own = asked.netloc == own.netloc and asked.path in (own.path, "/socket")
            if not is_own and request.url != "data:,":
                faults.append(request.url)

        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(await browser.new_context(viewport=viewport, has_touch=min(size) < 500, **how))
        page = await contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", heard)
        page.on("request", fetched)
        await page.goto(address)
        return page

    yield opening
    for context in contexts:
        await context.close()
    assert faults == []

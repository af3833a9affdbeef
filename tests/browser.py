"""The system's Chromium, which may reach nothing but loopback."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="needs the test-server extra")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH")
    with api.sync_playwright() as playwright:
        arguments = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield (browser := playwright.chromium.launch(executable_path=program, args=arguments))
        browser.close()


def new_page(browser, base_url, **options):
    """The page has cookies of its own, and a list of its script `errors`."""
    page = browser.new_context(base_url=str(base_url), viewport={"width": 1360, "height": 860}, **options).new_page()
    page.set_default_timeout(60_000)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda said: "Content Security" in said.text and page.errors.append(said.text))
    return page


@contextmanager
def chromium_page(base_url, **options):
    with chromium() as browser:
        yield new_page(browser, base_url, **options)


def saving(page, act):
    """The review page's script puts a new `main` in the old one's place."""
    page.evaluate("document.querySelector('main').id = 'old'")
    act()
    page.wait_for_selector("main:not(#old) #document")

"""A real Chromium, and a tab in it that is used as a player would use it."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

DESKTOP, PHONE = (1440, 900), (390, 844)
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_PATIENCE_MS = 180_000  # a first run compiles the bots


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    """The one on PATH, or else the one from `playwright install chromium`."""
    with sync_playwright() as playwright:
        found = [*filter(None, map(shutil.which, BROWSERS)), playwright.chromium.executable_path]
        if not Path(found[0]).exists():
            raise NoBrowser(f"no browser: none of {', '.join(BROWSERS)} is on PATH")
        browser = playwright.chromium.launch(executable_path=found[0], args=["--disable-gpu"])
        try:
            yield browser
        finally:
            browser.close()


def must_have_a_browser():
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


class Tab:
    """`faults` collects console errors, exceptions, and requests to any other origin."""

    def __init__(self, browser, origin, size=DESKTOP, motion="reduce"):
        self.origin, self.faults = origin, []
        self.context = browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            has_touch=size == PHONE,
            reduced_motion=motion,
        )
        self.page = page = self.context.new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda to: to.url.startswith(origin) or self.faults.append(to.url))

    def go(self, address="", language="en"):
        self.page.goto(f"{self.origin}/?lang={language}#/{address}")
        self.page.locator("main h1").wait_for(state="attached")

    def __call__(self, selector):
        return self.page.locator(selector)

    def key(self, name):
        return self(f'[data-key="{name}"]')

    def set_pace(self, pace):
        self.key("pace").select_option(pace)

    def is_asked(self):
        """Wait for the player's next choice. False if the game ends instead."""
        self('.result, [data-key="moves"]:enabled').wait_for()
        return not self(".result").count()

    @contextmanager
    def moving_on(self):
        before = self(".play").get_attribute("data-revision")
        yield
        self(f'.play:not([data-revision="{before}"])').wait_for()

    def move(self):
        """Use a card in hand if one is lit, else make a move that needs none, else any."""
        with self.moving_on():
            for place in (".hand .lit", ".plain-moves button", ".board .lit"):
                if self(place).count():
                    self(place).first.click()
                    break
            if place != ".plain-moves button":
                self("dialog .primary").first.click()

    def check(self):
        """No serious axe-core finding, and nothing that sticks out of the window."""
        found = Axe().run(self.page).response["violations"]
        serious = [
            (violation["id"], node["target"], node["failureSummary"])
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not serious
        assert self("html").evaluate("html => html.scrollWidth <= html.clientWidth")

"""A real Chromium, and a tab in it that is used as a player would use it."""

import math
import os
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

DESKTOP, PHONE = (1366, 657), (390, 844)
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
PATIENCE_MS = int(os.environ.get("AQUATICA_PATIENCE_MS", 180_000))  # a first run compiles the bots
_PAUSE = 0.4
"""Seconds between two taps on one spot, for them not to be a double tap."""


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
        self.origin, self.faults, self.is_phone = origin, [], size == PHONE
        self._last_tap = (0, 0), 0.0
        self.context = browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            has_touch=size == PHONE,
            reduced_motion=motion,
        )
        self.page = page = self.context.new_page()
        page.set_default_timeout(PATIENCE_MS)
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
        self.page.evaluate(
            "pace => import('/static/js/prefs.js').then(m => m.remember('pace', pace))", pace
        )

    def tap(self, target):
        """One tap that is meant. `target` is a key, or a locator."""
        target = (self.key(target) if isinstance(target, str) else target).first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(place, self._last_tap[0]) < 30:
            time.sleep(max(0, self._last_tap[1] + _PAUSE - time.monotonic()))
        target.click()
        self._last_tap = place, time.monotonic()

    def tap_in_panels(self, target):
        if self.is_phone:
            self.tap("more")
        self.tap(target)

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
            for place in (".hand .lit", ".plain-moves button", ".play .card.lit"):
                if self(f"{place}:visible").count():
                    self.tap(self(f"{place}:visible"))
                    break
            if place != ".plain-moves button":
                self.tap(self("dialog .primary"))

    def check_one_screen(self):
        """All that a turn needs is in the window, large enough to tap, and no name is cut short."""
        assert self("html").evaluate("html => html.scrollHeight <= html.clientHeight + 1")
        parts = ".seats button, .market button, .spells button, .hand button, .dock button"
        assert not self(f":is({parts}):visible").evaluate_all(
            """all => all.filter(one => {
                const box = one.getBoundingClientRect();
                return box.top < 0 || box.left < 0 || box.bottom > innerHeight ||
                    box.right > innerWidth || Math.min(box.width, box.height) < 43.5;
            }).map(one => [one.dataset.key, one.getBoundingClientRect().toJSON()])"""
        )
        assert not self(".play .ribbon .name:visible").evaluate_all(
            "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.innerText)"
        )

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

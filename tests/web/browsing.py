"""A real Chromium, and a tab in it that is used as a player would use it."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from aquatica.bots import decide, make_bot
from aquatica.game import Game
from tests.session.saving import saved_games
from tests.web.positions import played_until

DESKTOP, PHONE = (1366, 657), (390, 664)
SIZES = [(360, 600), (360, 640), (375, 667), PHONE, (390, 844), (600, 360), (844, 340)]
SIZES += [(768, 1024), (1024, 700), (1100, 540), (1200, 700), DESKTOP, (1920, 1000)]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
PATIENCE_MS = int(os.environ.get("AQUATICA_PATIENCE_MS", 180_000))  # a first run compiles the bots
ENGLISH_WORD = re.compile(r"[A-Za-z]{3,}")
_FORGET_THE_LAST_TAP = (
    "document.head.dispatchEvent(new MouseEvent('click', { detail: 1, clientX: -99 }))"
)
"""A tap elsewhere, so that the next one is no double tap however soon it comes."""

_AS_THE_OLDEST_BROWSERS = """
    for (const name of ["toSorted", "toReversed", "toSpliced"]) delete Array.prototype[name];
    delete Object.groupBy, delete Map.groupBy, delete Promise.withResolvers, delete Array.fromAsync;
"""

_KEEP_TOASTS = """
    window.toasts = [];
    addEventListener("DOMContentLoaded", () => {
        const toast = document.getElementById("toast");
        const observer = new MutationObserver(() => toasts.push(toast.textContent));
        if (toast) observer.observe(toast, { childList: true });
    });
"""

LAYOUT_FAULTS = """(() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((one) =>
        one.getBoundingClientRect().width && getComputedStyle(one).visibility === "visible");
    const named = (fault) => (one) => `${fault}: ${one.dataset.key ?? one.textContent}`;
    const coverOf = (one) => {
        const { left, right, top, bottom } = one.getBoundingClientRect();
        return [top + 3, bottom - 3]
            .map((y) => document.elementFromPoint((left + right) / 2, y) ?? page)
            .find((found) => !one.closest("button, a").contains(found));
    };
    const covered = (one) => named(`under ${coverOf(one).cloneNode().outerHTML}`)(one);
    const isOutside = (one) => {
        const { left, right, top, bottom } = one.getBoundingClientRect();
        return top < 0 || left < 0 || bottom > innerHeight + 0.5 || right > innerWidth + 0.5;
    };
    const isSmall = (one) => Math.min(one.offsetWidth, one.offsetHeight) < 40;
    const isCut = (one) =>
        one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 6;
    const meets = (one, other) => {
        const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
        return one !== other && Math.abs(a.x + a.width / 2 - b.x - b.width / 2) < a.width * 0.7 &&
            Math.abs(a.y - b.y) < a.height * 0.7;
    };
    const marks = all(".runner .token, .tabletop :is(.price, .points)");
    const controls = all(":is(.tabletop, .dock, .result) :is(button, a)");
    const inSight = [...controls, ...all(".seat .counter, .lane")];
    const texts = all(".tabletop :is(.name, .rules, .foot), .seat, .result");
    const page = document.documentElement;
    return [
        ...(page.scrollHeight > page.clientHeight + 1 ? ["the page scrolls"] : []),
        ...inSight.filter(isOutside).map(named("outside the window")),
        ...inSight.filter(coverOf).map(covered),
        ...marks.filter((one) => marks.some((other) => meets(one, other))).map(named("overlaps")),
        ...controls.filter(isSmall).map(named("too small")),
        ...texts.filter(isCut).map(named("cut")),
    ];
})()"""
"""All that a turn needs must be in sight, uncovered, whole, and large enough to tap."""

expect.set_options(timeout=PATIENCE_MS)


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
        self.context = browser.new_context(
            viewport=dict(zip(("width", "height"), size, strict=True)),
            has_touch=size == PHONE,
            reduced_motion=motion,
        )
        self.context.add_init_script(_AS_THE_OLDEST_BROWSERS + _KEEP_TOASTS)
        self.page = page = self.context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda to: to.url.startswith(origin) or self.faults.append(to.url))

    def go(self, address="", language="en"):
        self.page.goto(f"{self.origin}/?lang={language}#/{address}")
        self.page.locator("main h1").wait_for(state="attached")

    def open(self, state):
        """Another game, without loading the page again."""
        self.page.evaluate("address => location.hash = `#/${address}`", state["address"])
        self(f'.play[data-revision="{state["revision"]}"]').wait_for()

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
        self.page.evaluate(_FORGET_THE_LAST_TAP)
        target.click()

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
        """Use a card in hand if one can be, else make a move that needs none, else any."""
        with self.moving_on():
            for place in (".hand .usable", ".plain-moves button", ".play .card.usable"):
                if self(f"{place}:visible").count():
                    self.tap(self(f"{place}:visible"))
                    break
            if place != ".plain-moves button":
                self.tap(self("dialog .primary"))

    def move_as_greedy(self):
        """The move of the saved game that `greedy` would make, so that the game is not long."""
        move = decide(make_bot("greedy"), saved())
        with self.moving_on():
            if move.verb == "cast":
                self.tap("spells")
                self.tap(self(f'dialog [data-card="{move.card}"]'))
            elif move.card and move.verb != "replace":
                self.tap(f"card {move.card}")
            self.tap(f"move {move}")

    def expect_toast(self, words):
        """It may be gone by the time that a busy machine looks."""
        self.page.wait_for_function("words => toasts.join().includes(words)", arg=words)

    def check_one_screen(self):
        faults = self.page.evaluate(LAYOUT_FAULTS)
        assert not faults, (self.page.viewport_size, faults)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")

    def check(self):
        """No serious axe-core finding, and nothing that sticks out of the window."""
        found = Axe().run(self.page).response["violations"]
        serious = [
            (violation["id"], node["target"], node["failureSummary"])
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not serious, serious
        assert self("html").evaluate("html => html.scrollWidth <= html.clientWidth")


def saved():
    return Game.load(saved_games()[0])


def check(tab, language):
    tab.check()
    if language == "fa":
        labels = tab("main [aria-label]").evaluate_all("all => all.map(one => one.ariaLabel)")
        text = " ".join([tab("main").inner_text(), *labels])
        english = set(ENGLISH_WORD.findall(text)) - {"greedy"}  # a bot's spec is not translated
        assert not english, english
        assert not re.findall(r"(?<![A-Z0-9])[0-9]+", text), "only ids keep Latin digits"


def cards_in(tab, place):
    found = tab(f"{place} [data-card]").evaluate_all("all => all.map(one => one.dataset.card)")
    return sorted(found)


def about_to_draw(draft, players=2):
    return played_until(lambda game: game.phase == "refill", players, cards=draft)

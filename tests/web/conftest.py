import pytest

from aquatica.bots import LEVELS
from aquatica.cards import CardSet
from aquatica.session import GameSession
from tests.sizes import INTERPRETED
from tests.web.browsing import DESKTOP, NoBrowser, Tab, chromium, must_have_a_browser
from tests.web.serving import Client, serving


@pytest.fixture(scope="module")
def _port():
    with serving() as client:
        yield client.port


@pytest.fixture
def client(_port):
    """Each test has its own data folder, so tests can share a server."""
    return Client(_port)


@pytest.fixture(autouse=True)
def _levels_that_an_interpreter_can_afford(monkeypatch):
    for level in LEVELS if INTERPRETED else ():
        monkeypatch.setitem(LEVELS, level, "random")


@pytest.fixture(autouse=True)
def _no_bot_is_readied_before_it_is_needed(monkeypatch):
    """For other cards, that would fit a net for the coach in each test."""
    monkeypatch.setattr(GameSession, "prepare", lambda self, *others: None)


@pytest.fixture(scope="session")
def few_spells(draft):
    """Cards for a short game, which ends when the fifth spell is cast."""
    return CardSet("short", tuple(card for card in draft if card.tier or card.id <= "S05"))


@pytest.fixture(scope="module")
def browser():
    try:
        with chromium() as launched:
            yield launched
    except NoBrowser as reason:
        (pytest.fail if must_have_a_browser() else pytest.skip)(str(reason))


@pytest.fixture
def open_tab(browser, client):
    tabs = []

    def open_one(size=DESKTOP, origin=client.origin, **options):
        tabs.append(Tab(browser, origin, size, **options))
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.context.close()
    assert not [fault for tab in tabs for fault in tab.faults]

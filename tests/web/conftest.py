import pytest

from aquatica.bots import LEVELS
from aquatica.cards import CardSet
from tests.sizes import INTERPRETED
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


@pytest.fixture(scope="session")
def few_spells(draft):
    """Cards for a short game, which ends when the fifth spell is cast."""
    return CardSet("short", tuple(card for card in draft if card.tier or card.id <= "S05"))

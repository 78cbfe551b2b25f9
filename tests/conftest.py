"""What every test shares: a data folder of its own, and repeatable Hypothesis runs."""

import signal

import pytest
from hypothesis import HealthCheck, settings

from aquatica.cards import load_cards

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _keep_away_from_the_users_data(tmp_path_factory):
    """Covers fixtures of a wider scope, which are set up before `data_folder`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AQUATICA_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _hear_ctrl_c():
    """A run started in the background ignores SIGINT, and so would the programs that it starts."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """An empty folder for this test's saved games and nets."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("AQUATICA_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def draft():
    """The draft cards, which never change: the set for tests that pin numbers."""
    return load_cards("draft")

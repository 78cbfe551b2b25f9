import pytest

from aquatica.bots import analyst, make_bot
from tests.sizes import size


@pytest.fixture(scope="session")
def reviewer():
    return make_bot(f"guided:iterations={size(300, 4)},threads=1")


@pytest.fixture(scope="module")
def few_futures():
    """For tests that read no odds: the futures are most of what a small search costs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(analyst, "_LEAST_FUTURES", 2)
        patch.setattr(analyst, "_MOST_FUTURES", 2)
        yield

import pytest

from aquatica.bots import make_bot
from tests.sizes import size


@pytest.fixture(scope="session")
def reviewer():
    return make_bot(f"guided:iterations={size(300, 4)},threads=1")

"""The same view, seed and iterations give the same move, whatever the machine."""

import random
from types import SimpleNamespace

import pytest

from aquatica.bots import make_bot, search_bot
from search import run
from tests.bots.test_bots import decision
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="they need a real search")


@pytest.mark.parametrize("name", ["guided", "ismcts"])
def test_an_erratic_clock_changes_no_move(name, monkeypatch):
    bot, views = make_bot(f"{name}:iterations=100"), [decision(seed).view() for seed in range(40)]
    expected = [bot.analyse(view).best for view in views]
    chance, now = random.Random(0), [0.0]

    def clock():
        now[0] += chance.choice([1e-6, 1e-3, 0.1])
        return now[0]

    monkeypatch.setattr(run, "time", SimpleNamespace(perf_counter=clock))
    for _ in range(3):
        assert [bot.choose(view) for view in views] == expected


def test_the_number_of_cores_changes_no_figure_and_the_hint_is_the_move(monkeypatch):
    view, found = decision(1).view(), []
    for cores in (1, 5):
        monkeypatch.setattr(search_bot, "cores", lambda cores=cores: cores)
        bot = make_bot("guided:iterations=20000")
        found.append(bot.analyse(view).moves)
    assert found[0] == found[1]
    assert bot.choose(view) == found[0][0].move

import re
from pathlib import Path

import pytest

from aquatica.adapters.encoding import actions_of
from aquatica.adapters.observation import shapes
from aquatica.game import Game
from tests.sizes import INTERPRETED

PAGE = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text(encoding="utf-8")


@pytest.mark.skipif(INTERPRETED, reason="they play whole games")
@pytest.mark.parametrize(("number", "module"), [(0, "pettingzoo"), (1, "numpy"), (2, "pyspiel")])
def test_the_example_plays_a_game(number, module, capsys):
    pytest.importorskip(module)
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[number], {})
    assert capsys.readouterr().out


def test_the_page_gives_the_actions_and_the_observation_as_they_are(draft):
    setup, section = Game(cards=draft).setup, PAGE.partition("## Actions")[2]
    assert f": {len(actions_of(setup))} for a set" in section
    assert re.findall(r"^\| `(\w+)`", section, re.MULTILINE) == list(shapes(setup))

import re
import subprocess
import sys
from pathlib import Path

import pytest

import aquatica
from tests.sizes import size

DOCS = Path(__file__).parent.parent / "docs"


def blocks(page, language=""):
    text = (DOCS / page).read_text(encoding="utf-8")
    return [
        code for kind, code in re.findall(r"```(\w*)\n(.*?)```", text, re.S) if kind == language
    ]


@pytest.mark.parametrize("name", aquatica.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(aquatica, name).__name__ == name
    assert re.search(rf"`{name}\b", (DOCS / "api.md").read_text(encoding="utf-8"))


def test_an_internal_name_is_not_exported():
    assert not hasattr(aquatica, "parse_cards")


def test_a_game_can_be_played_without_numba():
    code = (
        "import sys, aquatica; assert 'numpy' not in sys.modules; "
        "game = aquatica.Game(); game.push(game.legal_moves[0]); assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_example_of_the_api_page_runs():
    names = {}
    exec(blocks("api.md", "python")[0].replace("greedy", size("greedy", "random")), names)
    assert names["game"].over


def test_the_records_of_the_formats_page_open():
    records = [block for block in blocks("formats.md") if block.startswith("aquatica 1")]
    assert [aquatica.Game.from_record(text).seat for text in records] == [None, 1, 1]

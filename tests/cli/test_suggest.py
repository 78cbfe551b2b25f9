import json
import subprocess
import sys

import pytest

from aquatica.game import Game
from tests.cli.running import flat, run
from tests.game.playing import DEAL, FIRST_TURN, LOG, random_game
from tests.sizes import size

QUICK = ("--cards", "draft", "--bot", f"guided:iterations={size(300, 4)}")


def suggest(record, *options):
    return run("suggest", "-", *QUICK, *options, typed=record, columns=60)


def test_json_ranks_every_legal_move_with_a_reason(draft):
    answer = json.loads(suggest(DEAL, "--json").stdout)
    legal = Game.from_record(DEAL, cards=draft).legal_moves
    assert answer["best"] == answer["moves"][0]["move"]
    assert sorted(move["move"] for move in answer["moves"]) == sorted(map(str, legal))
    assert all(0 <= move["win"] <= 1 and move["reason"] for move in answer["moves"])
    assert answer["moves"][0]["visits"] == max(move["visits"] for move in answer["moves"])


def test_a_full_record_and_the_seats_log_get_the_same_answer():
    options = "--json", "--opponents", "--endings", "--why-not", "buy c35"
    answer = suggest(DEAL, *options).stdout
    assert answer == suggest(LOG, *options).stdout
    assert json.loads(answer)["why_not"]["idea"]["move"] == "buy C35"


def test_the_text_labels_the_chance_and_fits_a_narrow_terminal():
    output = suggest(DEAL, "--opponents", "--endings").output
    assert "Chance to win" in output and "Column 3 has 28 cards left" in flat(output)
    assert max(map(len, output.splitlines())) <= 60


@pytest.mark.parametrize(
    "spec", ["random", "greedy", "net", "cheat:iterations=2", "ismcts:iterations=1"]
)
def test_any_bot_can_advise(spec):
    assert json.loads(suggest(DEAL, "--json", "--bot", spec).stdout)["moves"][0]["turn"]


@pytest.mark.parametrize(
    ("record", "options", "cause"),
    [
        (DEAL + "1: play C35", (), "line 8"),
        (LOG + FIRST_TURN, (), "seat 2's move"),
        (DEAL, ("--why-not", "recover"), "cannot recover"),
        (DEAL, ("--bot", "guided:its=5"), "no setting"),
    ],
    ids=["illegal record", "not this seat's move", "illegal idea", "bad spec"],
)
def test_bad_input_is_a_message_and_status_2(record, options, cause):
    result = suggest(record, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_finished_game_has_no_move(draft):
    result = suggest(random_game(1, cards=draft).record())
    assert (result.exit_code, "over" in result.stderr) == (2, True)


def test_json_needs_no_terminal_library():
    script = f"""
import sys
from aquatica.cli.main import cli
cli(["suggest", "-", "--json", *{QUICK}], standalone_mode=False)
assert not {{"rich", "tqdm", "babel"}} & set(sys.modules)
"""
    subprocess.run(
        [sys.executable, "-c", script], input=DEAL.encode(), check=True, capture_output=True
    )

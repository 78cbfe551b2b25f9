"""The commands `match`, `bench` and `balance`."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from aquatica.arena.bench import speed
from aquatica.arena.ingredients import Ingredients
from aquatica.bots import make_bot
from aquatica.bots.levels import LADDER
from aquatica.cards import HouseRules, standard_cards
from aquatica.cli.main import cli
from aquatica.engine import Setup
from aquatica.game import Game
from aquatica.net.library import has_net, trained_path
from aquatica.net.weights import Weights
from aquatica.training import stand_in
from tests.sizes import INTERPRETED, size


def run(line, *more, status=0):
    result = CliRunner().invoke(cli, [*line.split(), *map(str, more)])
    assert result.exit_code == status, result.output
    return result


def test_a_match_lists_the_bots_in_the_order_given_and_rounds_up_to_whole_deals():
    found = json.loads(
        run("match random net --players 3 --games 2 --jobs 1 --seed 1 --json").stdout
    )
    assert [(bot["spec"], bot["seats"]) for bot in found["bots"]] == [("random", 1), ("net", 2)]
    assert sum(bot["win_share"] for bot in found["bots"]) == pytest.approx(1)
    assert (found["games"], found["finished"], found["cards"]) == (3, True, standard_cards().name)


def test_a_match_saves_records_and_prints_csv(tmp_path):
    text = run(
        "match random random --games 2 --jobs 1 --seed 1 --csv --save", tmp_path / "g"
    ).stdout
    assert [row["games"] for row in csv.DictReader(text.splitlines())] == ["2", "2"]
    assert [Game.load(path).over for path in (tmp_path / "g").iterdir()] == [True, True]


def test_a_resumed_match_finds_its_seed_in_the_file(tmp_path):
    line = "match random random --jobs 1 --json --results"
    first = json.loads(run(line, tmp_path / "r", "--games", 2).stdout)
    second = run(line, tmp_path / "r", "--games", 4)
    assert json.loads(second.stdout)["seed"] == first["seed"]
    assert "after the 2 games" in second.stderr


def test_a_match_of_version_1_goes_on_with_the_cards_that_it_began_with(tmp_path):
    sample = Path(__file__).parents[1] / "data" / "match-version-1.jsonl"
    results = Path(shutil.copy(sample, tmp_path))
    line = "match random greedy --games 6 --jobs 1 --json --results"
    assert "holds another match" in run(line, results, "--cards", "draft", status=2).stderr
    found = json.loads(run(line, results).stdout)
    assert (found["games"], found["cards"]) == (6, "standard-2")
    assert results.read_text().startswith(sample.read_text())


def test_a_match_is_split_by_seat_and_by_ending_and_an_open_test_says_how_far_it_has_to_go():
    line = "match random random --games 6 --jobs 1 --seed 1 --sprt"
    found, text = json.loads(run(line, "--json").stdout), run(line).stdout
    bot = found["bots"][0]
    seats = [seat["win_share"] for seat in bot["by_seat"]]
    assert sum(seats) / 2 == pytest.approx(bot["win_share"], abs=1e-5)
    won = sum(bot["by_ending"][name]["win_share"] * n for name, n in found["endings"].items())
    assert won / 6 == pytest.approx(bot["win_share"], abs=1e-5)
    assert "from seat 2" in text and "ended by" in text
    assert f"needs about {found['sprt']['games_to_go']:,} more games" in text


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.rstrip().encode("utf-16"),
        lambda text: "\n\n".join(
            json.dumps(json.loads(line), indent=2, sort_keys=True) for line in text.splitlines()
        ).encode(),
    ],
)
@pytest.mark.parametrize("more", [[], ["--force"]])
def test_a_results_file_that_an_editor_saved_again_keeps_its_games(tmp_path, save, more):
    line, path = "match random random --jobs 1 --results", tmp_path / "r"
    run(line, path, "--games", 2)
    path.write_bytes(save(path.read_text()))
    assert "after the 2 games" in run(line, path, "--games", 4, *more).stderr
    assert "after the 4 games" in run(line, path, "--games", 4).stderr


def test_force_keeps_what_a_file_held_that_is_not_known_for_results(tmp_path):
    (tmp_path / "r").write_text("my notes")
    run("match random random --games 2 --jobs 1 --force --results", tmp_path / "r")
    assert (tmp_path / "r.previous").read_text() == "my notes"


def save_net(path, seed):
    Weights.of(Game().setup, 0, stand_in.blank_net(seed)).save(path)


@pytest.mark.parametrize("is_version_1", [False, True])
def test_a_match_does_not_go_on_with_a_net_that_was_trained_again(
    tmp_path, monkeypatch, is_version_1
):
    monkeypatch.chdir(tmp_path)
    line, results = "match net:weights=my.net random --games 2 --jobs 1 --results r", tmp_path / "r"
    save_net(tmp_path / "my.net", 1)
    run(line)
    if is_version_1:
        results.write_text(re.sub(r', "made_of": \[.*\]', "", results.read_text()))
    assert "after the 2 games" in run(line).stderr
    os.utime(results, (1e9, 1e9))
    save_net(tmp_path / "my.net", 2)
    refusal = run(line, status=2)
    assert "my.net changed since" in refusal.stderr and "%" not in refusal.stdout


def test_force_plays_a_retrained_net_afresh_and_keeps_the_old_results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = "match net:weights=my.net random --jobs 1 --json --force --save g --results r --games"
    texts = []
    for seed, games in enumerate((6, 4, 2)):
        save_net(tmp_path / "my.net", seed)
        assert "Resuming" not in run(line, games).stderr
        texts.append((tmp_path / "r").read_text())
        assert texts[-1].count("\n") - 1 == len(list((tmp_path / "g").iterdir())) == games
    assert [(tmp_path / name).read_text() for name in ("r.previous", "r.previous-2")] == texts[:2]
    assert "after the 2 games" in run(line, 2).stderr


def test_a_refused_results_file_costs_no_saved_game(tmp_path):
    line = ["--force", "--save", tmp_path / "g", "--results", tmp_path / "r"]
    run("match random random --games 2 --jobs 1", *line)
    assert "holds another match" in run("match net random", *line, status=2).stderr
    assert len(list((tmp_path / "g").iterdir())) == 2


def test_the_bot_net_is_another_once_train_has_replaced_the_shipped_net(tmp_path):
    line = "match net random --games 2 --jobs 1 --seed 1"
    run(line, "--results", tmp_path / "r")
    save_net(trained_path(Game().setup), 1)
    assert "its net changed since" in run(line, "--results", tmp_path / "r", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new"), [(r'(shipped net": ")\w+', r"\1older"), (r', "made_of": \[.*\]', "")]
)
def test_games_with_another_release_s_net_are_reported_but_none_is_added(tmp_path, old, new):
    line, path = "match net random --jobs 1 --json --results", tmp_path / "r"
    run(line, path, "--games", 2)
    path.write_text(re.sub(old, new, path.read_text()))
    found = json.loads(run(line, path, "--games", 4).stdout)
    assert (found["games"], found["by_another_release"]) == (2, True)


@pytest.mark.parametrize(
    "spec", ["py:bots.mine.Mine", "exec:python bots/mine.py", "exec:python -m bots.mine"]
)
def test_a_user_s_bot_is_made_of_its_files_and_those_that_they_import(tmp_path, monkeypatch, spec):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "mine.py").write_text("import json\nfrom . import helper")
    digests = []
    for name in ("helper.py", "unused.py", "helper.py"):
        (tmp_path / "bots" / name).write_text(f"X = {len(digests)}")
        digests.append(Ingredients.of(make_bot(spec), Game().setup).digest)
    assert digests[0] == digests[1] != digests[2]


QUITS_ON_ITS_SECOND_MOVE = """
import os

class Quitter:
    def choose(self, view, seed):
        if any(step.seat == view.seat for step in view.history):
            os._exit(7)
        return view.legal_moves[0]
"""


def test_a_match_goes_on_after_a_forfeit_and_gives_the_cause(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quitter.py").write_text(QUITS_ON_ITS_SECOND_MOVE)
    text = run("match --games 2 --jobs 1", "py:quitter.Quitter", "random").stdout
    assert text.count("forfeits: it exited with status 7") == 2
    assert "100.0%" in text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("match random", "at least two bots"),
        ("match random gredy", "Did you mean greedy?"),
        ("match random random random --players 2", "3 bots do not fit in 2 seats"),
        ("match random random random --sprt", "compares two bots"),
        ("match random random --json --csv", "cannot be used together"),
        ("bench strength --plot plot.gif", "must end in"),
        ("bench strength --field none", "add with --bot"),
        ("balance --bot nett", "Did you mean net?"),
    ],
)
def test_bad_input_is_refused_with_the_cause(line, cause):
    assert cause in run(line, status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal to a process group")
def test_ctrl_c_reports_the_games_so_far(tmp_path):
    results = tmp_path / "results.jsonl"
    words = "-m aquatica match random random --games 100000 --jobs 2 --json --results"
    with subprocess.Popen(
        [sys.executable, *words.split(), results],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and (
            not results.exists() or results.read_text().count("\n") < 8
        ):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate()
    assert process.returncode == 130 and b"Traceback" not in errors
    found = json.loads(output)
    assert not found["finished"] and 0 < found["games"] < results.read_text().count("\n")


def test_the_speed_signature_changes_with_the_search_and_nothing_else(monkeypatch):
    monkeypatch.setattr(speed, "PLAYOUTS", 2)
    monkeypatch.setattr(speed, "POSITIONS", size(3, 1))
    monkeypatch.setattr(speed, "OTHER_ITERATIONS", size(200, 25))
    first, again, other = (
        json.loads(run("bench --json --scale 1 --bot", spec).stdout)
        for spec in ("ismcts:c=1", "ismcts:c=1.0", "ismcts:c=0.01")
    )
    assert first["signature"] == again["signature"] != other["signature"]
    assert {"version", "machine", "cards", "moves_per_second"} <= first.keys()


def test_the_round_robin_rates_the_better_bot_higher_and_plots_it(tmp_path):
    pytest.importorskip("matplotlib")
    line = "bench --json strength --field none --bot random --bot net --games 2 --jobs 1 --plot"
    found = json.loads(run(line, tmp_path / "plot.svg").stdout)
    assert [bot["spec"] for bot in found["bots"]] == ["net", "random"]
    assert found["bots"][0]["elo"] == 0 > found["bots"][1]["elo"]
    assert "thinking time" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_a_bot_that_is_named_plays_every_game_and_is_rated_on_the_levels_scale():
    found = json.loads(
        run(f"bench strength --bot random --games {size(8, 2)} --jobs 1 --json").stdout
    )
    [bot] = found["bots"]
    assert bot["games"] == found["games"] == size(8, 2) and found["anchor"] is None
    assert {pair["against"] for pair in found["pairs"]} <= LADDER.keys()
    assert INTERPRETED or (bot["level"], bot["elo"] < LADDER["novice"]) == ("novice", True)


def test_balance_reports_in_words_and_as_a_page(tmp_path):
    line = f"balance --players 2 --games {size(20, 2)} --skill-games {size(2, 0)} --jobs 1 --html"
    text = run(line, tmp_path / "report.html").stdout
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    for words in ("a bot that never buys", "Wins by seat", "is the shipped net", "C01", "S18"):
        assert words in text and words in page


def test_balance_covers_every_table_unless_told_one():
    found = json.loads(
        run("balance --games 2 --skill-games 0 --jobs 1 --json --minutes 0.0001").stdout
    )
    assert [table["players"] for table in [found, *found["other_tables"]]] == [2, 3, 4]
    assert len(found["targets"]) == 18


def test_balance_uses_the_net_and_the_table_of_a_weights_file(tmp_path):
    setup = Setup(standard_cards(), HouseRules(level="creatures+1"), 3)
    Weights.of(setup, 0, stand_in.starting_point(setup)).save(tmp_path / "my.net")
    line = "balance --rule level=creatures+1 --games 3 --skill-games 0 --jobs 1 --json --weights"
    found = json.loads(run(line, tmp_path / "my.net").stdout)
    assert (found["players"], found["net"]["file"]) == (3, str(tmp_path / "my.net"))
    assert not has_net(setup)


def test_balance_trains_when_no_net_fits_and_keeps_none_that_is_not_better(monkeypatch):
    monkeypatch.setattr("aquatica.arena.training_run.FRESH_RATE", 0.05)  # Steps that ruin a net.
    monkeypatch.setattr(stand_in, "_STAND_IN_GAMES", 600)
    monkeypatch.setattr("aquatica.arena.balance.study._CLOSING_GAMES", 150)
    setup = Setup(standard_cards(), HouseRules(level="creatures+1"), 3)
    assert not has_net(setup)
    line = "balance --rule level=creatures+1 --players 3 --minutes 1e-9 --games 3 --jobs 1"
    result = run(line, "--skill-games", 0, "--json")
    assert "No net fits" in result.stderr and not has_net(setup)
    net = json.loads(result.stdout)["net"]
    assert net["source"] == "stand-in" and net["closing_match"]["win_share_low"] < 1 / 3
    words = run(line, "--skill-games", 0).stdout
    assert "is a stand-in" in words and "trained just now was rejected" in words

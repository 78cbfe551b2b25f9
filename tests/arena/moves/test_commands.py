"""`bench make-suite`, `bench moves` and `bench endgames`."""

import csv
import gzip
import json
import shlex
import shutil
from pathlib import Path

import pytest

from aquatica.arena.moves import making
from aquatica.arena.moves.lines import read_line
from aquatica.arena.moves.rating import ENDGAME_PROOF_WORK, RolloutPlayer, proven_chance
from aquatica.arena.moves.suite import ENDGAMES, load_suite
from aquatica.bots import LEVELS
from aquatica.game import Game
from aquatica.training import stand_in
from tests.cli.running import run
from tests.sizes import INTERPRETED

DATA = Path(__file__).parents[2] / "data"
SOLVED = DATA / "endgames-version-1.txt"
SMALL = ["--turns", 12, "--effort", 10, "--no-levels", "--jobs", 1]

compiled_only = pytest.mark.skipif(INTERPRETED, reason="it needs thousands of rollouts")


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    if INTERPRETED:
        pytest.skip("it needs thousands of rollouts")
    path = tmp_path_factory.mktemp("suite") / "three.suite"
    options = ["--players", 3, "--rule", "head-start=2", "--bot", "net"]
    assert run("bench", "make-suite", path, *options, *SMALL).exit_code == 0
    return path


def moves(suite, *more):
    return run("bench", "moves", "--suite", suite, "--part", "all", "--jobs", 1, *more)


def endgames(*more):
    return run("bench", "endgames", "--jobs", 1, *more)


def edited(packed, old, new):
    return gzip.compress(gzip.decompress(packed).replace(old, new))


def test_a_suite_is_for_the_game_that_was_asked_and_holds_only_seats_logs(suite):
    made = load_suite(suite)
    assert (made.setup.players, made.setup.rules.head_start) == (3, 2) and made.turn_count >= 12
    for log, position in made.positions():
        assert log.seat == log.mover and log.seed is None and position.kind
    assert sum(spent.rollouts for spent in made.spent.values()) > 0


def test_a_suite_that_was_interrupted_goes_on_to_the_same_suite(suite, tmp_path, monkeypatch):
    def results(*args):
        if load_suite(path).rated_games():
            raise KeyboardInterrupt
        return unbroken(*args)

    unbroken, path = RolloutPlayer.results, tmp_path / "again.suite"
    monkeypatch.setattr(making, "_SECONDS_BETWEEN_SAVES", -1)
    monkeypatch.setattr(RolloutPlayer, "results", results)
    options = ["--players", 3, "--rule", "head-start=2", "--bot", "net"]
    assert run("bench", "make-suite", path, *options, *SMALL).exit_code == 130
    assert 0 < len(load_suite(path).rated_games()) < len(load_suite(path).games)
    monkeypatch.setattr(RolloutPlayer, "results", unbroken)
    run("bench", "make-suite", path, "--bot", "net", "--no-levels", "--jobs", 1)
    assert load_suite(path).digest == load_suite(suite).digest


def test_a_suite_is_deepened_and_its_levels_are_measured(suite, tmp_path, monkeypatch):
    path = shutil.copy(suite, tmp_path)
    run("bench", "make-suite", path, "--effort", 60, "--jobs", 1)
    positions = zip(load_suite(suite).positions(), load_suite(path).positions(), strict=True)
    pairs = [pair for (_, a), (_, b) in positions for pair in zip(a.turns, b.turns, strict=False)]
    assert min(gains := [new.deals - old.deals for old, new in pairs]) >= 0 < max(gains)
    games = load_suite(path).games
    assert games[0].picks.keys() == {"net", *LEVELS} - {"master"}
    [found] = json.loads(moves(path, "--bot", "novice", "--json").stdout)["bots"]
    stored = sum(game.losses()["novice"] for game in games) / found["turns"]
    assert (found["level"], found["unlisted"]) == ("novice", 0)
    assert found["mean_loss"] == pytest.approx(stored, abs=1e-5)


@compiled_only
@pytest.mark.parametrize(("cards", "players"), [("wide", 4), ("cheap", 2)])
def test_a_suite_on_a_user_s_cards_needs_no_card_file_later(tmp_path, monkeypatch, cards, players):
    monkeypatch.setattr(stand_in, "_STAND_IN_GAMES", 0)
    card_file = Path(shutil.copy(DATA / "conformance" / f"{cards}.csv", tmp_path))
    game = ["--cards", card_file, "--players", players, "--rule", "refill=face-up"]
    made = run("bench", "make-suite", tmp_path / "s", *game, *SMALL, "--turns", 1)
    card_file.unlink()
    found = json.loads(moves(tmp_path / "s", "--bot", "random", "--json").stdout)
    assert (made.exit_code, found["cards"], found["players"]) == (0, cards, players)
    assert found["turns"] >= 1 and found["rules"] == "refill=face-up"


def test_the_maker_replaces_neither_another_suite_nor_another_file(suite, tmp_path):
    assert "differs in its players" in run("bench", "make-suite", suite, "--players", 2).stderr
    (tmp_path / "notes").write_text("mine")
    assert "is not a suite" in run("bench", "make-suite", tmp_path / "notes").stderr
    assert (tmp_path / "notes").read_text() == "mine"


def test_losses_come_in_the_order_given_and_add_up_by_kind(suite):
    found = json.loads(moves(suite, "--bot", "random", "--bot", "net", "--json").stdout)
    weak, strong = found["bots"]
    assert (weak["spec"], strong["spec"]) == ("random", "net")
    assert weak["mean_loss_low"] < weak["mean_loss"] > strong["mean_loss"]
    assert weak["unlisted"] > strong["unlisted"] == 0
    by_kind = sum(kind["loss"] for kind in weak["by_kind"].values())
    assert by_kind == pytest.approx(weak["mean_loss"], abs=1e-5)
    [paired] = found["differences"]
    assert paired["loss_beyond"] == pytest.approx(weak["mean_loss"] - strong["mean_loss"], abs=1e-5)


def test_a_turn_that_the_suite_lacks_is_rolled_out_once(suite, monkeypatch):
    def loss():
        [row] = csv.DictReader(moves(suite, "--bot", "random", "--csv").stdout.splitlines())
        return row["mean_loss"], row["loss_spells"]

    first = loss()
    monkeypatch.delattr(RolloutPlayer, "results")
    assert loss() == first


def test_a_miss_has_a_better_turn_and_a_log_that_suggest_opens(suite, tmp_path):
    text = moves(suite, "--bot", "random", "--misses", "--html", tmp_path / "page.html").stdout
    better, command = text[text.index("    better  ") :].splitlines()[:2]
    words = shlex.split(command)[1:]
    assert run(*words, "--bot", "net").exit_code == 0
    first_move = better.removeprefix("    better  ").split(" (")[0].split(",")[0]
    assert first_move in map(str, Game.load(words[1]).legal_moves)
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "thinking time" in page and "when to recover" in page and "nan" not in page


def test_a_miss_s_better_turn_is_never_the_one_that_was_played(suite):
    specs = [word for spec in ("random", "novice", "net") for word in ("--bot", spec)]
    bots = json.loads(moves(suite, *specs, "--misses", "--json").stdout)["bots"]
    assert bots[0]["misses"]
    for bot in bots:
        costs = [miss["chance_lost"] for miss in bot["misses"]]
        assert costs == sorted(costs, reverse=True) and all(cost > 0 for cost in costs)
        assert all(miss["played"] not in miss["best"] for miss in bot["misses"])


def test_a_user_s_bot_is_tested_and_a_forfeit_loses_its_whole_chance(suite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(
        "import os\n"
        "class Mine:\n"
        "    def choose(self, view, seed):\n"
        "        return view.legal_moves[0] if os.path.exists('failed') else os.mkdir('failed')\n"
    )
    line = ["--bot", "py:mine.Mine", "--turns", 1, "--json", "--misses"]
    [bot] = json.loads(moves(suite, *line).stdout)["bots"]
    [forfeit] = [miss for miss in bot["misses"] if miss["played"] is None]
    assert bot["forfeits"] == 1 and forfeit["chance_lost"] == forfeit["best_chance"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: b"hello", "is not a suite"),
        (lambda data: gzip.compress(b"[]"), "not a suite"),
        (lambda data: edited(data, b'"deals"', b'"x"'), "lacks"),
        (lambda data: edited(data, b'"turns":[0', b'"turns":[99'), "damaged"),
        (lambda data: edited(data, b'"moves":"play', b'"moves":"cast'), "legal"),
    ],
)
def test_a_damaged_suite_is_refused(suite, tmp_path, damage, cause):
    (tmp_path / "bad").write_bytes(damage(suite.read_bytes()))
    result = moves(tmp_path / "bad")
    assert result.exit_code == 2 and cause in result.stderr


def test_a_bot_that_needs_the_hidden_hands_is_refused(suite):
    assert "can see no hand" in moves(suite, "--bot", "cheat").stderr


def test_records_that_note_each_move_s_chance_are_endgames_too():
    [bot] = json.loads(endgames("--positions", SOLVED, "--bot", "random", "--json").stdout)["bots"]
    notes = [line for line in SOLVED.read_text().splitlines() if line.startswith("#@ note")]
    assert bot["misses"] and (bot["positions"], bot["solved"]) == (4, 1 - len(bot["misses"]) / 4)
    for miss in bot["misses"]:
        noted = json.loads(notes[miss["position"] - 1].removeprefix("#@ note"))["chances"]
        chances = {move: float(p) for move, p in (one.split(": ") for one in noted.split(", "))}
        assert miss["chance_lost"] == pytest.approx(max(chances.values()) - chances[miss["played"]])
    assert bot["chance_lost"] == pytest.approx(sum(m["chance_lost"] for m in bot["misses"]) / 4)
    assert (
        "Missed by random" in endgames("--positions", SOLVED, "--bot", "random", "--misses").stdout
    )


@pytest.mark.parametrize(("old", "new"), [("chances", "odds"), (": 0", ": 7"), (": 0", ": nan")])
def test_a_position_without_its_chances_is_refused(tmp_path, old, new):
    (tmp_path / "few.txt").write_text(SOLVED.read_text().replace(old, new))
    result = endgames("--positions", tmp_path / "few.txt")
    assert result.exit_code == 2 and "few.txt, game " in result.stderr


@compiled_only
def test_the_shipped_endgames_are_proven_wins_on_the_default_cards():
    suite = load_suite(ENDGAMES)
    assert suite.setup == Game().setup and len(suite.rated_games()) == 200
    for game in suite.games[::40]:
        [(log, position)] = game.replay()
        win = read_line(log.setup, position.baseline.moves)
        assert proven_chance(log.position, win, ENDGAME_PROOF_WORK) == 1


@compiled_only
def test_the_maker_finds_an_endgame_with_a_proven_win_and_a_trap(tmp_path):
    path = tmp_path / "endings.suite"
    run("bench", "make-suite", path, "--endgames", "--turns", 1, "--jobs", 1)
    [(_, position)] = load_suite(path).positions()
    assert position.baseline.proven == 1 > min(map(position.chance, position.turns))
    assert "solved" in endgames("--positions", path, "--bot", "net").stdout

import json

import pytest

from aquatica.game import Game
from aquatica.session import GameSession
from tests.cli.running import flat, run
from tests.game.playing import DEAL, random_game
from tests.sizes import INTERPRETED, size

JUDGE = ("--bot", "net")


@pytest.fixture
def path(draft):
    return GameSession.start(random_game(4, cards=draft, moves=size(40, 6)), (None, "random")).path


def test_review_as_json_and_html_at_once(path, tmp_path):
    result = run("review", path, *JUDGE, "--json", "--html", tmp_path / "review.html")
    seats = json.loads(result.stdout)["seats"]
    assert [seat["seat"] for seat in seats] == [1, 2]
    assert seats[0]["mean_loss"] > 0
    assert "<polyline" in (tmp_path / "review.html").read_text(encoding="utf-8")


def test_without_a_file_the_last_game_is_reviewed_for_its_people(path):
    output = run("review", *JUDGE, columns=60).output
    assert "100%" in output and max(map(len, output.splitlines())) <= 60
    assert "Seat 2" not in output.partition("Decisions to learn from")[2]


def test_a_game_with_no_move_yet_can_be_reviewed():
    assert run("review", "-", "--cards", "draft", *JUDGE, typed=DEAL).exit_code == 0


def test_the_page_is_never_written_over_the_game(path):
    assert run("review", path, "--html", path).exit_code == 2
    assert Game.load(path).history


@pytest.mark.skipif(INTERPRETED, reason="needs a longer game")
def test_retry_sets_the_worst_decisions_as_puzzles(path):
    decisions = json.loads(run("review", path, *JUDGE, "--json").stdout)["decisions"]
    marked = [one for one in decisions if one["seat"] == 1 and one["mark"]]
    first, second, *_ = sorted(marked, key=lambda one: -one["loss"])
    typed = f"{first['better']['move']}\n\n{second['move']}\nquit\n"
    output = flat(run("review", path, *JUDGE, "--retry", typed=typed).output)
    assert output.index("Solved") < output.index("Not quite") < output.index("You solved 1 of 2.")


def test_fairness_passes_the_bot_that_played_and_fails_a_cheat(draft):
    session = GameSession.start(random_game(4, cards=draft, moves=size(40, 6)), (None, "random"))
    session.resign()
    path = session.path
    result = run("fairness", "--deals", 1)
    assert (result.exit_code, "No sign of cheating" in result.output) == (0, True)
    cheat = "--bot", f"cheat:iterations={size(100, 20)}", "--seat", 1
    result = run("fairness", path, "--deals", 1, *cheat, "--json")
    assert (result.exit_code, json.loads(result.stdout)["fair"]) == (1, False)
    assert "FAILED" in run("fairness", path, "--deals", 1, *cheat).output


def test_a_folders_losses_are_summed_by_player_and_kind_and_a_stray_file_is_named(draft, tmp_path):
    for seed in (1, 2):
        game = random_game(seed, cards=draft, moves=size(30, 4))
        game.notes.update({f"bot {seed}": "random", f"bot {3 - seed}": "py:mine"})
        game.save(tmp_path / f"game{seed}.txt")
    (tmp_path / "notes.txt").write_text("buy milk")
    result = run("review", tmp_path, *JUDGE, "--json")
    answer = json.loads(result.stdout)
    assert [game["file"] for game in answer["games"]] == ["game1.txt", "game2.txt"]
    first, second = answer["players"]
    assert (first["player"], first["games"], second["player"]) == ("random", 2, "py:mine")
    total = sum(game["seats"][index]["total_loss"] for index, game in enumerate(answer["games"]))
    assert sum(kind["loss"] for kind in first["kinds"]) == pytest.approx(total, abs=0.001)
    assert total > 0 and "notes.txt" in result.stderr
    assert "Losses by kind py:mine, 2 games" in flat(run("review", tmp_path, *JUDGE).output)


def test_a_folder_with_no_game_is_refused(tmp_path):
    result = run("review", tmp_path)
    assert (result.exit_code, "holds no game" in result.stderr) == (2, True)

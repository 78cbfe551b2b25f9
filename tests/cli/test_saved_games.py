"""What `play`, `table`, `review` and `fairness` must agree on about a saved game."""

import json
import os
import re

import pytest

from aquatica.game import Game
from aquatica.session import GameSession
from aquatica.session.saves import saved
from tests.cli.running import flat, run, spawn
from tests.game.playing import DEAL, LOG, random_game
from tests.session.saving import saved_games
from tests.sizes import INTERPRETED

QUICK = ("--cards", "draft", "--bot", "random")


@pytest.fixture(autouse=True)
def small_searches(monkeypatch):
    monkeypatch.setattr("aquatica.coach.advice.COACH_BOT", "net")


def test_a_review_of_an_unfinished_game_names_no_hidden_card(draft):
    run("play", *QUICK, "--seed", 3, typed="1\n" * 12 + "quit\n")
    game = Game.load(saved_games()[0])
    hidden = set(game.view(2).hand) - set(game.view(1).seats[1].known)
    shown = flat(run("review").output + run("review", "--json").output)
    assert hidden and "Luck and skill" in shown
    assert not [card for card in hidden if re.search(rf"\b({card}|{draft[card].name})\b", shown)]
    refused = run("review", "--seat", 2)
    assert refused.exit_code == 2 and "stays hidden" in refused.output


@pytest.mark.skipif(INTERPRETED, reason="whole games of search")
def test_fairness_checks_the_bots_of_a_match(tmp_path):
    run("match", "cheat:iterations=50", "random", "--games", 2, "--jobs", 1, "--save", tmp_path)
    result = run("fairness", tmp_path / "game-00001.txt", "--deals", 1, "--json")
    bots = json.loads(result.stdout)["bots"]
    assert [bot["spec"] for bot in bots] == ["cheat:iterations=50", "random"]
    assert result.exit_code == 1 and bots[0]["changed"] and not bots[1]["changed"]


@pytest.mark.parametrize("seed", [(), ("--seed", 1)])
def test_a_record_with_no_seed_gets_no_honest_bot_accused(tmp_path, draft, seed):
    Game.from_record(DEAL, cards=draft).save(path := tmp_path / "game.txt")
    run("play", "--resume", path, *QUICK, *seed, typed="1\n" * 8 + "resign\ny\n")
    found = json.loads(run("fairness", path, "--deals", 1, "--json").stdout)
    assert Game.load(path).seed is not None
    assert found["fair"] and found["follows_shuffle"] is None


@pytest.mark.parametrize("first", [None, "first.txt"])
def test_a_game_saved_elsewhere_leaves_no_copy_to_resume(tmp_path, first):
    kept, chosen = tmp_path / "kept.txt", ("--save", tmp_path / first) if first else ()
    run("play", *QUICK, *chosen, typed=f"1\nsave {kept}\n" + "1\n" * 900)
    assert saved_games() == [kept] and Game.load(kept).over
    assert "no unfinished game" in run("play", "--resume").output


def test_every_table_saved_elsewhere_is_listed(tmp_path):
    for name in "ab":
        run("table", "--save", tmp_path / name, typed="")
    assert {(file.kind, file.path.name) for file in saved()} == {("tables", "a"), ("tables", "b")}


@pytest.mark.parametrize(
    ("command", "text", "typed"),
    [("play", DEAL, "1\n1\n"), ("table", LOG, "correct 1: marker 3\n")],
)
def test_resuming_keeps_the_users_comments(tmp_path, command, text, typed):
    lines = text.strip().split("\n")
    text = "\n".join(["# Friday", *lines[:-1], f"{lines[-1]} # odd", "# to do", ""])
    (path := tmp_path / "game.txt").write_text(text)
    run(command, "--resume", path, "--cards", "draft", typed="")
    assert path.read_text() == text
    run(command, "--resume", path, *QUICK, typed=typed)
    now = path.read_text()
    assert now != text and now.startswith("# Friday\naquatica 1\n")
    assert re.search(rf"^{lines[-1].partition(':')[0]}:.* # odd\n# to do\n", now, re.MULTILINE)


def test_a_stray_file_does_not_stop_resuming(draft):
    path = GameSession.start(Game(cards=draft), (None, "random")).path
    path.with_name("notes.txt").write_text("buy milk")
    path.with_name("picture.txt").write_bytes(b"\x89PNG\xff")
    assert GameSession.last_saved(unfinished=True) == GameSession.last_saved() == path


def test_finished_games_are_passed_over_without_a_replay(draft, monkeypatch):
    unfinished = GameSession.start(Game(cards=draft), (None, "random")).path
    os.utime(unfinished, (1, 1))
    GameSession.start(random_game(1, cards=draft), (None, "random"))
    read, original = [], Game.from_record
    monkeypatch.setattr(Game, "from_record", lambda *a, **k: read.append(a) or original(*a, **k))
    assert GameSession.last_saved(unfinished=True) == unfinished and len(read) == 1


@pytest.mark.parametrize("command", ["play", "table"])
def test_a_second_process_is_refused_and_a_killed_one_leaves_no_lock(tmp_path, command):
    path = tmp_path / "two.txt"
    with spawn(command, *QUICK, "--save", path) as first:
        assert first.stdout.readline()
        second = run(command, "--resume", path, typed="")
        first.kill()
    assert second.exit_code == 2 and "in use" in second.output
    assert run(command, "--resume", path, typed="").exit_code == 0


def test_an_option_that_would_do_nothing_is_named():
    result = run("play", "--save", os.devnull, typed="")
    assert result.exit_code == 2 and "not a file" in result.output
    assert "--level expert is not used" in run("play", *QUICK, "--level", "expert", typed="").stderr

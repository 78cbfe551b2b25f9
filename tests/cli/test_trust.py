"""Nothing that a user made is destroyed, and no failure is silent."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from aquatica.bots.external.spec import split_command
from aquatica.game import Game
from aquatica.net import library
from aquatica.outputs import Lock
from tests.cli.running import PROGRAM, run, spawn
from tests.game.playing import DEAL, NAMED_DEAL, NAMED_LOG, random_game
from tests.sizes import INTERPRETED

MATCH = ("match", "random", "random", "--games", 2, "--jobs", 1, "--cards", "draft")
PYTHON = Path(sys.executable).as_posix()
posix_only = pytest.mark.skipif(os.name == "nt", reason="signals and devices")
compiled_only = pytest.mark.skipif(INTERPRETED, reason="they train or search")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(NAMED_DEAL)


@pytest.mark.parametrize(
    "command",
    [
        "review a.txt --bot random --html b.html",
        "balance --games 2 --players 2 --html b.html",
        "cards --print b.html",
        "cards --export b.html",
        "match random random --results b.html",
        "train --games 1 --out b.html",
        "play --save b.html",
        "table --save b.html",
    ],
)
def test_no_output_replaces_a_game(command):
    Path("b.html").write_text(DEAL)
    result = run(*command.split(), typed="")
    assert (result.exit_code, Path("b.html").read_text()) == (2, DEAL)
    assert "already holds a game" in result.stderr and "--force" in result.stderr


def test_a_report_may_be_written_again_and_force_replaces_anything():
    command = ["review", "a.txt", "--bot", "random", "--html", "b.html"]
    Path("b.html").write_text(DEAL)
    assert [run(*command, *more).exit_code for more in (["--force"], [])] == [0, 0]


def test_a_folder_never_holds_two_matches():
    assert [run(*MATCH, "--games", 4, "--seed", 1, "--save", "g").exit_code for _ in "ab"] == [0, 0]
    assert "another match" in run(*MATCH, "--seed", 2, "--save", "g").stderr
    assert run(*MATCH, "--seed", 2, "--save", "g", "--force").exit_code == 0
    assert len(list(Path("g").iterdir())) == 2


@pytest.mark.parametrize("command", [(*MATCH, "--results"), (*MATCH, "--save"), ("train", "--out")])
def test_a_second_process_on_one_output_is_refused(command):
    with Lock("busy"):
        result = run(*command, "busy")
    assert result.exit_code == 2 and "in use" in result.stderr


@pytest.mark.parametrize("options", [("--games", 2), ("--sprt",)])
def test_a_bot_that_never_starts_gives_no_result(options):
    result = run(
        "match", f"exec:{PYTHON} nosuch.py", "random", "--jobs", 1, "--results", "r", *options
    )
    assert result.exit_code == 2 and "nosuch.py" in result.stderr and not result.stdout
    assert len(Path("r").read_text().splitlines()) == 1


@compiled_only
def test_a_worse_net_replaces_nothing_and_is_not_where_the_next_run_starts():
    good = library.SHIPPED / library.file_name(Game().setup)
    Path("good.net").write_bytes(good.read_bytes())
    quick = "train", "--out", "good.net", "--games", 20, "--jobs", 1, "--match"
    assert "no gain beyond doubt" in run(*quick, 40, "--rate", 0.1).output
    assert "no gain beyond doubt" in run(*quick, 4).output  # too few games to be sure
    assert Path("good.net").read_bytes() == good.read_bytes()
    assert not Path("good.checkpoint").exists()
    assert "holds a net for 2 players" in run(*quick, 4, "--players", 3).stderr
    assert "Saved" in run(*quick, 4, "--force").output
    assert Path("good.previous").read_bytes() == good.read_bytes() != Path("good.net").read_bytes()


@posix_only
def test_a_busy_bot_does_not_outlive_a_caller_that_is_killed():
    Path("bot.py").write_text(
        "import os, time\nopen('pid', 'w').write(str(os.getpid()))\ntime.sleep(90)"
    )
    with spawn("match", f"exec:{PYTHON} bot.py", "random", "--jobs", 1) as caller:
        while not (Path("pid").exists() and Path("pid").read_text()):
            time.sleep(0.05)
        bot = psutil.Process(int(Path("pid").read_text()))
        caller.kill()
    for _ in range(600):
        if not bot.is_running() or bot.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    pytest.fail("the bot is still running")


@posix_only
@pytest.mark.parametrize("command", ["--help", "rules", "cards --csv", "play --bot random"])
@pytest.mark.parametrize("streams", [">/dev/full", ">&-", "<&- 2>&-", ">/dev/full 2>/dev/full"])
def test_a_closed_or_full_stream_gives_no_traceback(command, streams):
    line = f"{' '.join(PROGRAM)} {command} </dev/null {streams}"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    assert done.returncode == (2 if "full" in streams else 0)


@posix_only
@compiled_only
def test_suggest_thinks_until_it_is_stopped():
    with spawn("suggest", "a.txt", "--infinite", "--json") as thinker:
        assert any(b"iterations" in line for line in thinker.stderr)
        thinker.send_signal(signal.SIGINT)
        assert b'"best"' in thinker.communicate()[0] and thinker.returncode == 0


def test_a_users_own_search_module_and_ours_both_work():
    Path("search.py").write_text("def pick(moves):\n    return moves[0]\n")
    script = "import aquatica, search; print(search.pick(aquatica.Game().legal_moves).verb)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "play\n"
    Path("mine.py").write_text(
        "import search\n"
        "class Bot:\n"
        "    def __init__(self, depth, style): assert (depth, style) == (3, 'bold')\n"
        "    def choose(self, view, seed, budget):\n"
        "        assert budget.ms == 25\n"
        "        return search.pick(view.legal_moves)\n"
    )
    result = run(*MATCH[:1], "py:mine.Bot:depth=3,style=bold,ms=25", *MATCH[2:])
    assert result.exit_code == 0 and "forfeit" not in result.output


def test_a_windows_command_is_split_by_windows_rules():
    words = split_command(r"""C:\Users\O'Brien\bot.exe "my cards\a.csv" -x""", windows=True)
    assert words == [r"C:\Users\O'Brien\bot.exe", r"my cards\a.csv", "-x"]


@pytest.mark.parametrize("start", ["late", "a.txt", "log.txt"])
def test_a_match_starts_where_it_is_told_from_every_seat(start):
    Path("log.txt").write_text(NAMED_LOG)
    options = "--from", start, "--seed", 1, "--results", "r"
    assert run(*MATCH, *options, "--save", "g").exit_code == 0
    first, second = (Game.load(path) for path in sorted(Path("g").iterdir()))
    assert first.rewound(0).view(2).hand == second.rewound(0).view(2).hand
    if start == "late":
        assert first.history[:60] == second.history[:60] and first.history != second.history
    else:
        assert first.rewound(0).view(1).hand == ("C02", "C07", "B01")
    assert "another match" in run(*MATCH, *options[2:]).stderr


def test_a_finished_game_is_no_start(draft):
    random_game(1, cards=draft).save("done.txt")
    assert "is over" in run(*MATCH, "--from", "done.txt").stderr

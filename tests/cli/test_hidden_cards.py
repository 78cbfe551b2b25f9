"""Every command says the same of two unfinished games that differ only in hidden cards."""

import random
import re
import shutil
from pathlib import Path

import pytest

from aquatica.bots import decide, make_bot
from aquatica.cli.main import COMMANDS
from aquatica.files import FileError
from aquatica.game import Game
from aquatica.session import GameSession
from aquatica.session.fairness import rearranged
from tests.cli.running import flat, run

LOOK_UPS = "board\nlog\nhint\nwhy 1\nopponents all\nendings\nspells\nplay c48\nundo\nquit\n"
USES = [
    ("play --resume g.txt", LOOK_UPS),
    ("play --resume g.txt --tutor --save out.txt", "quit\n"),
    ("suggest g.txt --opponents --endings", ""),
    ("suggest g.txt --json --opponents --bot cheat:iterations=20", ""),
    ("review g.txt --html out.html", ""),
    ("review --json", ""),
    ("review g.txt --retry", "1\n" * 9),
    ("review g.txt --seat 2", ""),
    ("review . --json", ""),
    ("stats", ""),
    ("stats --json", ""),
    ("puzzles --count 1", "1\n"),
    ("fairness", ""),
    ("fairness g.txt --json --seat 1 --bot random", ""),
    ("table --resume g.txt", ""),
    ("match random random --from g.txt --games 2 --jobs 1 --seed 1 --save out", ""),
    ("engine --bot net --seed 1", "{record}legal\nscore\ngo\n"),
]
READ_NO_GAME = {"rules", "cards", "bench", "balance", "train"}
TESTED_WITH_THE_PAGE = {"serve"}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("aquatica.coach.advice.COACH_BOT", "net")
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")


@pytest.fixture(scope="module")
def twins():
    """Two records of a rated game, on the person's move in round 5."""
    session, bot = GameSession(Game(seed=4), (None, "novice")), make_bot("random")
    while len(session.game.turns) < 8 or session.game.mover == 2:
        if session.awaits_person:
            session.play(decide(bot, session.game))
        else:
            session.advance()
    game, other = session.game, rearranged(session.game, random.Random(1))
    other.notes = dict(game.notes)
    assert game.view(1).log() == other.view(1).log() and game.mover == 1
    assert game.view(2).hand != other.view(2).hand and game.seed != other.seed
    return game.record(), other.record()


def shown(record, data_folder, command, typed):
    """All that the command prints, and the pages and matches that it writes."""
    for path in (*data_folder.iterdir(), *Path().iterdir()):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    Path("g.txt").write_text(record)
    GameSession.load("g.txt").save_as("g.txt")
    result = run(*command.split(), typed=typed.format(record=record))
    written = [path.read_text() for path in sorted([*Path().glob("*.html"), *Path().glob("out/*")])]
    output = re.sub(r" +[0-9.]+ ?(ms|µs|us|s)\b", " TIME", flat(result.output))
    return result.exit_code, output, written


def test_every_command_is_tried():
    tried = {command.split()[0] for command, _typed in USES}
    assert tried | READ_NO_GAME | TESTED_WITH_THE_PAGE == set(COMMANDS)


@pytest.mark.parametrize(("command", "typed"), USES, ids=[use[0] for use in USES])
def test_a_command_tells_nothing_of_hidden_cards(twins, data_folder, command, typed):
    first, second = (shown(record, data_folder, command, typed) for record in twins)
    assert first == second
    is_refused = command.startswith(("fairness", "table")) or "--seat 2" in command
    assert first[0] == (2 if is_refused else 0), first[1]


def test_a_failed_save_prints_only_what_the_player_has_seen(twins, monkeypatch):
    def fail(path, text):
        raise FileError("no space left")

    monkeypatch.setattr("aquatica.session.base.write_atomic", fail)
    for record in twins:
        Path("g.txt").write_text(record)
        result = run("play", "--resume", "g.txt", typed="opponents\nquit\n")
        assert result.exit_code == 2 and "seed" not in result.output
        assert result.stdout.endswith(Game.from_record(record).view(1).log() + "\n")

import io
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from aquatica.bots import Bot, Budget, make_bot
from aquatica.cards import HouseRules, load_cards
from aquatica.cli.main import cli
from aquatica.game import Game
from aquatica.protocol import Conversation, read_commands
from aquatica.text.i18n import use_language
from tests.game.playing import DEAL, FIRST_TURN, LOG

CONFORMANCE = Path(__file__).parent / "data" / "conformance"


class FirstMoveBot(Bot):
    """Notes its budgets, and is not ready until it is let go."""

    def __init__(self):
        self.budgets, self.may_finish = [], threading.Event()

    def prepare(self, setup):
        assert self.may_finish.wait(60)

    def choose(self, view, seed=0, budget=None):
        self.budgets.append(budget)
        return view.legal_moves[0]


def talk(session, text):
    return [answer for line in text.splitlines() if (answer := session.answer(line))]


@pytest.fixture
def session(draft):
    return Conversation(make_bot("random"), 1, draft)


@pytest.mark.parametrize("name", ["draft", "cheap", "dear", "wide"])
def test_every_conformance_answer_matches(name):
    cards = load_cards("draft" if name == "draft" else CONFORMANCE / f"{name}.csv")
    session, asked = Conversation(make_bot("random"), 1, cards), 0
    for number, line in enumerate((CONFORMANCE / f"{name}.txt").read_text().splitlines(), 1):
        if line.startswith("#="):
            asked += 1
            assert session.answer(line.split()[1]) == line[3:], f"line {number}"
        else:
            assert session.answer(line) is None, f"line {number}"
    assert asked > 1000


@pytest.mark.parametrize(
    "line",
    [
        "1: play C02, use, pass",
        "1: buy C18",
        "2: play C11",
        "aquatica 9",
        "players 3",
        "hand 1: C03 C04 C06",
        "legal moves",
        "quit now",
        "go ms",
        "go ms 0",
        "go iterations -1",
        "go iterations 99999999999",
        "hello\x1b[2J\u2028there",
    ],
)
def test_a_wrong_line_gets_one_error_and_none_of_it_is_applied(session, line):
    before = talk(session, DEAL + "legal\nscore")
    answer = session.answer(line)
    assert answer.startswith("error ") and answer.isprintable()
    assert talk(session, "legal\nscore") == before


@pytest.mark.parametrize("question", ["legal", "score", "go"])
def test_a_question_before_the_deal_is_whole_is_an_error(session, question):
    for line in DEAL.splitlines():
        assert session.answer(question).startswith("error ")
        session.answer(line)
    assert not session.answer(question).startswith("error ")


def test_go_does_not_apply_its_move(session):
    legal, move, legal_after = talk(session, DEAL + "legal\ngo\nlegal")
    assert legal == legal_after
    assert move.removeprefix("move ") in legal.removeprefix("legal ").split(", ")


def test_go_after_the_end_is_an_error(session):
    record = (CONFORMANCE.parent / "records" / "version-1-record.txt").read_text()
    assert talk(session, record + "legal\ngo") == ["legal", "error the game is over"]


def test_in_a_log_another_seats_move_has_only_proved_moves_and_no_go(session):
    legal, go = talk(session, LOG + FIRST_TURN + "legal\ngo")
    assert "buy C18" in legal and "play" not in legal
    assert go.startswith("error it is seat 2's move")


def test_a_record_and_the_seats_own_log_give_the_same_move(draft):
    session = Conversation(make_bot("ismcts:iterations=20"), 5, draft)
    assert talk(session, DEAL + "go") == talk(session, LOG + "go")


def test_house_rules_of_the_command_serve_a_game_that_names_none(draft):
    session = Conversation(make_bot("random"), 1, draft, HouseRules(refill="face-up"))
    turn = "1: play C02, use, end\nlegal"
    assert "take" in talk(session, DEAL + turn)[0]
    named = DEAL.replace("players 2", "players 2\nrules full-zone=blocked")
    assert talk(session, named + turn) == ["legal draw 1, draw 2, draw 3"]


def test_errors_are_english_in_any_language(session):
    with use_language("fa"):
        assert talk(session, DEAL + "1: pass")[0].startswith("error cannot pass")


def test_only_a_real_choice_waits_for_the_bot_to_be_ready(draft):
    bot = FirstMoveBot()
    session = Conversation(bot, 1, draft)
    session.prepare_in_background()
    answers = talk(session, DEAL + "score\n1: buy C35 > C36\ngo")
    assert answers == ["score 1 1", "move end"]
    bot.may_finish.set()
    assert talk(session, "1: end\ngo iterations 7") == ["move draw 1"]
    assert bot.budgets == [Budget(iterations=7)]


def test_a_time_limit_counts_from_when_the_line_was_read(draft, monkeypatch):
    bot = FirstMoveBot()
    bot.may_finish.set()
    session = Conversation(bot, 1, draft)
    talk(session, DEAL)
    clock = iter([10.0, 10.25])
    with monkeypatch.context() as patch:
        patch.setattr("aquatica.protocol.perf_counter", lambda: next(clock))
        session.answer("go ms 1000")
    assert bot.budgets == [Budget(ms=750)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_the_command_reads_until_quit(encoding):
    text = (DEAL + "SCORE # now\nquit\nscore\n").replace("\n", "\r\n")
    result = CliRunner().invoke(cli, ["engine", "--bot", "random"], input=text.encode(encoding))
    assert (result.exit_code, result.stdout) == (0, "score 1 1\n")


def test_an_endless_line_is_not_held_in_memory():
    lines = list(read_commands(io.BytesIO(b"x" * 1_000_000 + b"\n\xffscore\nlegal")))
    assert len(lines[0]) < 50_000
    assert lines[1:] == ["\ufffdscore", "legal"]


def test_the_process_answers_each_line_before_the_next_is_sent():
    command = [sys.executable, "-m", "aquatica", "engine", "--cards", "draft"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:
        print(DEAL + "score", file=process.stdin, flush=True)
        assert process.stdout.readline() == "score 1 1\n"
        print("quit", file=process.stdin, flush=True)
        assert process.wait(60) == 0


def conversation(draft, lines, spec="guided:threads=1"):
    said = []
    Conversation(make_bot(spec), 1, draft).converse(lines(said), said.append)
    return said


@pytest.mark.parametrize("spec", ["random", "ismcts:threads=1", "guided:threads=1"])
@pytest.mark.parametrize("ending", [["stop"], ["quit"], []])
def test_an_endless_search_answers_once_it_is_stopped(draft, spec, ending):
    lines = ["stop", "isready", *DEAL.splitlines(), "go infinite", "score", *ending]
    said = conversation(draft, lambda said: lines, spec)
    assert [line.split()[0] for line in said if line[:4] != "info"] == ["readyok", "move", "score"]


def test_a_long_search_tells_how_it_is_going_and_stop_cuts_it_short(draft):
    def lines(said):
        yield from [*DEAL.splitlines(), "go ms 86400000"]
        while not said:
            threading.Event().wait(0.02)
        yield "stop"

    said = conversation(draft, lines)
    assert re.fullmatch(r"info ms \d+ iterations \d+ win [.\d]+ margin \S+ move .+", said[0])
    assert said[-1].startswith("move ")


def test_quit_waits_for_a_search_that_has_a_limit(draft):
    def answer(*last):
        return conversation(draft, lambda said: [*DEAL.splitlines(), "go iterations 40", *last])

    assert answer("quit") == answer("score")[:1] != []


def test_a_wrong_quit_does_not_end_the_conversation(draft):
    said = conversation(draft, lambda said: ["quit now", "isready"], "random")
    assert said == ["error 'quit' stands alone on its line", "readyok"]


@pytest.mark.parametrize("spec", ["random", "guided:threads=1"])
def test_isready_is_answered_during_a_search_and_other_lines_wait(draft, spec):
    def answers(said):
        return [line.split()[0] for line in said if not line.startswith("info")]

    def lines(said):
        yield from [*DEAL.splitlines(), "legal", "go infinite", "score"]
        for count in (1, 2):  # the first may come before the search has started
            yield "isready"
            deadline = time.monotonic() + 200
            while said.count("readyok") < count and time.monotonic() < deadline:
                time.sleep(0.01)
        yield from ["stop", "isready"]

    said = answers(conversation(draft, lines, spec))
    assert said == ["legal", "readyok", "readyok", "move", "score", "readyok"]


def test_a_game_that_names_no_cards_is_played_with_the_standard_set():
    game = Game(seed=3)
    for _ in range(30):
        game.push(game.legal_moves[0])
    bare = re.sub("(?m)^cards .*", "", game.record())
    answers = talk(Conversation(make_bot("random"), 1), bare + "legal\nscore")
    assert answers[0] == f"legal {', '.join(sorted(map(str, game.legal_moves)))}"
    assert answers[1:] == ["score {} {}".format(*game.scores)]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "cp1256"])
@pytest.mark.parametrize("text", ["go", "isready", "aquatica 1\n# کوسه"])
def test_even_a_few_commands_are_read_in_their_encoding(encoding, text):
    assert list(read_commands(io.BytesIO(f"{text}\n".encode(encoding)))) == text.split("\n")

import pickle
import shlex
import sys
import textwrap
from pathlib import Path

import pytest

from aquatica.arena.match.games import Match, play_game
from aquatica.bots import BotSpecError, Budget, decide, make_bot
from aquatica.bots.external import ForfeitError
from aquatica.cards import HouseRules, cards_to_csv, parse_cards
from aquatica.engine import Setup
from aquatica.game import Game

PROJECT = Path(__file__).parents[2]
PYTHON = shlex.quote(Path(sys.executable).as_posix())
EAGER = f"exec:{PYTHON} examples/eager_engine.py"
LISTENER = """
    heard = open(f"heard-{os.getpid()}", "w", buffering=1, encoding="utf-8")
    for line in sys.stdin:
        heard.write(line)
        if line.startswith("# legal "):
            move = line[8:].strip().split(", ")[0]
        if line.startswith("go"):
            print("info thinking\\n\\nmove", move, flush=True)
"""


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Turns source code into an exec: spec."""
    monkeypatch.chdir(tmp_path)

    def write(source, settings=""):
        Path("bot.py").write_text("import os, sys, time\n" + textwrap.dedent(source))
        return f"exec:{settings}{PYTHON} -X utf8 bot.py"

    return write


def play(spec, cards, number=0, players=2, rival="random"):
    match = Match((spec, rival), Setup(cards, HouseRules(), players), seed=1)
    return play_game(match, number, keep_record=True)


def heard():
    return [path.read_text(encoding="utf-8") for path in Path().glob("heard-*")]


@pytest.mark.parametrize("spec", ["py:examples.builder.Builder", EAGER])
def test_the_examples_play_whole_and_repeatable_games(spec, draft, monkeypatch):
    monkeypatch.chdir(PROJECT)
    first, again = play(spec, draft), play(spec, draft)
    assert first.cause is None and Game.from_record(first.record).over
    assert first.record == again.record


@pytest.mark.parametrize("name", ["builder.py", "eager_engine.py"])
def test_the_guide_shows_the_examples_as_they_are(name):
    example = (PROJECT / "examples" / name).read_text(encoding="utf-8")
    assert example.split("\n", 2)[2] in (PROJECT / "docs/your-bot.md").read_text(encoding="utf-8")


def test_this_program_s_own_engine_can_enter_with_cards_it_has_never_seen(draft):
    cards = parse_cards(cards_to_csv(draft).replace("creature,1,kelp,1", "creature,1,kelp,2"), "x")
    assert cards.fingerprint != draft.fingerprint
    result = play(f"exec:timeout=300:{PYTHON} -m aquatica engine --bot random", cards)
    assert result.cause is None


def test_each_seat_s_process_is_told_that_seat_s_log_and_no_more(program, draft):
    result = play("random", draft, players=3, rival=program(LISTENER))
    game = Game.from_record(result.record)
    seats = []
    for text in heard():
        log = Game.from_record(
            "\n".join(line for line in text.split("\n") if line[:2] != "go" and line != "quit")
        )
        seats.append(log.seat)
        assert len(log.history) > 20
        assert log.record() == game.rewound(len(log.history)).view(log.seat).log()
        assert text.count("aquatica 1") == 1 and str(game.seed) not in text
    assert sorted(seats) == [2, 3]


def test_after_an_undo_the_program_is_told_the_game_afresh(program, draft):
    bot, game = make_bot(program(LISTENER)), Game(cards=draft, seed=1)
    game.push(decide(bot, game))
    while len(game.legal_moves) == 1:
        game.push(game.legal_moves[0])
    decide(bot, game)
    decide(bot, game.rewound(0))
    assert heard()[0].count("aquatica 1") == 2


def test_the_budget_reaches_the_program(program, draft):
    bot, game = make_bot(program(LISTENER, "ms=25:")), Game(cards=draft, seed=1)
    decide(bot, game)
    decide(pickle.loads(pickle.dumps(bot)), game, budget=Budget(iterations=7))
    assert sorted(text.splitlines()[-1] for text in heard() if "go i" not in text) == ["go ms 25"]
    assert any("go iterations 7\n" in text for text in heard())


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("raise SystemExit('out of cheese')", "", "exited with status 1: out of cheese"),
        ("time.sleep(600)", "timeout=0.2:", "no answer within its timeout of 0.2 s"),
        ("while True: print('info busy')", "timeout=0.2:", "no answer"),
        ("print('move pass')", "", "moved illegally: cannot pass"),
        ("print('move dance')", "", "answered 'move dance'"),
        ("print('error no idea')", "", "answered 'error no idea'"),
        ("sys.stdout.buffer.write(b'\\xff' * 1_000_000)", "", "which is not 'move MOVE'"),
    ],
)
def test_a_program_that_fails_forfeits_with_the_cause(program, draft, source, settings, cause):
    result = play(program(source, settings), draft, players=3)
    assert (result.ending, result.wins) == ("forfeit", (0, 0.5, 0.5))
    assert cause in result.cause
    assert Game.from_record(result.record).notes["forfeit"] == f"seat 1 {result.cause}"


def test_a_forfeit_costs_one_game_only(program, draft):
    crash_once = """
    if not os.path.exists("crashed"):
        open("crashed", "w").close()
        sys.exit(3)
    """
    match = Match((program(crash_once + LISTENER), "random"), Setup(draft, HouseRules(), 2), 1)
    assert [play_game(match, number).cause for number in (0, 2)] == ["exited with status 3", None]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("print('move pass'); return 1 / 0", r"ZeroDivisionError: .* \(mine.py, line 3\)"),
        ("return None", "answered 'move None'"),
        ("while True: pass", "no answer"),
    ],
)
def test_a_class_that_fails_forfeits_with_the_cause(program, draft, body, cause):
    Path("mine.py").write_text(f"class Mine:\n    def choose(self, view, seed):\n        {body}\n")
    bot = make_bot(f"py:timeout={0.3 if 'while' in body else 60}:mine.Mine")
    with pytest.raises(ForfeitError, match=cause):
        decide(bot, Game(cards=draft, seed=1))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("py:mine", "write py:my_bot.MyBot"),
        ("py:no_such_module.Bot", "No module named 'no_such_module'"),
        ("py:collections.Counter", "needs a method choose"),
        ("exec:", "needs a command"),
        ("exec:'unclosed", "cannot read the command"),
        ("exec:no-such-program-here", "no program 'no-such-program-here'"),
        ("exec:depth=3:python", "no setting depth"),
        ("exec:ms=soon:python", "ms must be a number"),
        ("exec:ms=1,iterations=1:python", "not both"),
    ],
)
def test_a_bad_spec_is_refused_before_any_game(spec, cause, draft):
    with pytest.raises(BotSpecError, match=cause):
        make_bot(spec).prepare(Setup(draft, HouseRules(), 2))

import random
import re
import signal
import sys
from dataclasses import replace

import pytest
from rich.cells import cell_len

from aquatica.bots.background import Preparer
from aquatica.cards import CardSet, cards_to_csv
from aquatica.files import FileError, write_atomic
from aquatica.game import Game
from aquatica.session import GameSession, noted_seating
from search.jit import notify
from tests.cli.running import flat, run, spawn
from tests.game.playing import DEAL, LOG, random_game
from tests.session.saving import saved_games
from tests.sizes import INTERPRETED

QUICK = ("--cards", "draft", "--bot", "random", "--seed", 5)


@pytest.fixture(autouse=True)
def small_searches(monkeypatch):
    monkeypatch.setattr("aquatica.coach.advice.COACH_BOT", "net")


def saved():
    return Game.load(saved_games()[0])


@pytest.fixture
def dealt(tmp_path, draft):
    """Plays on from a known deal."""
    Game.from_record(DEAL, cards=draft).save(path := tmp_path / "game.txt")
    return lambda typed, *more: run("play", "--resume", path, *QUICK, *more, typed=typed)


def test_a_whole_game_by_numbers_ends_with_the_score_source_by_source():
    result = run("play", *QUICK, typed="1\n" * 500)
    game, ending = saved(), result.output.partition("Game over")[2]
    assert result.exit_code == 0 and game.over
    assert "\x1b" not in result.output
    assert f"Seat 1 (you) {game.scores[0]}" in flat(ending)
    for line in game.score_sheet(1).cards:
        assert f"{line.card} {game.cards[line.card].name} {line.total}" in flat(ending)


@pytest.mark.parametrize("columns", [60, 80, 120])
def test_nothing_is_wider_than_the_terminal_or_cut_short(columns):
    typed = "spells\nhelp\nrules\nopponents all\nendings\n" + "1\n" * 12
    lines = run("play", *QUICK, "--players", 3, typed=typed, columns=columns).output.splitlines()
    assert max(cell_len(line) for line in lines if "saved in" not in line) == columns
    assert not any("…" in line for line in lines)


@pytest.mark.parametrize("typed", ["1", "۱", "play c2", "PLAY  aba", "c02"])
def test_a_move_by_number_id_or_name(dealt, typed):
    dealt(typed + "\n")
    assert str(saved().history[0].move) == "play C02"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("recover", "spent"),
        ("play c35", "not in"),
        ("0", "numbered 1 to"),
        ("9" * 9000, "numbered 1 to"),
        ("hnit", "the command hint"),
        ("card", "Name a card"),
        ("card zzz", "no card 'zzz'"),
        ("rules zzz", "no topic"),
        ("undo", "no move of yours"),
        ("why", "Name a move"),
    ],
    ids=lambda text: text[:12],
)
def test_a_wrong_line_is_answered_and_changes_nothing(dealt, typed, answer):
    result = dealt(typed + "\n")
    assert answer in flat(result.output.partition("\n> ")[2])
    assert (result.exit_code, saved().history) == (0, ())


def test_the_bots_hidden_cards_are_never_shown():
    output = run("play", *QUICK, typed="1\n" * 8 + "log\nboard\n").output
    game = saved()
    secret = set(game.view(2).hand) - set(game.view(1).seats[1].known)
    assert secret and not [card for card in secret if card in output]


def test_hint_why_and_undo(dealt):
    output = flat(dealt("hint\nwhy not buy c35\n1\nundo\n").output)
    assert "Chance to win" in output and "Why not buy C35?" in output
    assert "Taken back: play Abalone" in output
    assert saved().history == ()


def test_why_takes_a_whole_turn(dealt):
    used, skipped = (flat(dealt(f"why play c2, {verb}\n").output) for verb in ("use", "skip"))
    assert "skip the ability of Abalone" in skipped and "skip the ability of Abalone" not in used


def test_people_at_one_keyboard_see_only_their_own_hands(dealt):
    typed = "hint\nboard\n\nplay c2\nuse\n1\n1\n1\nlog\nopponents\n\n"
    screens = dealt(typed, "--people", 2).output.split("Pass the keyboard")
    game = saved()
    assert len(screens) == 3
    waiting, _, shown = screens[2].partition("Your hand")
    assert not [card for card in game.view(1).hand if card in screens[2]]
    assert not [card for card in game.view(2).hand if card in screens[1] + waiting]
    assert all(card in shown for card in game.view(2).hand)


def test_resume_restores_the_bots_and_seats_of_the_last_unfinished_game():
    run("play", *QUICK, "--players", 3, "--seat", 2, typed="1\n1\nquit\n1\n")
    before = saved()
    result = run("play", "--resume", typed="1\n")
    assert result.exit_code == 0 and len(saved_games()) == 1
    assert noted_seating(saved()) == ("random", None, "random")
    assert saved().history[: len(before.history)] == before.history != saved().history


def test_the_level_is_casual_unless_a_level_or_a_bot_is_given():
    for options, spec in [
        ((), "casual"),
        (("--level", "beginner"), "beginner"),
        (("--level", "beginner", "--bot", "random"), "random"),
    ]:
        run("play", "--cards", "draft", *options, typed="")
        assert noted_seating(saved()) == (None, spec)
    assert len(saved_games()) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--save", "game.txt"), "already holds a game"),
        (("--resume", "log.txt"), "one seat's log"),
        (("--resume", "missing.txt"), "no such file"),
        (("--resume",), "no unfinished game"),
        (("--resume", "game.txt", "--players", 3), "cannot change"),
        (("--players", 2, "--seat", 3), "no seat 3"),
        (("--bot", "ismtcs"), "ismcts"),
    ],
)
def test_a_bad_start_is_refused_and_touches_nothing(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text(DEAL)
    (tmp_path / "log.txt").write_text(LOG)
    result = run("play", "--cards", "draft", *options, typed="")
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert (tmp_path / "game.txt").read_text() == DEAL
    assert saved_games() == []


def test_names_in_a_card_file_stay_text(tmp_path, draft):
    named = CardSet("odd", tuple(replace(card, name=f"[/b]:fish:{{{card.id}}}") for card in draft))
    (path := tmp_path / "odd.csv").write_text(cards_to_csv(named), encoding="utf-8")
    output = run("play", "--cards", path, "--bot", "random", "--seed", 1, typed="1\n" * 6).output
    assert f"[/b]:fish:{{{saved().view(1).hand[0]}}}" in output


@pytest.mark.parametrize(("answer", "kept"), [("", False), ("n", True)])
def test_the_tutor_warns_of_a_blunder_and_lets_it_be_taken_back(tmp_path, draft, answer, kept):
    game, move = losing_end(draft)
    game.save(path := tmp_path / "late.txt")
    typed = f"{move}\n{answer}\nquit\n"
    assert "blunder" in run("play", "--resume", path, "--tutor", *QUICK, typed=typed).output
    assert saved().over is kept


def losing_end(cards):
    """A close game in which the mover is about to end it with a loss, and could play a card."""
    for seed in range(200):
        game = random_game(seed, cards=cards)
        lead, step = game.scores[game.mover - 1] - game.scores[2 - game.mover], game.pop()
        can_play = any(move.verb == "play" for move in game.legal_moves)
        if -2 <= lead < 0 and step.move.verb == "buy" and can_play:
            return game, step.move
    raise AssertionError("no such game")


@pytest.mark.skipif(INTERPRETED, reason="too many evaluations")
def test_the_review_is_offered_at_the_end_and_undo_reopens_the_game(draft):
    path = GameSession.start(random_game(4, cards=draft), (None, "random")).path
    assert "Luck and skill" in run("play", "--resume", path, typed="y\n").output
    run("play", "--resume", path, typed="undo\n")
    assert not saved().over


def read_prompts(process, count):
    seen = b""
    while len(re.findall(rb"\n> ", seen)) < count:
        chunk = process.stdout.read1()
        assert chunk, process.stderr.read()
        seen += chunk


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_saves_and_leaves_without_a_traceback():
    with spawn("play", *QUICK) as process:
        process.stdin.write(b"1\n")
        process.stdin.flush()
        read_prompts(process, 2)
        process.send_signal(signal.SIGINT)
        assert b"play --resume" in process.stdout.read()
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert saved().history


@pytest.mark.parametrize("seed", range(3))
def test_a_game_that_is_killed_mid_move_can_be_resumed(seed):
    prompts = random.Random(seed).randrange(2, 12)
    with spawn("play", *QUICK) as process:
        process.stdin.write(b"1\n" * 15)
        process.stdin.flush()
        read_prompts(process, prompts)
        process.kill()
    assert sum(step.seat == 1 for step in saved().history) >= prompts - 1
    assert run("play", "--resume", typed="1\n").exit_code == 0


@pytest.mark.parametrize("seat", [1, 2])
def test_a_first_run_shows_the_board_and_says_that_it_is_compiling(monkeypatch, seat):
    def prepare(session, *others):
        notify("Compiling, in the words of the search package")
        return Preparer()

    monkeypatch.setattr(GameSession, "prepare", prepare)
    output = run("play", *QUICK, "--seat", seat, typed="").output
    assert output.index("Your hand") < output.index("Compiling for this machine")


def test_play_waits_while_it_cannot_save_and_takes_another_file(dealt, monkeypatch, tmp_path):
    def fill_up(path, text):
        if "play C02" in text and path.name == "game.txt":
            raise FileError("no space left")
        write_atomic(path, text)

    monkeypatch.setattr("aquatica.session.base.write_atomic", fill_up)
    output = dealt(f"play c2\nskip\nsave {tmp_path / 'other.txt'}\nuse\n").output
    assert "no space left" in flat(output)
    moves = [str(step.move) for step in Game.load(tmp_path / "other.txt").history]
    assert moves[:2] == ["play C02", "use"]

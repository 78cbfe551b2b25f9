"""The shipped puzzles and one's own: what solves them, and how they are set in the terminal."""

from collections import Counter
from itertools import combinations, count

import pytest

from aquatica.analysis.lookahead import after, follow
from aquatica.analysis.marks import Mark, mark_of
from aquatica.analysis.proofs import Prover
from aquatica.analysis.result import Analysis, MoveValue
from aquatica.bots import make_bot
from aquatica.game import Game, IllegalMoveError, Move, Verb
from aquatica.game.codes import encode_move
from aquatica.progress.collection import collection, note_solved, solved_keys
from aquatica.progress.puzzles import Difficulty, Puzzle, Theme, asked_part, own_puzzles
from aquatica.session import GameSession
from tests.cli.running import flat, run
from tests.game.playing import random_game
from tests.progress.solving import chosen
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="they replay and review whole games")
NO_COACH = None
"""A shipped puzzle judges its known turns by itself, whatever the nets have become."""
AMPLE_PROOF_WORK = 2_000_000


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    monkeypatch.setattr("aquatica.coach.advice.COACH_BOT", "net")


@pytest.fixture(scope="module")
def puzzles():
    return [one.puzzle() for one in collection()]


def typed(puzzle, turn):
    return "".join(f"{text}\n" for text in chosen(puzzle, turn))


def two_orders_of_a_turn(cards):
    for seed in count():
        for before, _step in random_game(seed, cards=cards).replay():
            view = before.view()
            for first, second in combinations(view.legal_moves, 2):
                turns = (first, second, Move(Verb.END)), (second, first, Move(Verb.END))
                (one, end), (other, other_end) = (follow(view, turn) for turn in turns)
                if (one, other) == turns and end.seats == other_end.seats:
                    yield view, one, other


def first_open(puzzles):
    return next(one for one in puzzles if one.theme == Theme.PLAY_OR_BUY)


def test_there_are_enough_of_every_difficulty_and_no_theme_crowds_out_the_others(puzzles):
    assert len({one.key for one in puzzles}) == len(puzzles) >= 200
    assert [one.number for one in puzzles] == list(range(1, len(puzzles) + 1))
    levels = Counter(one.difficulty for one in puzzles)
    themes = Counter(one.theme for one in puzzles)
    assert all(levels[level] >= 10 for level in Difficulty)
    assert len(themes) >= 5 and max(themes.values()) < 0.4 * len(puzzles)


def test_the_obvious_turn_is_refused_and_every_answer_is_accepted(puzzles):
    for puzzle in puzzles:
        view, best = puzzle.view, puzzle.analysis.moves[0]
        assert not after(view, best.move).over, "none is won in one move"
        assert sum(bool(mark_of(best, one)) for one in puzzle.analysis.moves) >= 2
        obvious = puzzle.judge(asked_part(view, puzzle.obvious.line), NO_COACH)
        assert obvious.mark in (Mark.MISTAKE, Mark.BLUNDER)
        assert obvious.idea.value.loss_error < 0.06, "its gap was measured"
        assert puzzle.judge(puzzle.answer(chosen(puzzle, best.line)).moves, NO_COACH).is_best
        for answer in puzzle.answers:
            assert not puzzle.judge(answer, NO_COACH).mark


def test_the_best_turn_is_accepted_in_another_order_that_the_search_thought_little_of(draft):
    view, one, other = next(two_orders_of_a_turn(draft))
    best = MoveValue(one[0], 0.8, 0.0, 5.0, 1000, one)
    poor = MoveValue(other[0], 0.3, 0.0, -5.0, 1000, (other[0], other[-1]))
    analysis = Analysis.of([best, poor], 2000, 0.0)
    puzzle = Puzzle("", view, Theme.SPELLS, analysis, analysis.moves[1], answers=(one,))
    assert puzzle.judge(other, NO_COACH).verdict == "That is the best turn."
    assert puzzle.judge(poor.line, NO_COACH).mark == Mark.BLUNDER


def test_each_promised_win_is_proved_again(puzzles):
    wins = [one for one in puzzles if one.theme in (Theme.WIN, Theme.FORCED_WIN)]
    assert wins
    for puzzle in wins:
        view, best = puzzle.view, puzzle.analysis.moves[0]
        prover, move = Prover(view.position), encode_move(view.setup, best.move)
        prover.first_round([move])
        assert bool(prover.found) == (puzzle.theme == Theme.WIN)
        prover.later_rounds([move], True, AMPLE_PROOF_WORK)
        assert prover.found[move].wins


def test_a_move_that_is_not_legal_is_no_answer(puzzles):
    with pytest.raises(IllegalMoveError, match="'buy C99' is not a move here"):
        puzzles[0].answer(["buy C99"])


def test_a_miss_can_be_tried_again_and_is_not_told_the_answer(puzzles):
    puzzle = first_open(puzzles)
    keys = f"{typed(puzzle, puzzle.obvious.line)}again\n{typed(puzzle, puzzle.answers[0])}"
    output = flat(run("puzzles", puzzle.number, typed=keys).output)
    before, _, rest = output.partition("type 'again'")
    assert f"Puzzle {puzzle.number}" in before and puzzle.source in before
    assert "what to play or buy" in before and "Not quite" in before and "Best" not in before
    assert "Best" in rest and f"Solved: 1 of the {len(puzzles)} shipped puzzles." in rest
    assert solved_keys() == {puzzle.key}


def test_to_be_shown_the_answer_solves_nothing(puzzles):
    puzzle = first_open(puzzles)
    keys = f"{typed(puzzle, puzzle.obvious.line)}\n"
    output = flat(run("puzzles", puzzle.number, typed=keys).output)
    assert "The answer" in output and "You solved 0 of 1." in output
    assert not solved_keys()


def test_solved_puzzles_are_listed_and_passed_over_and_an_earlier_releases_stay_counted(puzzles):
    note_solved(puzzles[0].key)
    note_solved("5c75e62d96dc")
    output = run("puzzles", "--list").output
    assert "Solved" in output.splitlines()[1] and "Solved" not in output.splitlines()[2]
    assert f"1 of the {len(puzzles)} shipped puzzles, and 1 from" in flat(output)
    assert "Puzzle 2 " in flat(run("puzzles", "--shipped", typed="quit\n").output)


def test_a_theme_and_a_difficulty_can_be_asked_for(puzzles):
    wanted = [
        one for one in puzzles if (one.theme, one.difficulty) == (Theme.RACE, Difficulty.HARD)
    ]
    rows = run("puzzles", "--list", "--theme", "race", "--difficulty", "hard").output.splitlines()
    assert [int(row.split()[0]) for row in rows[1:-1]] == [one.number for one in wanted]
    assert run("puzzles", len(puzzles) + 1).exit_code == 2


def test_ones_own_puzzle_comes_back_until_it_is_solved(draft):
    session = GameSession.start(Game(cards=draft, seed=1), (None, "casual"))
    for step in random_game(1, cards=draft, moves=30).history:
        session.game.push(step.move)
    session.resign()
    first = Puzzle.from_game(*own_puzzles(make_bot("net"))[0])
    assert "your game against casual" in first.source
    assert "Not quite" in run("puzzles", "--count", 1, typed=f"{first.obvious.move}\n").output
    assert not solved_keys()
    run("puzzles", "--count", 1, typed=f"{first.analysis.best}\n")
    assert solved_keys() == {first.key}

"""The pages of statistics and puzzles."""

from aquatica.bots import Bot
from aquatica.progress.puzzles import Puzzle
from aquatica.progress.stats import Stats
from aquatica.session.seats import plain_names
from aquatica.web import board
from aquatica.web.faces import Json
from aquatica.web.hints import comparison_json


def puzzle_state(puzzle: Puzzle, moves: list[str], coach: Bot) -> Json:
    """The puzzle after the moves tried so far. `outcome` is there once it is solved or failed."""
    outcome = None
    for move in moves:
        attempt = puzzle.attempt(puzzle.view.parse_move(move), coach)
        if attempt.rest is None:
            outcome = {"solved": attempt.solved, **comparison_json(attempt.comparison)}
            break
        puzzle = attempt.rest
    view = puzzle.view
    position = board.position(view, plain_names(view.players, view.seat), asked=outcome is None)
    return {**position, "key": puzzle.key, "task": puzzle.task, "outcome": outcome}


def stats_state(stats: Stats, addresses: dict[str, str]) -> Json:
    """`addresses` has the page's address for each file, whose path the page is not told."""
    state: Json = stats.to_json() | {"rating_text": stats.rating_text}
    for row in (*state["games"], *state["mistakes"]):
        row["address"] = addresses.get(row.pop("file"))
    for game in state["games"]:
        game["opponent"] = game["opponent_name"]
        del game["deal"]
    return state

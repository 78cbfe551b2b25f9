"""The pages of progress and of puzzles. Each shows at once, and fills in as games are reviewed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct

from aquatica.bots import Bot
from aquatica.coach.review import Decision, Progress
from aquatica.game import Game, Move
from aquatica.progress import collection
from aquatica.progress.puzzles import Difficulty, Puzzle, Theme, key_of, own_puzzles
from aquatica.progress.stats import Stats, gather_stats
from aquatica.session.history import Result, results
from aquatica.session.seats import plain_names
from aquatica.text.i18n import _, language
from aquatica.web import board
from aquatica.web.advice import comparison_json
from aquatica.web.exploring import Exploration, Moves, explore
from aquatica.web.faces import Json
from aquatica.web.jobs import Job
from aquatica.web.open_games import address_of
from aquatica.web.request import Body, Refusal
from aquatica.web.reviews import last_turns

T = TypeVar("T")


class _Attempt(Struct):
    moves: Moves = ()
    reveal: bool = False
    was_shown: bool = False
    explore: Exploration | None = None


class Practice:
    def __init__(self, coach: Bot) -> None:
        self._coach = coach
        self._jobs: dict[str, tuple[object, Job[Any]]] = {}
        self._own: dict[str, tuple[Result, Decision]] = {}

    def stats(self) -> Json:
        job = self._job("stats", lambda progress: gather_stats(self._coach, progress=progress))
        whole = job.result()
        return _stats_state(whole or gather_stats(self._coach, recent=0)) | {
            "progress": None if whole else job.progress
        }

    def puzzles(self) -> Json:
        job = self._job("puzzles", partial(own_puzzles, self._coach))
        own, solved = job.result(), collection.solved_keys()
        if own is not None:
            self._own = {_own_id(*one): one for one in own}
        groups = {
            level.label: [one for one in collection.collection() if one.difficulty == level]
            for level in Difficulty
        }
        mine = {_own_id(*one): Puzzle.from_game(*one) for one in own or ()}
        themes = {one.theme for one in collection.collection()}
        themes |= {one.theme for one in mine.values()}
        return {
            "tally": collection.tally(solved),
            "themes": [(theme, theme.label) for theme in Theme if theme in themes],
            "progress": job.progress if own is None else None,
            "own": [_tile(name, one, solved) for name, one in mine.items()],
            "groups": [
                {"title": title, "puzzles": [_tile(one.key, one, solved) for one in puzzles]}
                for title, puzzles in groups.items()
            ],
        }

    def puzzle(self, name: str, body: Body) -> Json:
        """The puzzle after the moves tried so far. It has an `outcome` once they are an answer."""
        asked, (puzzle, review) = body.read(_Attempt), self._find(name)
        view = puzzle.view
        names = plain_names(view.players, view.seat)
        if asked.explore:
            return explore(view, names, self._coach, asked.explore)
        answer = puzzle.answer(asked.moves)
        outcome = self._outcome(puzzle, answer.moves, asked.was_shown) if answer.is_whole else None
        if asked.reveal:
            outcome = self._explained(puzzle)
        solved, log = collection.solved_keys(), view.log()
        return board.position(answer.view, names, asked=outcome is None) | {
            "title": puzzle.title,
            "tags": puzzle.tags,
            "task": puzzle.task,
            "source": puzzle.source,
            "told": last_turns(
                Game.from_record(log, cards=view.cards), view.seat, names, view.players
            ),
            "review": review,
            "log": log,
            "is_solved": puzzle.key in solved,
            "tally": collection.tally(solved),
            "next": self._next(name, puzzle, solved),
            "outcome": outcome,
        }

    def _outcome(self, puzzle: Puzzle, moves: Sequence[Move], was_shown: bool) -> Json:
        """A miss is told what it costs, but not what is better. A copied answer does not count."""
        comparison = puzzle.judge(moves, self._coach)
        if comparison.mark:
            return {"result": "missed", "verdict": comparison.verdict}
        if was_shown:
            return self._explained(puzzle) | {"verdict": comparison.verdict}
        collection.note_solved(puzzle.key)
        return self._explained(puzzle) | {"result": "solved", "verdict": comparison.verdict}

    def _explained(self, puzzle: Puzzle) -> Json:
        return {"result": "shown", "advice": comparison_json(puzzle.solution(self._coach))}

    def _find(self, name: str) -> tuple[Puzzle, str | None]:
        """A shipped puzzle by its key, or one's own by `_own_id`, with its place in a review."""
        for shipped in collection.collection():
            if shipped.key == name:
                return shipped.puzzle(), None
        if name not in self._own:
            played = [one for one in results() if name.startswith(f"{_game_id(one)}-")]
            self._own |= {_own_id(*one): one for one in own_puzzles(self._coach, played=played)}
        if name not in self._own:
            raise Refusal(404, _("there is no such puzzle here"))
        result, decision = self._own[name]
        review = f"{address_of('games', result.file)}/review/{decision.entry}"
        return Puzzle.from_game(result, decision), review

    def _next(self, name: str, puzzle: Puzzle, solved: set[str]) -> str | None:
        """The first unsolved puzzle after this one, among its like."""
        keys = {one.key: one.key for one in collection.collection()}
        if puzzle.difficulty is None:
            keys = {own: key_of(decision.view) for own, (_game, decision) in self._own.items()}
        order = list(keys)
        later = order[order.index(name) + 1 :] if name in keys else order
        return next((one for one in later if keys[one] not in solved), None)

    def _job(self, name: str, work: Callable[[Progress], T]) -> Job[T]:
        """Work on the finished games starts afresh whenever they, or the language, have changed."""
        grounds = results(), language()
        if name not in self._jobs or self._jobs[name][0] != grounds:
            self._jobs[name] = grounds, Job(work)
        return self._jobs[name][1]


def _stats_state(stats: Stats) -> Json:
    """The page is told a game's address, and not its file's path."""
    state: Json = stats.to_json() | {"rating_text": stats.rating_text}
    for row in (*state["games"], *state["mistakes"]):
        file = row.pop("file")
        row["address"] = file and address_of("games", file)
    for game in state["games"]:
        game.pop("deal", None)
    return state


def _tile(name: str, puzzle: Puzzle | collection.ShippedPuzzle, solved: set[str]) -> Json:
    return {
        "id": name,
        "number": puzzle.number,
        "theme": puzzle.theme,
        "label": puzzle.theme.label,
        "source": puzzle.source if isinstance(puzzle, Puzzle) else None,
        "is_solved": puzzle.key in solved,
    }


def _game_id(result: Result) -> str:
    return address_of("games", result.file).removeprefix("games/")


def _own_id(result: Result, decision: Decision) -> str:
    return f"{_game_id(result)}-{decision.entry}"

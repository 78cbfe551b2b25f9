"""The shipped puzzles, which `benchmarks/puzzles.py` makes, and the record of solved ones."""

import gzip
from collections.abc import Collection
from functools import cache
from pathlib import Path

import msgspec

from aquatica.analysis.result import Analysis, MoveValue
from aquatica.files import FileError, data_dir, read_text
from aquatica.game import Game
from aquatica.progress.puzzles import Difficulty, Puzzle, Theme, Turn
from aquatica.session.seats import bot_name
from aquatica.text.i18n import _

SHIPPED = Path(__file__).with_name("puzzles.json.gz")

_MAX_SOLVED_BYTES = 10_000_000
"""Some 700,000 puzzles."""


class ShippedPuzzle(msgspec.Struct, frozen=True):
    """It holds its analysis, so its answer does not change with the coach's net."""

    key: str
    log: str
    played_by: tuple[str, ...]
    theme: Theme
    difficulty: Difficulty
    analysis: Analysis
    obvious: MoveValue
    answers: tuple[Turn, ...]
    number: int = 0

    def puzzle(self) -> Puzzle:
        view = Game.from_record(self.log).view()
        source = _("Round {round} of a game between bots ({bots}).").format(
            round=view.round_at(len(view.entries)),
            bots=_(", ").join(bot_name(spec.partition(":")[0]) for spec in self.played_by),
        )
        return Puzzle(
            self.key,
            view,
            self.theme,
            self.analysis,
            self.obvious,
            source,
            self.number,
            self.difficulty,
            self.answers,
        )


def read_puzzles(path: Path) -> tuple[ShippedPuzzle, ...]:
    return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=tuple[ShippedPuzzle, ...])


@cache
def collection() -> tuple[ShippedPuzzle, ...]:
    """By number, the easiest first."""
    return read_puzzles(SHIPPED)


def tally(solved: Collection[str]) -> str:
    numbered = collection()
    count = sum(one.key in solved for one in numbered)
    if len(solved) > count:
        message = _(
            "Solved: {count} of the {total} shipped puzzles, and {others} from your own games or "
            "an earlier release."
        )
    else:
        message = _("Solved: {count} of the {total} shipped puzzles.")
    return message.format(count=count, total=len(numbered), others=len(solved) - count)


def solved_keys() -> set[str]:
    path = _solved_path()
    return set(read_text(path, _MAX_SOLVED_BYTES).split()) if path.exists() else set()


def note_solved(key: str) -> None:
    """Appended, so that two tabs or terminals cannot undo each other's."""
    if key in solved_keys():
        return
    path = _solved_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(f"\n{key}")
    except OSError as error:
        message = _("that is right, but it cannot be noted in {file}: {cause}")
        raise FileError(message.format(file=path, cause=error.strerror)) from error


def _solved_path() -> Path:
    return data_dir() / "solved-puzzles.txt"

"""The analyses of a whole game, and their file. That is only a cache, and safe to delete."""

import contextlib
import zlib
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from aquatica.analysis.result import Analysis, MoveValue
from aquatica.files import FileError, read_bytes, write_atomic
from aquatica.game import Step

_MAX_BYTES = 20_000_000


class Moment(Struct, frozen=True):
    """A position of a game, as a hint would have analysed it."""

    analysis: Analysis
    played: MoveValue | None
    """The move that was made. Where that gets a mark, it and the best move have their futures."""
    level_losses: dict[str, float]
    """The points that each level loses here, on average."""


class ChanceEvent(Struct, frozen=True):
    """One chance event: the hand dealt to `seat` (no `step`), or a card off a pile."""

    entry: int
    seat: int
    step: Step | None
    luck: tuple[float, ...]
    """For each seat, the chance to win that it brought, over what was to be expected."""
    variance: tuple[float, ...]
    """Of `luck`, over all that could have happened."""


class GameAnalysis(Struct, frozen=True):
    """What is known of a game so far. Its keys count the game's entries before each position."""

    guesses: dict[int, tuple[float, ...]] = {}
    """Between the turns: each seat's chance, by the net alone."""
    moments: dict[int, Moment] = {}
    chance_events: tuple[ChanceEvent, ...] = ()


def load(path: Path) -> GameAnalysis:
    """An empty one, if the file is missing or damaged."""
    try:
        return msgpack.decode(zlib.decompress(read_bytes(path, _MAX_BYTES)), type=GameAnalysis)
    except (FileError, zlib.error, DecodeError):
        return GameAnalysis()


def save(path: Path, found: GameAnalysis) -> None:
    with contextlib.suppress(FileError):
        write_atomic(path, zlib.compress(msgpack.encode(found)))

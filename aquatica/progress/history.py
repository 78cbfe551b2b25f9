"""The result of each finished game that one person played against bots."""

import contextlib
import json
from dataclasses import astuple, dataclass
from pathlib import Path

from aquatica.bots.levels import LADDER
from aquatica.errors import AquaticaError
from aquatica.files import FileError, data_dir, read_text, write_atomic
from aquatica.game import Game
from aquatica.session import noted_seating
from aquatica.session.game_session import HINTS_NOTE, UNDOS_NOTE
from aquatica.session.saves import SavedFile, saved

_MAX_CACHE_BYTES = 50_000_000


@dataclass(frozen=True)
class Result:
    file: str
    time: float
    seat: int
    players: int
    opponent: str
    """The spec of the first bot."""
    share: float
    was_helped: bool
    """By a hint, the tutor or an undo."""
    deal: str
    """The same for two copies of one game."""

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def is_rated(self) -> bool:
        return self.players == 2 and self.opponent in LADDER and not self.was_helped


def results() -> list[Result]:
    """The oldest first. A game is replayed only if its file has changed since the last call."""
    cache, known = data_dir() / "reviews" / "results.json", dict[str, Result | None]()
    with contextlib.suppress(FileError, ValueError, TypeError, AttributeError):
        rows = json.loads(read_text(cache, _MAX_CACHE_BYTES)).items()
        known = {key: Result(*row) if row else None for key, row in rows}
    files = {f"{file.modified_ns} {file.name}": file for file in reversed(saved("games"))}
    now = {key: known[key] if key in known else _result(file) for key, file in files.items()}
    if now != known:
        with contextlib.suppress(FileError):
            write_atomic(cache, json.dumps({key: one and astuple(one) for key, one in now.items()}))
    first_copies: dict[str, Result] = {}
    for result in filter(None, now.values()):
        first_copies.setdefault(result.deal, result)
    return list(first_copies.values())


def _result(file: SavedFile) -> Result | None:
    try:
        game = Game.load(file.name)
    except AquaticaError:
        return None
    seats = noted_seating(game) or ()
    if not game.over or game.seat or seats.count(None) != 1:
        return None
    seat, opponent = seats.index(None) + 1, next(filter(None, seats))
    share = (seat in game.winners) / len(game.winners)
    helped = HINTS_NOTE in game.notes or UNDOS_NOTE in game.notes
    deal = f"{game.seed} {len(game.entries)} {game.scores}"
    return Result(
        file.name, file.modified_ns / 1e9, seat, game.players, opponent, share, helped, deal
    )

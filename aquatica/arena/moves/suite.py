"""A suite of positions from seats' logs, and its file: JSON, compressed by gzip."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from aquatica.arena.moves.values import Count, SuitePosition
from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.files import StrPath, read_bytes, source_name, write_atomic
from aquatica.game import Game

SHIPPED = Path(__file__).with_name("shipped")
ENDGAMES = SHIPPED / "endgames.suite"
GZIP = b"\x1f\x8b"
"""How a suite's file starts."""
MAX_BYTES = 200 << 20
"""Unpacked: some 200,000 positions."""

Part = Literal["test", "tuning"]


class SuiteError(AquaticaError):
    """A suite that cannot be used, or made as asked."""


class Picks(msgspec.Struct):
    """The turns that one bot made in a game's positions, as places among their candidates."""

    made_of: str
    turns: list[Count]


class SuiteGame(msgspec.Struct):
    """One seat's log of a game, and the positions that were taken from it."""

    log: str
    played_by: list[str]
    part: Part
    positions: list[SuitePosition]
    picks: dict[str, Picks] = {}
    """By spec."""
    effort: Count = 0
    """How far its positions are rolled out: 0 is not at all."""

    @property
    def turn_count(self) -> int:
        return len({position.turn_number for position in self.positions})

    def losses(self) -> dict[str, float]:
        """What each bot's picks lose, in all of the game's positions together."""
        best = sum(position.best_chance() for position in self.positions)
        return {
            spec: best - sum(one.chance(one.turns[pick]) for one, pick in self.picked(spec))
            for spec in self.picks
        }

    def picked(self, spec: str) -> Iterator[tuple[SuitePosition, int]]:
        return zip(self.positions, self.picks[spec].turns, strict=True)

    @property
    def is_whole(self) -> bool:
        return all(turn.is_rated for one in self.positions for turn in one.turns) and all(
            len(picks.turns) == len(self.positions)
            and all(pick < len(one.turns) for one, pick in self.picked(spec))
            for spec, picks in self.picks.items()
        )

    def replay(self) -> Iterator[tuple[Game, SuitePosition]]:
        """Each position, with the log as far as that."""
        log = Game.from_record(self.log, source="a log of the suite")
        for position in self.positions:
            so_far = log.rewound(position.entry)
            if so_far.over or so_far.seat not in (None, so_far.mover):
                raise SuiteError("the suite is damaged: a position is not its seat's move")
            yield so_far, position


class Spent(msgspec.Struct):
    cpu_seconds: float = 0.0
    rollouts: Count = 0


class Suite(msgspec.Struct, dict=True):
    format: Literal["aquatica suite 1"]
    of_endgames: bool
    seed: Count
    rounds: Annotated[int, msgspec.Meta(ge=0, le=1000)]
    """A rollout stops after so many, and the net judges where it stands."""
    turns_wanted: Count = 0
    effort_wanted: Count = 0
    games: list[SuiteGame] = []
    games_tried: Count = 0
    """Some games give no position."""
    spent: dict[str, Spent] = {}
    """On finding the positions, and by each player of rollouts."""

    @cached_property
    def setup(self) -> Setup:
        return Game.from_record(self.games[0].log, source="a log of the suite").setup

    @property
    def turn_count(self) -> int:
        return sum(game.turn_count for game in self.games)

    def rated_games(self, part: Part | None = None) -> list[SuiteGame]:
        """The games that are rolled out: of one part, or of both."""
        return [game for game in self.games if game.effort and part in (None, game.part)]

    def positions(self, part: Part | None = None) -> Iterator[tuple[Game, SuitePosition]]:
        """Each rated position, with its seat's log as far as that."""
        for game in self.rated_games(part):
            yield from game.replay()

    @property
    def digest(self) -> str:
        """Changes with the positions, their turns and their rollouts."""
        made_of = msgspec.json.encode([self.seed, self.rounds, self.games])
        return hashlib.sha256(made_of).hexdigest()[:12]

    def save(self, path: StrPath) -> None:
        write_atomic(path, gzip.compress(msgspec.json.encode(self), compresslevel=6, mtime=0))


def shipped_suite(players: int) -> Path:
    path = SHIPPED / f"moves-{players}p.suite"
    if not path.is_file():
        raise SuiteError(
            f"no suite ships for {players} players; make one with "
            f"`aquatica-ai bench make-suite FILE --players {players}`, and give it as --suite FILE"
        )
    return path


def load_suite(path: StrPath) -> Suite:
    return unpack_suite(read_bytes(path, MAX_BYTES), source_name(path))


def unpack_suite(packed: bytes, name: str) -> Suite:
    if not packed.startswith(GZIP):
        raise SuiteError(f"{name} is not a suite from `aquatica-ai bench make-suite`")
    try:
        with gzip.open(io.BytesIO(packed)) as file:
            suite = msgspec.json.decode(file.read(MAX_BYTES), type=Suite)
    except (OSError, EOFError, zlib.error, ValueError, msgspec.MsgspecError) as error:
        raise SuiteError(f"{name} is damaged, or is not a suite: {error}") from error
    if not suite.games or not all(game.is_whole for game in suite.rated_games()):
        raise SuiteError(f"{name} is damaged: it lacks its games, or a turn's rollouts")
    return suite

"""Solved positions as records, and a bot's results on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from aquatica.bots import Bot, decide
from aquatica.bots.external import ForfeitError
from aquatica.errors import AquaticaError
from aquatica.files import StrPath, read_text, source_name
from aquatica.game import Game, Move
from aquatica.game.reader import MAX_RECORD_BYTES, read_games
from aquatica.stats import Estimate, share
from aquatica.workers import Workers
from search.jit import seed_from

STANDARD = Path(__file__).with_name("positions.txt")
_NOTE = "chances"


class EndgameError(AquaticaError):
    """A file of endgames that cannot be used."""


@dataclass(frozen=True)
class Endgame:
    """A game, and the mover's chance to win after each legal move."""

    game: Game
    chances: dict[Move, float]

    def loss(self, move: Move) -> float:
        """The chance to win that `move` gives away."""
        return max(self.chances.values()) - self.chances[move]

    @property
    def best_moves(self) -> list[Move]:
        return [move for move in self.chances if not self.loss(move)]

    def record(self) -> str:
        game = self.game.copy()
        ranked = sorted(self.chances.items(), key=lambda item: -item[1])
        game.notes = {_NOTE: ", ".join(f"{move}: {chance:g}" for move, chance in ranked)}
        return game.record()


def load_endgames(path: StrPath = STANDARD) -> list[Endgame]:
    source, endgames = source_name(path), []
    for number, game in enumerate(
        read_games(Game, read_text(path, MAX_RECORD_BYTES), None, source), 1
    ):
        chances = _read_chances(game)
        if not chances or game.seat is not None:
            raise EndgameError(
                f"{source}, game {number}: an endgame is a full record, with a note {_NOTE!r} that "
                "gives each legal move a chance from 0 to 1"
            )
        endgames.append(Endgame(game, chances))
    return endgames


def _read_chances(game: Game) -> dict[Move, float] | None:
    entries = (entry.strip().partition(":") for entry in game.notes.get(_NOTE, "").split(","))
    texts = {move: chance for move, _, chance in entries}
    try:
        chances = {move: float(texts[str(move)]) for move in game.legal_moves}
    except (KeyError, ValueError):
        return None
    return chances if all(0 <= chance <= 1 for chance in chances.values()) else None


class Answer(NamedTuple):
    move: Move | None
    """None if the bot forfeited."""
    loss: float
    seconds: float


@dataclass
class Attempt:
    """One bot's answers, in the order of the endgames."""

    bot: Bot
    endgames: Sequence[Endgame]
    seed: int
    answers: list[Answer] = field(default_factory=list)

    def run(self, workers: Workers) -> Iterator[Answer]:
        seeds = (seed_from(self.seed, "endgame", n) for n in range(len(self.endgames)))
        for answer in workers.map(
            partial(_answer, self.bot), zip(self.endgames, seeds, strict=True)
        ):
            self.answers.append(answer)
            yield answer

    @property
    def solved(self) -> Estimate:
        return share(not answer.loss for answer in self.answers)

    @property
    def chance_lost(self) -> Estimate:
        return share(answer.loss for answer in self.answers)

    @property
    def seconds_a_move(self) -> float:
        return sum(answer.seconds for answer in self.answers) / max(1, len(self.answers))

    @property
    def forfeits(self) -> int:
        return sum(answer.move is None for answer in self.answers)

    def summary(self) -> dict[str, Any]:
        return {
            "spec": self.bot.spec,
            "positions": len(self.answers),
            **self.solved.to_json("solved"),
            **self.chance_lost.to_json("chance_lost"),
            "seconds_a_move": round(self.seconds_a_move, 6),
            "forfeits": self.forfeits,
        }

    def misses(self) -> list[dict[str, Any]]:
        return [
            {
                "position": number,
                "played": answer.move and str(answer.move),
                "best": [str(move) for move in endgame.best_moves],
                "chance_lost": round(answer.loss, 6),
            }
            for number, (endgame, answer) in enumerate(
                zip(self.endgames, self.answers, strict=False), 1
            )
            if answer.loss
        ]


def _answer(bot: Bot, task: tuple[Endgame, int]) -> Answer:
    endgame, seed = task
    bot.prepare(endgame.game.setup)
    started = perf_counter()
    try:
        move = decide(bot, endgame.game, seed)
    except ForfeitError:
        return Answer(None, max(endgame.chances.values()), perf_counter() - started)
    return Answer(move, endgame.loss(move), perf_counter() - started)

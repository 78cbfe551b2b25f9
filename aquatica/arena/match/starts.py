"""Where a match's games start, if not at the deal."""

import hashlib
import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Self

from aquatica.bots import decide, evaluate_view
from aquatica.bots.net import NetBot
from aquatica.cards import CardSet
from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.files import read_text, source_name
from aquatica.game import Game
from aquatica.game.reader import MAX_RECORD_BYTES, read_games
from search.jit import seed_from

LATE = "late"
PILE_3_LEFT = (6, 10)
OPEN = 0.8
"""A position is open if the net gives no seat more than this chance."""
_TRIES = 200


class StartError(AquaticaError):
    """Positions that games cannot start from."""


@dataclass(frozen=True)
class Starts:
    """Given positions, in turn; or with none, a new late position for each deal."""

    records: tuple[str, ...] = ()

    @classmethod
    def read(
        cls, path: str, cards: CardSet | None, visible: Callable[[Game], Game]
    ) -> tuple[Self, Setup]:
        """The ends of the records or logs in a file, as far as `visible`, and their setup."""
        source = source_name(path)
        games = list(read_games(Game, read_text(path, MAX_RECORD_BYTES), cards, source))
        for number, game in enumerate(games, 1):
            if game.over:
                raise StartError(f"{source}: game {number} is over, so there is nothing to play")
            if game.setup != games[0].setup:
                raise StartError(f"{source}: game {number} has other players, cards or house rules")
        return cls(tuple(visible(game).record() for game in games)), games[0].setup

    def __str__(self) -> str:
        digest = hashlib.sha256("".join(self.records).encode()).hexdigest()[:12]
        return f"given positions ({digest})" if self.records else "late positions"

    def game(self, setup: Setup, deal: int, seed: int) -> Game:
        """The piles are shuffled afresh, and so are the hands that a log does not name."""
        if not self.records:
            return late_position(setup, seed)
        game = Game.from_record(self.records[deal % len(self.records)], cards=setup.cards)
        if game.seat is not None:
            game = game.view().sample(seed)
        game.notes.clear()
        game.shuffle_the_rest(seed)
        return game


def late_position(setup: Setup, seed: int) -> Game:
    """A turn's start in a game between nets, still open, with 6 to 10 cards left in pile 3."""
    bot = NetBot()
    for attempt in count():
        if attempt == _TRIES:
            raise StartError("games with these cards have no open position late in pile 3")
        dealt = seed_from(seed, attempt)
        game = Game(setup.players, cards=setup.cards, rules=setup.rules, seed=dealt)
        left, mover = random.Random(dealt).randint(*PILE_3_LEFT), 0
        while not game.over and (game.mover == mover or game.position.state["pile_size"][3] > left):
            mover = game.mover
            game.push(decide(bot, game))
        if not game.over and max(evaluate_view(game.view()).win) <= OPEN:
            break
    return game

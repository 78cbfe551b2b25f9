"""What a match is: who sits where on which deal, and how one of its games is played."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import permutations

from aquatica.arena.ingredients import Ingredients
from aquatica.arena.match.starts import Starts
from aquatica.bots import Bot, decide, make_bot
from aquatica.bots.external import ForfeitError
from aquatica.engine import Setup
from aquatica.engine.position import load_compiled
from aquatica.errors import AquaticaError
from aquatica.game import Game
from search.jit import seed_from

MADE_OF = "made of"
FORFEIT = "forfeit"
"""Stands in a result for the ending, when a bot failed before the game had one."""


class MatchError(AquaticaError):
    """A match that cannot be played as asked."""


@dataclass(frozen=True)
class Match:
    """An endless series of games, numbered from 0, each of which follows from its number alone.

    A deal is played once from every seat before the next one starts.
    """

    specs: tuple[str, ...]
    setup: Setup
    seed: int
    made: dict[str, Bot] = field(default_factory=dict, compare=False, repr=False)
    """The bots so far, by spec. They travel with the match, so every worker has the same nets."""
    starts: Starts | None = None

    def __post_init__(self) -> None:
        if len(self.specs) < 2:
            raise MatchError("a match needs at least two bots, as in: match greedy random")
        if len(self.specs) > self.players:
            raise MatchError(f"{len(self.specs)} bots do not fit in {self.players} seats")

    @property
    def players(self) -> int:
        return self.setup.players

    @property
    def bots(self) -> list[Bot]:
        for spec in self.specs:
            if spec not in self.made:
                self.made[spec] = ready_bot(spec, self.setup)
        return [self.made[spec] for spec in self.specs]

    @cached_property
    def ingredients(self) -> list[Ingredients]:
        return [Ingredients.of(bot, self.setup) for bot in self.bots]

    def notes(self, number: int) -> dict[str, str]:
        """For a game's record: who sat where, and a digest of the files of a user's own bot."""
        notes = {}
        for seat, bot in enumerate(self.seating(number), 1):
            notes[f"bot {seat}"] = self.specs[bot]
            if self.ingredients[bot].is_own:
                notes[f"{MADE_OF} {seat}"] = self.ingredients[bot].digest
        return notes

    def prepare(self) -> None:
        """Load what the bots need in this process, so that it is not timed as thinking."""
        load_compiled()
        for bot in self.bots:
            bot.prepare(self.setup)

    def play(self, numbers: Sequence[int], keep_records: bool = False) -> list["GameResult"]:
        return [play_game(self, number, keep_records) for number in numbers]

    def seats_of(self, bot: int) -> int:
        """How many seats a bot has in each game: the last bot fills the spare ones."""
        return self.seating(0).count(bot)

    def seating(self, number: int) -> tuple[int, ...]:
        """For each seat of a game, its bot's place in `specs`."""
        deal, shift = divmod(number, self.players)
        others = [min(bot, len(self.specs) - 1) for bot in range(1, self.players)]
        # The order round the table changes with the deal, or one bot would always follow another.
        orders = sorted(set(permutations(others)))
        table = (0, *orders[deal % len(orders)])
        return tuple(table[(seat - shift) % self.players] for seat in range(self.players))

    def deal(self, number: int) -> Game:
        seed = seed_from(self.seed, "deal", number // self.players)
        if self.starts:
            return _start(self.starts, self.setup, number // self.players, seed).copy()
        return Game(self.players, cards=self.setup.cards, rules=self.setup.rules, seed=seed)


_start = lru_cache(maxsize=4)(Starts.game)


@dataclass(frozen=True)
class GameResult:
    """How one game went. Every tuple is in seat order."""

    number: int
    bots: tuple[int, ...]
    scores: tuple[int, ...]
    wins: tuple[float, ...]
    ending: str
    choices: tuple[int, ...]
    """Moves that were not forced."""
    seconds: tuple[float, ...]
    cause: str | None = None
    """Why the seat with no share of the win forfeited."""
    record: str | None = None


def ready_bot(spec: str, setup: Setup) -> Bot:
    """The bot as the arena plays it: prepared, and on one thread unless its spec says otherwise.

    A search's result depends on its threads, so they must not depend on the machine or the jobs.
    """
    bot = make_bot(spec, threads=1)
    bot.prepare(setup)
    return bot


def play_game(match: Match, number: int, keep_record: bool = False) -> GameResult:
    game = match.deal(number)
    result = finish_game(match, number, game)
    if not keep_record:
        return result
    game.notes.update(match.notes(number))
    if result.cause is not None:
        game.notes[FORFEIT] = f"seat {game.mover} {result.cause}"
    return replace(result, record=game.record())


def finish_game(match: Match, number: int, game: Game) -> GameResult:
    """Play a game that has been dealt, to its end or to a forfeit."""
    seating = match.seating(number)
    bots = [match.bots[bot] for bot in seating]
    choices = [0] * match.players
    seconds = [0.0] * match.players
    cause = None
    while not game.over:
        moves = game.legal_moves
        if len(moves) == 1:
            game.push(moves[0])
            continue
        seat = game.mover - 1
        seed = seed_from(match.seed, "move", number, sum(choices))
        started = time.perf_counter()
        try:
            move = decide(bots[seat], game, seed)
        except ForfeitError as error:
            cause = error.cause
            break
        seconds[seat] += time.perf_counter() - started
        choices[seat] += 1
        game.push(move)

    seats = range(1, match.players + 1)
    winners = game.winners if cause is None else [seat for seat in seats if seat != game.mover]
    return GameResult(
        number=number,
        bots=seating,
        scores=tuple(game.scores),
        wins=tuple((seat in winners) / len(winners) for seat in seats),
        ending=str(game.ending) if cause is None else FORFEIT,
        choices=tuple(choices),
        seconds=tuple(round(spent, 6) for spent in seconds),
        cause=cause,
    )

"""Where a suite's positions come from: games between bots of several strengths."""

import random
from collections.abc import Iterator

from aquatica.analysis.kinds import stage_of
from aquatica.arena.ingredients import Ingredients
from aquatica.arena.match.games import Match, finish_game, ready_bot
from aquatica.arena.moves.candidates import as_turns, likely_lines
from aquatica.arena.moves.lines import line_of
from aquatica.arena.moves.rating import RolloutPlayer
from aquatica.arena.moves.suite import Part, Picks, SuiteGame
from aquatica.arena.moves.values import SuitePosition
from aquatica.engine import Setup
from aquatica.game import Game, Turn
from search.jit import seed_from

_BASELINE = "expert"
"""Its turn is each position's first candidate."""
_TABLES = (
    ("greedy", "beginner"),
    ("casual", "strong"),
    ("strong", "net"),
    ("net", "net"),
    ("net", "guided:iterations=50"),
)
"""Who plays the games, in turn. Near equals keep a game open for longer."""
_TURNS_A_GAME = 5
"""The turns of one game are alike, and a long game between weak bots must not count for more."""
_GAMES_A_TUNING_GAME = 4


class TurnFinder:
    """Plays a numbered game, and takes positions from it."""

    def __init__(self, setup: Setup, player: RolloutPlayer) -> None:
        self._player = player
        self._matches = [Match(specs, setup, seed_from(player.seed, "suite")) for specs in _TABLES]
        for match in self._matches:
            match.prepare()
        self._baseline = ready_bot(_BASELINE, setup)
        self._made_of = Ingredients.of(self._baseline, setup).digest

    def __call__(self, number: int) -> SuiteGame | None:
        match = self._matches[number % len(self._matches)]
        match.prepare()
        chance = random.Random(seed_from(match.seed, number))
        game_number = number * match.players + chance.randrange(match.players)
        game = match.deal(game_number)
        played_by = [match.specs[bot] for bot in finish_game(match, game_number, game).bots]
        # The turns are picked by chance alone, so that they stand for the turns of a game.
        log = Game.from_record(game.view(chance.randint(1, game.players)).log())
        own = [turn for turn in log.turns if turn.seat == log.seat]
        taken = sorted(chance.sample(own, min(len(own), _TURNS_A_GAME)), key=own.index)
        positions = [position for turn in taken for position in self._positions(log, turn)]
        if not positions:
            return None
        part: Part = "test" if (number + 1) % _GAMES_A_TUNING_GAME else "tuning"
        picks = {_BASELINE: Picks(self._made_of, [0] * len(positions))}
        record = log.rewound(positions[-1].entry).record()
        return SuiteGame(record, played_by, part, positions, picks)

    def _positions(self, log: Game, turn: Turn) -> Iterator[SuitePosition]:
        """The turn's start, and where it went on after a card came off a pile, unless forced."""
        steps = enumerate(turn.steps[:-1], turn.start + 1)
        for entry in (turn.start, *(after for after, step in steps if step.revealed)):
            so_far = log.rewound(entry)
            view = so_far.view().position
            lines = likely_lines(self._player.weights, view)
            if len(lines) > 1:
                lines.insert(0, line_of(self._baseline, so_far, 0))
                yield SuitePosition(entry, turn.number, stage_of(view), as_turns(view, lines))

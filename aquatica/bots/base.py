"""What every bot is: a stateless function from a seat's view and a seed to ranked moves."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aquatica.analysis.result import Analysis as Analysis
from aquatica.analysis.result import MoveValue
from aquatica.engine import Position, Setup
from aquatica.errors import AquaticaError
from aquatica.game import Game, Move, View
from aquatica.game.codes import decode_move, encode_move
from aquatica.net.weights import Weights
from aquatica.text.i18n import _
from aquatica.training import stand_in
from search.jit import seed_from
from search.run import Budget, Monitor
from search.tree import RootMove

_FORCED_ITERATIONS = 6000
_FORCED_ITERATIONS_ON_A_CLOCK = 200


class BotSpecError(AquaticaError):
    """A spec that names no bot, or a setting that the bot does not have."""


class NoMoveError(AquaticaError):
    """A bot was asked to move when it is not its seat's move."""


@dataclass(frozen=True)
class Query:
    """What a bot has to rank, in the engine's terms."""

    position: Position
    moves: Sequence[int]
    seed: int
    budget: Budget
    started: float
    """On `time.perf_counter`. A time limit counts from here."""
    details: bool
    """False if only the best move will be read. Work that cannot change it may then be skipped."""
    monitor: Monitor | None = None
    """Its reports are lists of root moves."""


class Bot:
    """A player. The same view, seed and iteration budget always give the same answer."""

    spec = ""
    threads = 1
    budget = Budget()
    sees_hands = False
    """True only for the `cheat` baseline."""

    def prepare(self, setup: Setup) -> None:
        """Compile or load what this game needs. Optional, and safe to call from another thread."""

    def weights(self, setup: Setup) -> Weights:
        """The net that plays this bot's futures out: its own, if it has one."""
        return stand_in.find_weights(setup)

    def rank(self, query: Query) -> list[RootMove]:
        """The one method that a built-in bot defines: an estimate for each move, best first."""
        raise NotImplementedError

    def analyse(
        self,
        view: View,
        seed: int = 0,
        budget: Budget | None = None,
        moves: Sequence[Move] | None = None,
        monitor: Monitor | None = None,
    ) -> Analysis:
        """Rate the legal moves, or only `moves`. `budget` overrides the bot's own.

        A `monitor` can stop a search, and is reported an Analysis now and then.
        """
        return self._analyse(view, view.position, seed, budget, moves, monitor)

    def choose(self, view: View, seed: int = 0, budget: Budget | None = None) -> Move:
        """The best move, at once if it is forced."""
        return self._choose(view, view.position, seed, budget)

    @property
    def is_built_in(self) -> bool:
        """An outside bot can be asked only about the position of a real log, with all its moves."""
        return type(self).rank is not Bot.rank

    def _choose(
        self,
        view: View,
        position: Position,
        seed: int,
        budget: Budget | None,
        monitor: Monitor | None = None,
    ) -> Move:
        legal = _legal_codes(view)
        if len(legal) > 1:
            query = self._query(position, legal, seed, budget, details=False)
            legal = [self.rank(_monitored(query, view, monitor))[0].move]
        return decode_move(view.setup, legal[0])

    def _analyse(
        self,
        view: View,
        position: Position,
        seed: int,
        budget: Budget | None,
        moves: Sequence[Move] | None,
        monitor: Monitor | None = None,
    ) -> Analysis:
        legal = _legal_codes(view)
        if len(legal) == 1 and moves is None:
            budget = _glance(self._budget(budget))
        for move in moves or ():
            if move not in view.legal_moves:
                raise NoMoveError(view.why_not(move))
        if moves:
            wanted = {encode_move(view.setup, move) for move in moves}
            legal = [code for code in legal if code in wanted]
        query = self._query(position, legal, seed, budget, details=True)
        return _analysis(query, view, self.rank(_monitored(query, view, monitor)))

    def _query(
        self, position: Position, moves: list[int], seed: int, budget: Budget | None, details: bool
    ) -> Query:
        self.prepare(position.setup)
        started = time.perf_counter()
        mixed = seed_from(int(seed), position.states.tobytes())
        return Query(position, moves, mixed, self._budget(budget), started, details)

    def _budget(self, given: Budget | None) -> Budget:
        return self.budget if given is None or given == Budget() else given


def _glance(budget: Budget) -> Budget:
    """Enough to put a chance on a forced move, in a moment. A clock is not waited for."""
    if budget.iterations and budget.ms is None:
        return Budget(iterations=min(budget.iterations, _FORCED_ITERATIONS))
    return Budget(iterations=_FORCED_ITERATIONS_ON_A_CLOCK)


def _legal_codes(view: View) -> list[int]:
    if view.over:
        raise NoMoveError(_("the game is over"))
    if view.mover != view.seat:
        message = _("it is seat {mover}'s move, and this is what seat {seat} sees")
        raise NoMoveError(message.format(mover=view.mover, seat=view.seat))
    return view.position.legal_moves()


def _analysis(query: Query, view: View, found: Sequence[RootMove]) -> Analysis:
    values = tuple(_describe(view.position, estimate, found[0]) for estimate in found)
    iterations = sum(estimate.visits for estimate in found)
    return Analysis.of(values, iterations, time.perf_counter() - query.started)


def _monitored(query: Query, view: View, monitor: Monitor | None) -> Query:
    """A search reports estimates, and the caller's monitor gets an Analysis."""
    if monitor and (report := monitor.report):
        monitor = Monitor(monitor.stop, lambda found: report(_analysis(query, view, found)))
    return replace(query, monitor=monitor) if monitor else query


def _describe(position: Position, estimate: RootMove, best: RootMove) -> MoveValue:
    setup = position.setup
    line = tuple(decode_move(setup, code) for code in _certain_part(position, estimate.line))
    figures = estimate.win, estimate.error, estimate.margin, estimate.visits
    if estimate.proof is None:
        return MoveValue(
            line[0],
            *figures,
            line,
            uncertainty=estimate.uncertainty,
            correlation=estimate.correlation(best),
            is_quickest=estimate.is_quickest,
        )
    wins, _moves, rounds = estimate.proof
    return MoveValue(line[0], *figures, line, "wins" if wins else "loses", 0.0, rounds)


def _certain_part(position: Position, line: Sequence[int]) -> list[int]:
    """The line with forced moves filled in, up to the turn's end or a card as yet unseen."""
    position, seat, waiting, kept = position.copy(), position.seat, list(line), list[int]()
    while not position.over and position.seat == seat:
        legal = position.legal_moves()
        if waiting and waiting[0] in legal:
            kept.append(waiting.pop(0))
        elif len(legal) == 1:
            kept.append(legal[0])
        else:
            break
        position.apply(kept[-1])
    return kept


def decide(
    bot: Bot,
    game: Game,
    seed: int = 0,
    budget: Budget | None = None,
    monitor: Monitor | None = None,
) -> Move:
    """The bot's move for the mover. It is handed the mover's view; only `cheat` gets more."""
    view = game.view()
    if bot.sees_hands or (monitor and bot.is_built_in):
        position = game.position if bot.sees_hands else view.position
        return bot._choose(view, position, seed, budget, monitor)
    return bot.choose(view, seed, budget)


def analyse(
    bot: Bot,
    game: Game,
    seed: int = 0,
    budget: Budget | None = None,
    monitor: Monitor | None = None,
) -> Analysis:
    """Like `decide`, but with every move rated."""
    if bot.sees_hands:
        return bot._analyse(game.view(), game.position, seed, budget, None, monitor)
    return bot.analyse(game.view(), seed, budget, monitor=monitor)

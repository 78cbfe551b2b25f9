"""A game looked back on: each decision judged by what its player knew, and luck set apart."""

from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from aquatica.bots import Bot, Budget, evaluate_view, make_bot
from aquatica.coach import advice
from aquatica.coach.kept import Json, KeptReview, packed, unpacked
from aquatica.coach.luck import ChanceEvent, chance_events, total_luck
from aquatica.coach.verdicts import Comparison, Mark
from aquatica.game import Game, Move, Step, View
from aquatica.game.turns import round_of
from aquatica.workers import cores

_FIRST_LOOK = Budget(iterations=1000)
_WORTH_A_LOOK = 0.015
"""A move that a first look finds this far behind gets the full analysis, as a hint would give."""

Progress = Callable[[int, int], None]
"""Is told how many of how many are done. To stop the work, it may raise."""


@dataclass(frozen=True)
class Decision:
    """A move that had an alternative. `entry` counts the game's entries before it."""

    entry: int
    turn: int
    round: int
    view: View
    move: Move
    comparison: Comparison | None
    """None if it was the reviewing bot's own choice, or as good."""

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def loss(self) -> float:
        return self.comparison.loss if self.comparison else 0.0

    @property
    def mark(self) -> Mark | None:
        return self.comparison.mark if self.comparison else None

    def to_json(self) -> dict[str, object]:
        better = self.comparison.best.to_json() if self.comparison and self.mark else None
        return {
            "entry": self.entry,
            "turn": self.turn,
            "round": self.round,
            "seat": self.seat,
            "move": str(self.move),
            "loss": round(self.loss, 4),
            "mark": self.mark,
            "missed_win": bool(self.comparison and self.comparison.misses_a_win),
            "sure_loss": bool(self.comparison and self.comparison.walks_into_a_loss),
            "better": better,
        }


@dataclass(frozen=True)
class GraphPoint:
    """Each seat's chance to win once `turn` turns, which are `entry` entries, have been played."""

    turn: int
    entry: int
    win: tuple[float, ...]


@dataclass(frozen=True)
class SeatReview:
    """Losses and luck are in chance to win. In a log, other seats have no decisions."""

    seat: int
    decisions: int
    total_loss: float
    marks: Counter[Mark]
    luck: float
    luck_deviation: float
    """The standard deviation of luck, in a game with these chance events."""

    @property
    def mean_loss(self) -> float | None:
        return self.total_loss / self.decisions if self.decisions else None

    def to_json(self) -> dict[str, object]:
        return {
            "seat": self.seat,
            "decisions": self.decisions,
            "mean_loss": None if self.mean_loss is None else round(self.mean_loss, 5),
            "total_loss": round(self.total_loss, 4),
            "inaccuracies": self.marks[Mark.INACCURACY],
            "mistakes": self.marks[Mark.MISTAKE],
            "blunders": self.marks[Mark.BLUNDER],
            "luck": round(self.luck, 4),
            "luck_deviation": round(self.luck_deviation, 4),
        }


@dataclass(frozen=True)
class Review:
    game: Game
    bot: str
    seats: tuple[SeatReview, ...]
    decisions: tuple[Decision, ...]
    chance_events: tuple[ChanceEvent, ...]
    graph: tuple[GraphPoint, ...]

    def marked(self, seats: Collection[int] | None = None) -> list[Decision]:
        """The inaccuracies, mistakes and blunders, in the order of the game."""
        return [one for one in self.decisions if one.mark and (not seats or one.seat in seats)]

    def worst(self, seats: Collection[int] | None = None, count: int = 5) -> list[Decision]:
        return sorted(self.marked(seats), key=lambda one: -one.loss)[:count]

    def swings(self, count: int = 3) -> list[ChanceEvent]:
        """The chance events that mattered most to the seat whose move it was."""
        return sorted(self.chance_events, key=lambda event: -abs(event.luck[event.seat - 1]))[
            :count
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "seats": [seat.to_json() for seat in self.seats],
            "judge": self.bot,
            "scores": self.game.scores,
            "ending": self.game.ending,
            "graph": [
                {"turn": at.turn, "entry": at.entry, "win": [round(win, 4) for win in at.win]}
                for at in self.graph
            ],
            "decisions": [decision.to_json() for decision in self.decisions],
            "luck": [
                {
                    "entry": event.entry,
                    "seat": event.seat,
                    "event": "deal" if event.step is None else str(event.step),
                    "luck": [round(luck, 4) for luck in event.luck],
                }
                for event in self.chance_events
            ],
        }


def review(
    game: Game,
    bot: Bot | None = None,
    seed: int = 0,
    *,
    seats: Collection[int] | None = None,
    progress: Progress | None = None,
    keep: bool = False,
) -> Review:
    """Rate the decisions of `seats`: by default all whose hands the record holds.

    With `keep`, what is found is stored, and what was stored is not worked out again.
    """
    game, bot = game.copy(), bot or make_bot(advice.COACH_BOT)
    kept = KeptReview(game, bot, seed)
    found = kept.found if keep else {}
    choices = [
        (entry, turn.number, view, step.move)
        for turn in game.turns
        if game.seat in (None, turn.seat) and (not seats or turn.seat in seats)
        for entry, step in enumerate(game.entries[turn.start : turn.stop], turn.start)
        if isinstance(step, Step)
        if len((view := game.rewound(entry).view(turn.seat)).legal_moves) > 1
    ]
    due = {
        str(entry): (view, move) for entry, _turn, view, move in choices if str(entry) not in found
    }
    if due:
        bot.prepare(game.setup)
    pool = ThreadPoolExecutor(max(1, cores() // bot.threads) if bot.is_built_in else 1)
    try:
        jobs = {entry: pool.submit(_rate, *choice, bot, seed) for entry, choice in due.items()}
        for done, (entry, job) in enumerate(jobs.items(), len(choices) - len(due)):
            if progress:
                progress(done, len(choices))
            found[entry] = job.result()
        if "graph" not in found:
            found["luck"] = [
                (e.entry, e.seat, e.step is None, e.luck, e.variance) for e in chance_events(game)
            ]
            found["graph"] = _graph(game)
    finally:
        pool.shutdown(cancel_futures=True)
        kept.save()
    if progress:
        progress(len(choices), len(choices))

    decisions = [
        Decision(
            entry,
            turn,
            round_of(turn, game.players),
            view,
            move,
            options and unpacked(view, options),
        )
        for entry, turn, view, move in choices
        for options in [found[str(entry)]]
    ]
    steps = {entry: step for entry, step in enumerate(game.entries) if isinstance(step, Step)}
    events = tuple(
        ChanceEvent(entry, seat, None if is_deal else steps[entry], tuple(luck), tuple(variance))
        for entry, seat, is_deal, luck, variance in found["luck"]
    )
    summaries = [_summary(seat, decisions, events) for seat in range(1, game.players + 1)]
    graph = tuple(GraphPoint(turn, entry, tuple(win)) for turn, entry, win in found["graph"])
    return Review(game, bot.spec, tuple(summaries), tuple(decisions), events, graph)


def _rate(view: View, move: Move, bot: Bot, seed: int) -> list[Json] | None:
    """The move against the best one; or None if it is that, or as good at a first look."""
    budget = bot.budget
    if bot.is_built_in and (budget.ms or (budget.iterations or 0) > (_FIRST_LOOK.iterations or 0)):
        values = bot.analyse(view, seed, _FIRST_LOOK).moves
        made = next(value for value in values if value.move == move)
        if made.proven == values[0].proven and values[0].win - made.win < _WORTH_A_LOOK:
            return None
    comparison = advice.compare(view, move, bot, seed)
    return None if comparison.best.move == move else packed(comparison)


def _summary(seat: int, decisions: list[Decision], events: tuple[ChanceEvent, ...]) -> SeatReview:
    own = [decision for decision in decisions if decision.seat == seat]
    marks = Counter(decision.mark for decision in own if decision.mark)
    lost = sum(decision.loss for decision in own)
    return SeatReview(seat, len(own), lost, marks, *total_luck(events, seat))


def _graph(game: Game) -> list[tuple[int, int, list[float]]]:
    """The mean of every seat's own estimate, which does not jump as the viewpoint changes."""
    ends = {0: 0} | {turn.number: turn.stop for turn in game.turns}
    ends[len(ends) - 1] = len(game.entries)  # with any corrections after the last step
    viewers = [game.seat] if game.seat else range(1, game.players + 1)
    points = []
    for turn, entry in ends.items():
        then = game.rewound(entry)
        wins = np.mean([evaluate_view(then.view(seat)).win for seat in viewers], axis=0)
        points.append((turn, entry, wins.tolist()))
    return points

"""A game looked back on: each decision judged by what its player knew, and luck set apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from aquatica.analysis.games import ChanceEvent, GameAnalysis, Moment
from aquatica.analysis.kinds import DecisionKind, decision_kind
from aquatica.analysis.marks import Mark, counted_points
from aquatica.analysis.result import Analysis
from aquatica.bots import Bot, make_bot
from aquatica.bots.luck import total_luck
from aquatica.bots.reviewer import analyse_game, moments_due, turn_starts
from aquatica.coach.advice import COACH_BOT
from aquatica.coach.verdicts import Comparison
from aquatica.game import Game, Move, View
from aquatica.game.codes import encode_move
from aquatica.game.turns import round_of

_LEAST_DECISIONS = 10
"""Fewer say nothing of a player's level."""
_CHANCE_A_POINT = 0.01
"""To rank decisions, a point lost adds this to the chance lost, so decided games count too."""

Progress = Callable[[int, int], None]
"""Is told how many of how many are done. To stop the work, it may raise."""


@dataclass(frozen=True, eq=False)
class Decision:
    """A move that had an alternative. `entry` counts the game's entries before it."""

    entry: int
    turn: int
    view: View
    analysis: Analysis
    comparison: Comparison

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def round(self) -> int:
        return round_of(self.turn, self.view.players)

    @property
    def move(self) -> Move:
        return self.comparison.idea.move

    @property
    def loss(self) -> float:
        return self.comparison.loss

    @property
    def points_lost(self) -> float:
        return counted_points(self.comparison.idea.value)

    @property
    def cost(self) -> float:
        return self.loss + _CHANCE_A_POINT * self.points_lost

    @property
    def mark(self) -> Mark | None:
        return self.comparison.mark

    @cached_property
    def kind(self) -> DecisionKind:
        one, other = (
            [encode_move(self.view.setup, move) for move in option.line]
            for option in (self.comparison.idea, self.comparison.best)
        )
        return decision_kind(self.view.position, one, other)

    def to_json(self) -> dict[str, object]:
        better = self.comparison.best.to_json() if self.mark else None
        return {
            "entry": self.entry,
            "turn": self.turn,
            "round": self.round,
            "seat": self.seat,
            "move": str(self.move),
            "loss": round(self.loss, 4),
            "win": round(self.comparison.best.value.win, 4),
            "points_lost": round(self.points_lost, 2),
            "kind": self.kind,
            "mark": self.mark,
            "missed_win": self.comparison.misses_a_win,
            "sure_loss": self.comparison.walks_into_a_loss,
            "slower_win": self.comparison.is_slower_win,
            "better": better,
        }


@dataclass(frozen=True)
class GraphPoint:
    """Each seat's chance to win once `turn` turns, which are `entry` entries, have been played."""

    turn: int
    entry: int
    win: tuple[float, ...]
    seat: int | None
    """The mover, if it is reviewed: its chance is the one that a hint gives it here."""
    is_rough: bool
    """Whether the net's guess still stands in for that."""


@dataclass(frozen=True)
class KindLoss:
    """What the decisions of one kind cost. The example is the costliest."""

    kind: DecisionKind
    count: int
    loss: float
    points_lost: float
    example: Decision


@dataclass(frozen=True)
class SeatReview:
    """Losses and luck are in chance to win. In a log, other seats have no decisions."""

    seat: int
    decisions: int
    total_loss: float
    points_lost: float | None
    """A turn. A decided game has points to lose, though it has little chance."""
    level: str | None
    """The level that loses most nearly as many points, in the very same positions. So open and
    decided games, or sharp and quiet ones, share it fairly."""
    level_points_lost: float | None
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
            "points_lost": None if self.points_lost is None else round(self.points_lost, 2),
            "level": self.level,
            "level_points_lost": self.level_points_lost and round(self.level_points_lost, 2),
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
    done: int
    total: int
    """Of the positions to analyse."""

    def curve(self, seat: int) -> list[GraphPoint]:
        """The points to draw for a seat. Its own hints do not jump as the viewpoint changes."""
        own = [at for at in self.graph if at.seat == seat or at is self.graph[-1]]
        return own if own[1:] else list(self.graph)

    def notable(self, seats: Collection[int]) -> list[Decision]:
        """The marked decisions, and those that kept a sure win but passed over a quicker one."""
        own = (one for one in self.decisions if one.seat in seats)
        return [one for one in own if one.mark or one.comparison.is_slower_win]

    def marked(self, seats: Collection[int] | None = None) -> list[Decision]:
        """The inaccuracies, mistakes and blunders, in the order of the game."""
        return [one for one in self.decisions if one.mark and (not seats or one.seat in seats)]

    def worst(self, seats: Collection[int] | None = None, count: int = 5) -> list[Decision]:
        return sorted(self.marked(seats), key=lambda one: (-one.loss, -one.points_lost))[:count]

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
                {
                    "turn": at.turn,
                    "entry": at.entry,
                    "seat": at.seat,
                    "win": [round(win, 4) for win in at.win],
                }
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
    on_update: Callable[[Review], None] | None = None,
) -> Review:
    """Rate the decisions of `seats`: by default all whose hands the record holds.

    With `keep`, what is found is stored, and what was stored is not worked out again.
    `on_update` gets the review so far: at once with a rough graph, and then as it fills in.
    """
    game, bot = game.copy(), bot or make_bot(COACH_BOT)
    visible = [game.seat] if game.seat else range(1, game.players + 1)
    due = moments_due(game, [seat for seat in visible if not seats or seat in seats])
    with closing(analyse_game(bot, game, seed, due, keep)) as findings:
        for found in findings:
            if progress:
                progress(len(due.keys() & found.moments), len(due))
            if on_update:
                on_update(_review(game, bot, due, found))
    return _review(game, bot, due, found)


def losses_by_kind(decisions: Iterable[Decision]) -> list[KindLoss]:
    """The costliest kind first."""
    kinds = defaultdict[DecisionKind, list[Decision]](list)
    for decision in decisions:
        kinds[decision.kind].append(decision)
    return [
        KindLoss(
            kind,
            len(own),
            sum(one.loss for one in own),
            sum(one.points_lost for one in own),
            max(own, key=lambda one: one.cost),
        )
        for kind, own in sorted(kinds.items(), key=lambda item: -sum(one.cost for one in item[1]))
    ]


def _review(
    game: Game, bot: Bot, due: Mapping[int, tuple[View, Move | None]], found: GameAnalysis
) -> Review:
    moments = {entry: found.moments[entry] for entry in sorted(due) if entry in found.moments}
    turns = {entry: turn.number for turn in game.turns for entry in range(turn.start, turn.stop)}
    decisions = []
    for entry, moment in moments.items():
        view, analysis = due[entry][0], moment.analysis
        if moment.played and view.legal_moves[1:]:
            comparison = Comparison.of(view, moment.played, analysis.moves[0])
            decisions.append(Decision(entry, turns[entry], view, analysis, comparison))
    seats = [
        _summary(seat, [one for one in decisions if one.seat == seat], moments, found)
        for seat in range(1, game.players + 1)
    ]
    movers = {entry: view.seat for entry, (view, _move) in due.items()}
    graph = _graph(game, movers, moments, found.guesses)
    return Review(
        game,
        bot.spec,
        tuple(seats),
        tuple(decisions),
        found.chance_events,
        graph,
        len(moments),
        len(due),
    )


def _summary(
    seat: int, own: list[Decision], moments: Mapping[int, Moment], found: GameAnalysis
) -> SeatReview:
    points, turns = sum(one.points_lost for one in own), len({one.turn for one in own})
    levels = defaultdict[str, float](float)
    for decision in own if len(own) >= _LEAST_DECISIONS else ():
        for name, lost in moments[decision.entry].level_losses.items():
            levels[name] += lost
    # A sum of losses varies more the larger it is, and its root does not.
    level = min(levels, key=lambda one: abs(levels[one] ** 0.5 - points**0.5), default=None)
    return SeatReview(
        seat,
        len(own),
        sum(one.loss for one in own),
        points / turns if own else None,
        level,
        levels[level] / turns if level else None,
        Counter(one.mark for one in own if one.mark),
        *total_luck(found.chance_events, seat),
    )


def _graph(
    game: Game,
    movers: Mapping[int, int],
    moments: Mapping[int, Moment],
    guesses: Mapping[int, tuple[float, ...]],
) -> tuple[GraphPoint, ...]:
    """Where the mover is not reviewed, the figure of the last move that was stands."""
    points = []
    for turn, entry in enumerate(turn_starts(game)):
        win, last = guesses[entry], max((n for n in movers if n <= entry), default=-1)
        if game.over and entry == len(game.entries):
            win = tuple((n in game.winners) / len(game.winners) for n in range(1, len(win) + 1))
        elif moment := moments.get(last):
            value = moment.analysis.moves[0] if last == entry else moment.played
            win = _with_chance(win, movers[last], value.win) if value else win
        is_rough = (
            last >= 0 and last not in moments and not (game.over and not game.entries[entry:])
        )
        points.append(GraphPoint(turn, entry, win, movers.get(entry), is_rough))
    return tuple(points)


def _with_chance(guess: tuple[float, ...], seat: int, chance: float) -> tuple[float, ...]:
    """The others share what is left as the net would."""
    others = [share + 1e-9 for share in guess]
    rest = (1 - chance) / (sum(others) - others[seat - 1])
    return tuple(chance if n == seat else rest * share for n, share in enumerate(others, 1))

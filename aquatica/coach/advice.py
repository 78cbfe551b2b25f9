"""Hints: whole turns with their chances and reasons, and a player's idea set against the best."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from aquatica.bots import DEFAULT_BOT, Analysis, Bot, Budget, MoveValue, make_bot
from aquatica.coach.facts import Claim, Fact, facts_of
from aquatica.coach.lookahead import can_go_on, follow
from aquatica.coach.wording import percent, tell
from aquatica.game import IllegalMoveError, Move, View
from aquatica.game.narrate import describe_turn
from aquatica.text.i18n import _
from search.jit import seed_from

ALTERNATIVES = 3

# More iterations shrink the sampling error, but not the net's own. These two allow for that, in an
# even game; both shrink as the game is decided. Rival moves share most of the net's error.
# The drift is set so that a search ten times as long lands within the range 95 times in 100.
_DRIFT = 0.06
_RESOLUTION = 0.015
_FINEST = 0.005
_WIDEST_NOISE = 0.12
_Z95 = 1.96
_FACTS_TOLD = 2
_CLEAR_MARGIN = 1.0
_SECOND_LOOK = 0.05
"""The share of a search that an alternative gets to itself, if the search gave it less."""
_MOST_TO_FINISH = 300
"""Iterations for each later choice of a turn that the search left open."""


class Mark(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


THRESHOLDS = {Mark.BLUNDER: 0.12, Mark.MISTAKE: 0.06, Mark.INACCURACY: 0.03}
"""The least chance to win that a move of each kind loses."""


def mark_name(mark: Mark) -> str:
    names = {
        Mark.INACCURACY: _("inaccuracy"),
        Mark.MISTAKE: _("mistake"),
        Mark.BLUNDER: _("blunder"),
    }
    return names[mark]


@dataclass(frozen=True)
class Option:
    """A move, and the turn that goes with it. Its sentences are in the language of the moment."""

    view: View
    move: Move
    line: tuple[Move, ...]
    win: float
    uncertainty: float
    """How far a much longer search might move `win`, either way."""
    margin: float
    visits: int
    rival: tuple[Move, ...] = ()
    """The turn that this one is set against."""
    too_close: bool = False
    """Whether the search cannot tell it from the best option."""

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        """Those that `reason` tells."""
        rivals = facts_of(self.view, self.rival) if self.rival else ()
        return _worth_telling(facts_of(self.view, self.line), rivals)

    @property
    def turn(self) -> str:
        return describe_turn(self.view, self.line)

    @property
    def reason(self) -> str:
        return " ".join(tell(fact, self.view.cards) for fact in self.facts)

    def to_json(self) -> dict[str, object]:
        return {
            "move": str(self.move),
            "win": round(self.win, 4),
            "visits": self.visits,
            "uncertainty": round(self.uncertainty, 4),
            "margin": round(self.margin, 2),
            "too_close": self.too_close,
            "line": [str(move) for move in self.line],
            "turn": self.turn,
            "reason": self.reason,
            "facts": [fact.to_json() for fact in self.facts],
        }


@dataclass(frozen=True)
class Advice:
    best: Option
    alternatives: tuple[Option, ...]
    """Up to three other turns, none of them the same moves in another order."""
    options: tuple[Option, ...]
    """Every legal move, the best first."""
    iterations: int

    @property
    def verdict(self) -> str:
        if len(self.options) == 1:
            return _("This move is forced.")
        if not self.alternatives:
            return _("The other moves only change the order of this turn.")
        rival = self.alternatives[0]
        if not rival.too_close:
            message = _("The first turn is clearly the best, by {gap} of chance to win.")
            return message.format(gap=percent(self.best.win - rival.win))
        if (lead := self.best.margin - rival.margin) >= _CLEAR_MARGIN:
            message = _(
                "The chances are too close to call, but the first turn ends {n} points better."
            )
            return message.format(n=f"{lead:.1f}")
        return _("The first two are too close to call.")

    def to_json(self) -> dict[str, object]:
        return {
            "best": str(self.best.move),
            "seat": self.best.view.seat,
            "verdict": self.verdict,
            "alternatives": [str(option.move) for option in self.alternatives],
            "iterations": self.iterations,
            "moves": [option.to_json() for option in self.options],
        }


@dataclass(frozen=True)
class Comparison:
    """A player's idea and the best move, each searched afresh and with equal effort."""

    idea: Option
    best: Option

    @property
    def loss(self) -> float:
        return max(0.0, self.best.win - self.idea.win)

    @property
    def mark(self) -> Mark | None:
        marks = (mark for mark, least in THRESHOLDS.items() if self.loss >= least)
        return None if self.idea.too_close else next(marks, None)

    @property
    def verdict(self) -> str:
        if self.idea.move == self.best.move:
            return _("That is the best move.")
        if not self.idea.too_close:
            return _("It gives up {loss} of chance to win.").format(loss=percent(self.loss))
        if (lead := self.best.margin - self.idea.margin) >= _CLEAR_MARGIN:
            message = _("The chances are too close to call, but it ends {n} points worse.")
            return message.format(n=f"{lead:.1f}")
        return _("It is too close to call: your idea may be just as good.")

    def to_json(self) -> dict[str, object]:
        return {
            "loss": round(self.loss, 4),
            "mark": self.mark,
            "verdict": self.verdict,
            "idea": self.idea.to_json(),
            "best": self.best.to_json(),
        }


def advise(
    view: View, bot: Bot | None = None, seed: int = 0, analysis: Analysis | None = None
) -> Advice:
    """What to do on the viewer's move. `analysis` is the bot's, if the caller has it already."""
    bot = bot or make_bot(DEFAULT_BOT)
    analysis = analysis or bot.analyse(view, seed)
    values = {value.move: value for value in analysis.moves}
    shown: list[MoveValue] = []
    for value in analysis.moves:
        if len(shown) > ALTERNATIVES:
            break
        if shown:
            value = _second_look(view, value, bot, seed, analysis.iterations)
        value = values[value.move] = _whole_turn(view, value, bot, seed, analysis.iterations)
        if all(Counter(value.line) != Counter(other.line) for other in shown):
            shown.append(value)
    first, rivals = shown[0], sorted(shown[1:], key=lambda value: -value.win)
    best = _option(view, first, against=rivals[0] if rivals else None)
    others = {
        move: _option(view, value, against=first, rate=True)
        for move, value in values.items()
        if move != first.move
    }
    alternatives = tuple(others[value.move] for value in rivals)
    return Advice(best, alternatives, (best, *others.values()), analysis.iterations)


def compare(
    view: View, move: Move, bot: Bot | None = None, seed: int = 0, best: Move | None = None
) -> Comparison:
    """Why not `move`? `best` saves a search, where the best move is known already."""
    if objection := view.why_not(move):
        raise IllegalMoveError(objection)
    if bot is None or not _is_built_in(bot):
        bot = make_bot(DEFAULT_BOT)
    best = best or bot.choose(view, seed)
    # A fresh seed, since the search that picked the best move has the luck that made it look best.
    again, half = seed_from(seed, "compare"), _half(bot.budget)
    found = {one: bot.analyse(view, again, half, [one]) for one in dict.fromkeys((move, best))}
    idea, rival = (
        _whole_turn(view, found[one].moves[0], bot, seed, found[one].iterations)
        for one in (move, best)
    )
    return Comparison(_option(view, idea, rival, rate=True), _option(view, rival, idea))


def warning(view: View, move: Move, bot: Bot | None = None, seed: int = 0) -> Comparison | None:
    """What a tutor says before `move` is made: nothing, unless it is a blunder."""
    bot = bot or make_bot(DEFAULT_BOT)
    if (best := bot.choose(view, seed)) == move:
        return None
    comparison = compare(view, move, bot, seed, best)
    return comparison if comparison.mark == Mark.BLUNDER else None


def _is_built_in(bot: Bot) -> bool:
    """An outside bot can be asked only about the position of a real log, with all its moves."""
    return type(bot).rank is not Bot.rank


def _half(budget: Budget) -> Budget:
    iterations, ms = budget.iterations, budget.ms
    return Budget(iterations and max(1, iterations // 2), ms and ms / 2)


def _second_look(view: View, value: MoveValue, bot: Bot, seed: int, spent: int) -> MoveValue:
    """A search soon leaves a worse move alone, which is too little to quote its chances from."""
    due = int(spent * _SECOND_LOOK)
    if value.visits >= due or not _is_built_in(bot) or bot.sees_hands:
        return value
    closer = bot.analyse(view, seed, Budget(iterations=due), [value.move]).moves[0]
    return replace(closer, visits=value.visits)


def _whole_turn(view: View, value: MoveValue, bot: Bot, seed: int, spent: int) -> MoveValue:
    budget = Budget(iterations=max(1, min(_MOST_TO_FINISH, spent)))
    line, end = follow(view, value.line)
    while can_go_on(end) and _is_built_in(bot):
        more, end = follow(end, bot.analyse(end, seed, budget).moves[0].line)
        if not more:
            break
        line += more
    if end.over:
        own, rivals = end.scores[end.seat - 1], end.scores[: end.seat - 1] + end.scores[end.seat :]
        win = (end.seat in end.winners) / len(end.winners)
        return replace(value, line=line, win=win, error=0.0, margin=own - max(rivals))
    return replace(value, line=line or value.line)


def _option(view: View, value: MoveValue, against: MoveValue | None, rate: bool = False) -> Option:
    """`rate` is for a move that is set against the best one."""
    too_close = False
    if rate and against:
        noise = _Z95 * math.hypot(value.error, against.error)
        # A move that the search hardly tried has a wide interval, but it is not a contender.
        blur = max(_FINEST, _RESOLUTION * _openness(against.win), min(noise, _WIDEST_NOISE))
        too_close = against.win - value.win < blur
    uncertainty = min(1.0, math.hypot(_Z95 * value.error, _DRIFT * _openness(value.win)))
    return Option(
        view,
        value.move,
        value.line,
        value.win,
        uncertainty,
        value.margin,
        value.visits,
        against.line if against else (),
        too_close,
    )


def _openness(win: float) -> float:
    """1 in an even game, and 0 in one that is decided."""
    return 2 * math.sqrt(max(0.0, win * (1 - win)))


def _worth_telling(facts: Sequence[Fact], rivals: Sequence[Fact]) -> tuple[Fact, ...]:
    """What sets this turn apart from its rival; if that is little, its weightiest fact too."""
    if facts[0].claim in (Claim.WINS, Claim.TIES, Claim.LOSES):
        return (facts[0],)
    distinct = [fact for fact in facts if fact not in rivals]
    if any(fact.claim in (Claim.AFFORDS, Claim.RECOVERS) for fact in distinct):
        distinct = [fact for fact in distinct if fact.claim != Claim.READY]
    told = distinct[:_FACTS_TOLD]
    if len(told) < _FACTS_TOLD and facts[0] not in told:
        told.insert(0, facts[0])
    return tuple(told)

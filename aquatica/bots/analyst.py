"""A bot's analysis of a view for a person: in whole turns, with their futures.

The last few are remembered, so that even a bot that thinks by the clock agrees with itself.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec.structs import replace

from aquatica.analysis.futures import Futures, futures_of
from aquatica.analysis.lookahead import after, can_go_on, follow
from aquatica.analysis.plan import ACTIONS
from aquatica.analysis.playouts import TO_THE_END, play_out
from aquatica.analysis.result import SHOWN_TURNS, Analysis, MoveValue, gist, openness
from aquatica.bots.base import Bot
from aquatica.bots.luck import evaluate_as_seen
from aquatica.engine import Setup
from aquatica.game import IllegalMoveError, Move, Verb, View
from aquatica.game.codes import encode_move
from aquatica.net.evaluation import MARGIN_WEIGHT
from aquatica.stats import Z95
from aquatica.text.i18n import _
from aquatica.workers import cores
from search.jit import is_interpreted, seed_from
from search.run import Budget

_REMEMBERED = 64
_MOST_TO_FINISH = 1000
"""Iterations for each later choice of a turn that the search left open."""
_UNMEASURED = 0.12
"""The range of a chance in an even game, for a bot that states none."""
_MOST_LOST = 0.99
"""Of a turn's chance, by its later choices: only a proof brings a chance to 0."""
_ITERATIONS_A_FUTURE = 15
_LEAST_FUTURES = 32
_MOST_FUTURES = 96
"""A turn gets one future for so many iterations of the search, within these bounds."""


@dataclass(frozen=True)
class _Asked:
    """Two views with the same position get the same answer."""

    bot: Bot
    seed: int
    setup: Setup
    state: bytes
    view: View = field(compare=False)

    @classmethod
    def of(cls, bot: Bot, view: View, seed: int) -> "_Asked":
        state = view.position.states.tobytes() + repr((view.seat, view.resigned)).encode()
        return cls(bot, seed, view.setup, state, view)


def analyse_turns(bot: Bot, view: View, seed: int = 0, found: Analysis | None = None) -> Analysis:
    """The bot's analysis, with its best few lines carried on to the end of the turn.

    `found` is for a caller that has run the search itself.
    """
    if found:
        return _in_whole_turns(bot, view, seed, found)
    return _analyse_turns(_Asked.of(bot, view, seed))


@lru_cache(maxsize=_REMEMBERED)
def _analyse_turns(asked: _Asked) -> Analysis:
    bot, view, seed = asked.bot, asked.view, asked.seed
    if next_view := past_forced_move(bot, view):
        later, move = analyse_turns(bot, next_view, seed), view.legal_moves[0]
        best = replace(later.moves[0], move=move, line=(move, *later.moves[0].line))
        return replace(later, moves=(best,))
    return _in_whole_turns(bot, view, seed, bot.analyse(view, seed))


def past_forced_move(bot: Bot, view: View) -> View | None:
    """The view that has the same figures, if the one legal move only leads to another choice."""
    if not bot.is_built_in or view.mover != view.seat or len(view.legal_moves) != 1:
        return None
    if view.legal_moves[0].verb not in (Verb.END, Verb.RECOVER, Verb.PASS):
        return None
    later = after(view, view.legal_moves[0])
    return later if can_go_on(later) else None


def _in_whole_turns(bot: Bot, view: View, seed: int, analysis: Analysis) -> Analysis:
    values, first_of = list[MoveValue](), dict[tuple[str, ...], MoveValue]()
    for value in analysis.moves:
        if len(first_of) < SHOWN_TURNS or (value.proven == "wins" and not value.proven_rounds):
            value = _finished(bot, view, seed, value, analysis.iterations)
        value = _with_result(view, value)
        for better in first_of.values():
            if line := _reordered(view, better, value):
                same = replace(better, move=value.move, line=line, visits=value.visits)
                values.insert(values.index(better) + 1, same)
                break
        else:
            first_of.setdefault(gist(value.line), value)
            values.append(value)
    values.sort(key=lambda value: value.proven != "wins")
    return Analysis.of(values, analysis.iterations, analysis.seconds)


def rate_turn(
    bot: Bot, view: View, seed: int, analysis: Analysis, moves: Sequence[Move]
) -> MoveValue:
    """The turn that starts with `moves`, and goes on as the bot would.

    Where it leaves the bot's line, that position is analysed too, and the losses add up. So it
    loses what a review would say of its moves.
    """
    views = views_before(view, moves)
    value, best = analysis.value_of(moves[0]), analysis.moves[0]
    for index, move in enumerate(moves):
        if value.line[index : index + 1] == (move,):
            continue
        line = (*moves[:index], move)
        if views[index].legal_moves[1:]:
            later = analyse_turns(bot, views[index], seed).value_of(move)
            line, value = (*moves[:index], *later.line), _going_on(value, later).against(best)
        value = replace(value, line=line)
    value = _finished(bot, view, seed, value, analysis.iterations)
    return best if value.line == best.line else value


def with_futures(bot: Bot, view: View, seed: int, value: MoveValue, iterations: int) -> MoveValue:
    """The turn, played out by the bot's own net. A longer search gets more futures."""
    if value.futures or (value.proven == "wins" and not value.proven_rounds):
        return value
    count = min(max(_LEAST_FUTURES, iterations // _ITERATIONS_A_FUTURE), _MOST_FUTURES)
    return replace(value, futures=_futures(_Asked.of(bot, view, seed), value.line, count))


def explained(bot: Bot, view: View, seed: int, analysis: Analysis) -> Analysis:
    """With the futures of its best few turns."""
    shown = analysis.turns
    values = (
        with_futures(bot, view, seed, value, analysis.iterations) if value in shown else value
        for value in analysis.moves
    )
    return replace(analysis, moves=tuple(values))


@lru_cache(maxsize=_REMEMBERED)
def _futures(asked: _Asked, line: tuple[Move, ...], count: int) -> Futures:
    """These deals are not those that ranked the turns, so they do not flatter the first."""
    view, weights = asked.view, asked.bot.weights(asked.setup)
    draws, is_draw = {}, [move.verb == Verb.DRAW for move in line]
    if any(is_draw):
        line = line[: is_draw.index(True) + 1]  # what follows hangs on the card
        before = follow(view, line[:-1])[1]
        for card in before.unseen[(line[-1].tier or 0) - 1]:
            wins, margins = evaluate_as_seen(weights, after(before, line[-1], card))
            draws[card] = wins[view.seat - 1] + MARGIN_WEIGHT * margins[view.seat - 1]
    count, rounds = (2, 2) if is_interpreted() else (count, TO_THE_END)
    codes = [encode_move(view.setup, move) for move in line]
    seed = seed_from(asked.seed, "futures")
    playouts = play_out(
        weights, view.position, codes, range(count), seed, rounds=rounds, threads=cores()
    )
    return futures_of(view, playouts, draws)


def views_before(view: View, moves: Sequence[Move]) -> list[View]:
    """The view before each move, and after the last. Raises unless all are sure to be legal."""
    views = [view]
    for move in moves:
        if views[1:] and not can_go_on(views[-1]):
            raise IllegalMoveError(_("the turn is over before '{move}'").format(move=move))
        if move not in views[-1].legal_moves:
            unseen = _("'{move}' hangs on a card that has yet to turn up").format(move=move)
            raise IllegalMoveError(views[-1].why_not(move) or unseen)
        views.append(after(views[-1], move))
    return views


def _going_on(value: MoveValue, later: MoveValue) -> MoveValue:
    """A turn, after a later choice in it."""
    if value.proven == "loses":
        return value
    if value.proven or later.proven:
        return replace(later, move=value.move)
    error = math.hypot(value.error, later.loss_error)
    return replace(
        value,
        win=value.win - min(later.loss, _MOST_LOST * value.win),
        error=error,
        correlation=value.correlation * value.error / error if error else 0.0,
        margin=value.margin - later.points_lost,
        futures=None,
    )


def _finished(bot: Bot, view: View, seed: int, value: MoveValue, spent: int) -> MoveValue:
    """A sure win is followed with the whole budget, which it took to prove it."""
    iterations = max(1, min(_MOST_TO_FINISH, spent))
    budget = None if value.proven == "wins" else Budget(iterations)
    line, end = follow(view, value.line)
    while can_go_on(end) and bot.is_built_in and end.legal_moves:
        more, end = follow(end, [bot.choose(end, seed, budget)])
        if not more:
            break
        line += more
    return replace(value, line=line or value.line)


def _with_result(view: View, value: MoveValue) -> MoveValue:
    """A line that ends the game has its exact result, unless its first move has better ones."""
    line, end = follow(view, value.line)
    if not end.over or (len(line) > 1 and end.winners != (end.seat,)):
        if value.uncertainty is not None:
            return value
        reach = math.hypot(Z95 * value.error, _UNMEASURED * openness(value.win))
        return replace(value, uncertainty=min(1.0, reach))
    own, rivals = end.scores[end.seat - 1], end.scores[: end.seat - 1] + end.scores[end.seat :]
    win, margin = (end.seat in end.winners) / len(end.winners), float(own - max(rivals))
    exact = replace(value, win=win, error=0.0, uncertainty=0.0, margin=margin, proven_rounds=0)
    return replace(exact, proven="wins" if win == 1 else None if win else "loses")


def _reordered(view: View, better: MoveValue, value: MoveValue) -> tuple[Move, ...] | None:
    """A better turn, started with the move of `value`, if that comes to the very same position.

    The search may have spent little on that order, but one figure must do for both.
    """
    line, count = better.line, len(gist(better.line))
    if better.proven or value.proven or value.move not in line[1:count]:
        return None
    start = line.index(value.move)
    if value.move.verb in ACTIONS:
        stop = next((n for n in range(start + 1, count) if line[n].verb in ACTIONS), count)
    elif value.move.verb == Verb.DISCARD:
        stop = start + 1
    else:
        return None  # a draw or a take shows a card, which the next one may hang on
    moved = (*line[start:stop], *line[:start], *line[stop:])
    made, end = follow(view, moved[:count])
    other = follow(view, line[:count])[1]
    return moved if len(made) == count and end.seats == other.seats else None

"""One analysis of a position. The hint, why-not, the tutor and the review all read it."""

import math
import threading
from collections import Counter
from dataclasses import replace

from aquatica.bots import Analysis, Bot, Budget, MoveValue, make_bot
from aquatica.bots.chances import openness
from aquatica.coach.lookahead import can_go_on, follow
from aquatica.coach.option import Option
from aquatica.coach.verdicts import Advice, Comparison, Mark
from aquatica.game import Game, IllegalMoveError, Move, View
from aquatica.game.narrate import describe_move
from aquatica.text.i18n import _

COACH_BOT = "guided:iterations=20000,threads=1"
"""Iterations on one thread, so that a position gets the same analysis on every machine."""
ALTERNATIVES = 3

_UNMEASURED = 0.12
"""The range of a chance in an even game, for a bot that states none."""
_RESOLUTION = 0.02
_WIDEST_NOISE = 0.12
_Z95 = 1.96
_MOST_TO_FINISH = 1000
"""Iterations for each later choice of a turn that the search left open."""
_REMEMBERED = 64

_recent: dict[object, Advice] = {}
_remembering = threading.Lock()


def advise(
    view: View, bot: Bot | None = None, seed: int = 0, analysis: Analysis | None = None
) -> Advice:
    """What to do on the viewer's move. `analysis` is the bot's, if the caller has it already.

    The last few answers are kept, so even a bot that thinks by the clock agrees with itself.
    """
    bot = bot or make_bot(COACH_BOT)
    key = bot, seed, view.log()
    if analysis or (advice := _recent.get(key)) is None:
        advice = _advice(view, bot, seed, analysis or bot.analyse(view, seed))
        with _remembering:
            _recent[key] = advice
            while len(_recent) > _REMEMBERED:
                del _recent[next(iter(_recent))]
    return advice


def compare(view: View, move: Move, bot: Bot | None = None, seed: int = 0) -> Comparison:
    """Why not `move`?"""
    if objection := view.why_not(move):
        raise IllegalMoveError(objection)
    bot = bot or make_bot(COACH_BOT)
    advice = advise(view, bot, seed)
    idea = next(option for option in advice.options if option.move == move)
    if idea is advice.best:
        return Comparison(idea, idea)
    line = _whole_turn(view, idea.line, bot, seed, advice.iterations)
    best = replace(advice.best, rival=line)
    return Comparison(replace(idea, line=line, above=(best,), known_insights=None), best)


def warning(view: View, move: Move, bot: Bot | None = None, seed: int = 0) -> Comparison | None:
    """What a tutor says before `move` is made: nothing, unless it is a blunder."""
    comparison = compare(view, move, bot, seed)
    return comparison if comparison.mark == Mark.BLUNDER else None


def change_of_plan(view: View, bot: Bot, seed: int = 0) -> str:
    """A word on why the hint differs from the one before the last choice, if no card turned up."""
    turn = view.turns[-1] if view.turns else None
    if not turn or turn.seat != view.seat or turn.steps[-1].revealed or not bot.is_built_in:
        return ""
    log, made = Game.from_record(view.log(), cards=view.cards), list[Move]()
    while len(made) < len(turn.steps) and not (made and log.legal_moves[1:]):
        if (step := log.pop()).revealed:
            return ""
        made.insert(0, step.move)
    plan = advise(log.view(), bot, seed).best.line if log.legal_moves[1:] else ()
    if list(plan[: len(made)]) != made or not plan[len(made) :]:
        return ""
    planned, advice = plan[len(made)], advise(view, bot, seed)
    old = next((option for option in advice.options if option.move == planned), advice.best)
    if old is advice.best:
        return ""
    if old.too_close:
        message = _("The earlier plan went on: {move}. Searched on its own, it is about as good.")
    else:
        message = _("The earlier plan went on: {move}. Searched on its own, it falls behind.")
    return message.format(move=describe_move(view, planned))


def _advice(view: View, bot: Bot, seed: int, analysis: Analysis) -> Advice:
    values, shown = [], list[MoveValue]()
    for value in analysis.moves:
        if len(shown) <= ALTERNATIVES:
            line = _whole_turn(view, value.line, bot, seed, analysis.iterations)
            value = _with_result(view, replace(value, line=line))
            if all(Counter(line) != Counter(other.line) for other in shown):
                shown.append(value)
        values.append(value if value in shown else _with_result(view, value))
    first, *rivals = shown
    options = [_option(view, first, rival=rivals[0].line if rivals else ())]
    for value in [*rivals, *(value for value in values if value not in shown)]:
        option = _option(view, value, first.line)
        unexplained = None if value in rivals else ()
        close = _is_too_close(first, value)
        options.append(
            replace(option, too_close=close, above=tuple(options), known_insights=unexplained)
        )
    by_move = {option.move: option for option in options}
    ranking = tuple(by_move[value.move] for value in values)
    return Advice(options[0], tuple(options[1 : len(shown)]), ranking, analysis.iterations)


def _whole_turn(
    view: View, start: tuple[Move, ...], bot: Bot, seed: int, spent: int
) -> tuple[Move, ...]:
    budget = Budget(iterations=max(1, min(_MOST_TO_FINISH, spent)))
    line, end = follow(view, start)
    while can_go_on(end) and bot.is_built_in and end.legal_moves:
        more, end = follow(end, [bot.choose(end, seed, budget)])
        if not more:
            break
        line += more
    return line or start


def _with_result(view: View, value: MoveValue) -> MoveValue:
    """A line that ends the game has its exact result, unless its first move has better ones."""
    line, end = follow(view, value.line)
    if not end.over or (len(line) > 1 and end.winners != (end.seat,)):
        return value
    own, rivals = end.scores[end.seat - 1], end.scores[: end.seat - 1] + end.scores[end.seat :]
    win = (end.seat in end.winners) / len(end.winners)
    exact = replace(
        value, win=win, error=0.0, uncertainty=0.0, margin=own - max(rivals), proven_rounds=0
    )
    return replace(exact, proven="wins" if win == 1 else None if win else "loses")


def _option(view: View, value: MoveValue, rival: tuple[Move, ...]) -> Option:
    reach = value.uncertainty
    if reach is None:
        reach = min(1.0, math.hypot(_Z95 * value.error, _UNMEASURED * openness(value.win)))
    figures = value.win, reach, value.margin, value.visits
    return Option(
        view, value.line, *figures, value.proven, rival=rival, proven_rounds=value.proven_rounds
    )


def _is_too_close(best: MoveValue, other: MoveValue) -> bool:
    if any(one.proven and not one.proven_rounds for one in (best, other)):
        return best.proven == other.proven
    # A move that the search hardly tried has a wide interval, but it is not a contender.
    noise = min(_Z95 * math.hypot(best.error, other.error), _WIDEST_NOISE)
    return best.win - other.win < max(_RESOLUTION, noise)

"""The questions that a player can ask of a position. One analysis answers them all."""

from collections.abc import Sequence

from aquatica.analysis.lookahead import after, can_go_on
from aquatica.analysis.marks import Mark, mark_of
from aquatica.analysis.result import Analysis
from aquatica.bots import Bot, analyst, make_bot
from aquatica.coach.verdicts import Advice, Comparison
from aquatica.game import Game, InvalidMoveError, Move, MoveError, Verb, View
from aquatica.game.narrate import describe_move
from aquatica.game.notation import split_moves
from aquatica.text.i18n import _

COACH_BOT = "guided:iterations=20000"
"""A budget in iterations, so that a position gets the same analysis on every machine."""


def advise(
    view: View, bot: Bot | None = None, seed: int = 0, analysis: Analysis | None = None
) -> Advice:
    """What to do on the viewer's move. `analysis` is the bot's, if the caller has it already."""
    bot = bot or make_bot(COACH_BOT)
    later = None if analysis else analyst.past_forced_move(bot, view)
    analysis = analyst.explained(bot, view, seed, analyst.analyse_turns(bot, view, seed, analysis))
    return Advice(view, analysis, advise(later, bot, seed).best if later else None)


def compare(
    view: View,
    idea: Move | Sequence[Move],
    bot: Bot | None = None,
    seed: int = 0,
    analysis: Analysis | None = None,
) -> Comparison:
    """Why not this move, or the turn that starts with these moves?"""
    bot, moves = bot or make_bot(COACH_BOT), [idea] if isinstance(idea, Move) else idea
    analyst.views_before(view, moves)  # an illegal idea is refused before any thinking
    found, analysis = analysis, analyst.analyse_turns(bot, view, seed, analysis)
    turn = analyst.rate_turn(bot, view, seed, analysis, moves)
    if turn.line == analysis.moves[0].line:
        best = advise(view, bot, seed, found).best
        return Comparison(best, best)
    return Comparison.of(
        view,
        analyst.with_futures(bot, view, seed, turn, analysis.iterations),
        analyst.with_futures(bot, view, seed, analysis.moves[0], analysis.iterations),
    )


def warning(view: View, move: Move, bot: Bot | None = None, seed: int = 0) -> Comparison | None:
    """What a tutor says before `move` is made: nothing, unless it is a blunder."""
    if view.legal_moves == (move,):
        return None
    bot = bot or make_bot(COACH_BOT)
    analysis = analyst.analyse_turns(bot, view, seed)
    mark = mark_of(analysis.moves[0], analyst.rate_turn(bot, view, seed, analysis, [move]))
    return compare(view, move, bot, seed) if mark == Mark.BLUNDER else None


def parse_turn(view: View, typed: str) -> tuple[Move, ...]:
    """Read `play B12, use, play B16`. An `end` before a draw or a discard may be left out."""
    moves, end, at = list[Move](), Move(Verb.END), view
    for text in split_moves(typed):
        if moves and not can_go_on(at):
            raise InvalidMoveError(_("the turn is over before '{move}'").format(move=text))
        if end in at.legal_moves and not _is_legal(at, text) and _is_legal(after(at, end), text):
            moves, at = [*moves, end], after(at, end)
        moves.append(at.parse_move(text))
        at = analyst.views_before(at, moves[-1:])[-1]
    return tuple(moves) or (view.parse_move(typed),)


def change_of_advice(view: View, bot: Bot, seed: int = 0) -> str:
    """A word on why the hint differs from the one before the last choice, if no card turned up."""
    turn = view.turns[-1] if view.turns else None
    if not turn or turn.seat != view.seat or turn.steps[-1].revealed or not bot.is_built_in:
        return ""
    log, made = Game.from_record(view.log(), cards=view.cards), list[Move]()
    while len(made) < len(turn.steps) and not (made and log.legal_moves[1:]):
        if (step := log.pop()).revealed:
            return ""
        made.insert(0, step.move)
    if not log.legal_moves[1:] or not view.legal_moves[1:]:
        return ""
    line = analyst.analyse_turns(bot, log.view(), seed).moves[0].line
    if list(line[: len(made)]) != made or not line[len(made) :]:
        return ""
    analysis, planned = analyst.analyse_turns(bot, view, seed), line[len(made)]
    if planned == analysis.best or planned not in view.legal_moves:
        return ""
    if analysis.value_of(planned).too_close:
        message = _("The last hint went on to {move}. On a closer look, that is about as good.")
    else:
        message = _("The last hint went on to {move}. On a closer look, that falls behind.")
    return message.format(move=describe_move(view, planned))


def _is_legal(view: View, text: str) -> bool:
    try:
        return view.mover == view.seat and view.parse_move(text) in view.legal_moves
    except MoveError:
        return False

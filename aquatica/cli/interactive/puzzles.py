"""A game's worst decisions, set again as puzzles."""

from collections.abc import Sequence

from aquatica.bots import Bot
from aquatica.cli.interactive.desk import Desk, Quit
from aquatica.cli.screen import board
from aquatica.cli.screen.advice import why_not
from aquatica.cli.screen.console import heading, make_console, plain
from aquatica.coach.advice import compare
from aquatica.coach.review import Decision
from aquatica.game import Move
from aquatica.game.narrate import describe_move
from aquatica.text.i18n import _


def set_puzzles(decisions: Sequence[Decision], names: Sequence[str], judge: Bot, seed: int) -> None:
    console = make_console()
    if not decisions:
        console.print(_("No decision cost enough to be worth another try."))
        return
    desk = Desk(console, names, judge, seed, requests=())
    results: list[bool] = []
    try:
        for number, decision in enumerate(decisions, 1):
            if results:
                desk.converse(decision.view, _("Press Enter for the next puzzle. "))
            console.print(board.board(decision.view, names, board.menu(decision.view)))
            title = _("Puzzle {number} of {count}").format(number=number, count=len(decisions))
            console.print(heading(title, _("round {round}").format(round=decision.round)))
            results.append(_is_solved(desk, decision))
    except (Quit, EOFError):
        console.print()
    tally = _("You solved {solved} of {count}.").format(solved=sum(results), count=len(results))
    console.print(plain(tally, "heading"))


def _is_solved(desk: Desk, decision: Decision) -> bool:
    """Any move that the review would not mark is a solution."""
    view, played = decision.view, describe_move(decision.view, decision.move)
    desk.console.print(plain(_("In the game: {move}. Find something better.").format(move=played)))
    move = desk.choose(view)
    assert isinstance(move, Move) and decision.comparison
    with desk.busy(_("Thinking...")):
        comparison = compare(view, move, desk.coach, desk.seed, decision.comparison.best.move)
    solved = comparison.mark is None
    desk.console.print(why_not(comparison, _("Solved") if solved else _("Not quite")))
    return solved

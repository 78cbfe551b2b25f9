"""A game's worst decisions, set again as puzzles."""

from collections.abc import Sequence

from aquatica.bots import Bot
from aquatica.cli.interactive.prompt import Prompt, Quit
from aquatica.cli.screen import board
from aquatica.cli.screen.advice import why_not
from aquatica.cli.screen.console import heading, make_console, plain
from aquatica.coach.advice import compare
from aquatica.coach.review import Decision
from aquatica.game import Move
from aquatica.game.narrate import describe_move
from aquatica.text.i18n import _


def set_puzzles(
    decisions: Sequence[Decision], names: Sequence[str], reviewer: Bot, seed: int
) -> None:
    console = make_console()
    if not decisions:
        console.print(_("No decision cost enough to be worth another try."))
        return
    prompt = Prompt(console, names, reviewer, seed, requests=())
    results: list[bool] = []
    try:
        for number, decision in enumerate(decisions, 1):
            if results:
                prompt.converse(decision.view, _("Press Enter for the next puzzle. "))
            console.print(board.board(decision.view, names, board.menu(decision.view)))
            title = _("Puzzle {number} of {count}").format(number=number, count=len(decisions))
            console.print(heading(title, _("round {round}").format(round=decision.round)))
            results.append(_is_solved(prompt, decision))
    except (Quit, EOFError):
        console.print()
    tally = _("You solved {solved} of {count}.").format(solved=sum(results), count=len(results))
    console.print(plain(tally, "heading"))


def _is_solved(prompt: Prompt, decision: Decision) -> bool:
    """Any move that the review would not mark is a solution."""
    view, played = decision.view, describe_move(decision.view, decision.move)
    prompt.console.print(
        plain(_("In the game: {move}. Find something better.").format(move=played))
    )
    move = prompt.choose(view)
    assert isinstance(move, Move) and decision.comparison
    with prompt.busy(_("Thinking...")):
        comparison = compare(view, move, prompt.coach, prompt.seed, decision.comparison.best.move)
    solved = comparison.mark is None
    prompt.console.print(why_not(comparison, _("Solved") if solved else _("Not quite")))
    return solved

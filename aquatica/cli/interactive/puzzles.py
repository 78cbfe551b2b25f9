"""Setting puzzles at the terminal."""

from collections.abc import Sequence

from aquatica.bots import Bot
from aquatica.cli.interactive.prompt import Prompt, Quit
from aquatica.cli.screen import board
from aquatica.cli.screen.advice import why_not
from aquatica.cli.screen.console import heading, make_console, plain
from aquatica.game import Move
from aquatica.progress.puzzles import Puzzle
from aquatica.session.seats import plain_names
from aquatica.text.i18n import _


def set_puzzles(puzzles: Sequence[Puzzle], coach: Bot, seed: int) -> None:
    console, results = make_console(), list[bool]()
    if not puzzles:
        console.print(_("No decision cost enough to be worth another try."))
        return
    prompt = Prompt(console, (), coach, seed, requests=())
    try:
        for number, puzzle in enumerate(puzzles, 1):
            if results:
                prompt.converse(puzzles[number - 2].view, _("Press Enter for the next puzzle. "))
            title = _("Puzzle {number} of {count}").format(number=number, count=len(puzzles))
            results.append(_is_solved(prompt, puzzle, title))
    except (Quit, EOFError):
        console.print()
    tally = _("You solved {solved} of {count}.").format(solved=sum(results), count=len(results))
    console.print(plain(tally, "heading"))


def _is_solved(prompt: Prompt, puzzle: Puzzle, title: str) -> bool:
    view, show = puzzle.view, prompt.console.print
    prompt.names = plain_names(view.players, view.seat)
    show(board.board(view, prompt.names, board.menu(view)))
    show(heading(title, _("round {round}").format(round=view.round_at(len(view.entries)))))
    show(plain(puzzle.task))
    while True:
        move = prompt.choose(puzzle.view)
        assert isinstance(move, Move)
        with prompt.busy(_("Thinking...")):
            attempt = puzzle.attempt(move, prompt.coach, prompt.seed)
        if attempt.rest is None:
            show(why_not(attempt.comparison, _("Solved") if attempt.solved else _("Not quite")))
            return attempt.solved
        puzzle = attempt.rest
        show(
            plain(_("Right. Go on."), "good"),
            board.for_this_choice(puzzle.view, board.menu(puzzle.view)),
        )

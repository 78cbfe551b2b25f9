"""Setting puzzles at the terminal."""

from collections.abc import Collection, Sequence

from rich.table import Table

from aquatica.bots import Bot
from aquatica.cli.interactive.prompt import Prompt, Quit
from aquatica.cli.screen import board
from aquatica.cli.screen.advice import why_not
from aquatica.cli.screen.console import heading, make_console, plain
from aquatica.game import Move
from aquatica.progress.collection import ShippedPuzzle, note_solved, solved_keys, tally
from aquatica.progress.puzzles import Puzzle
from aquatica.session.seats import plain_names
from aquatica.text.i18n import _
from aquatica.text.typed import fold

_AGAIN = ("again", "a", "دوباره")


def list_puzzles(puzzles: Sequence[ShippedPuzzle], solved: Collection[str]) -> None:
    table = Table("", _("Theme"), _("Difficulty"), "", box=None, header_style="faint")
    for one in puzzles:
        done = _("Solved") if one.key in solved else ""
        table.add_row(str(one.number), one.theme.label, one.difficulty.label, done)
    make_console().print(table, plain(tally(solved), "heading"))


def set_puzzles(puzzles: Sequence[Puzzle], coach: Bot, seed: int) -> None:
    console, results = make_console(), list[bool]()
    if not puzzles:
        console.print(_("No decision cost enough to be worth another try."))
        return
    prompt = Prompt(console, (), coach, seed, requests=("undo",))
    try:
        for number, puzzle in enumerate(puzzles, 1):
            if results:
                prompt.converse(puzzles[number - 2].view, _("Press Enter for the next puzzle. "))
            place = _("{number} of {count}").format(number=number, count=len(puzzles))
            _show(prompt, puzzle, place)
            results.append(False)
            results[-1] = _is_solved(prompt, puzzle)
    except (Quit, EOFError):
        console.print()
    today = _("You solved {solved} of {count}.").format(solved=sum(results), count=len(results))
    console.print(plain(f"{today} {tally(solved_keys())}", "heading"))


def _show(prompt: Prompt, puzzle: Puzzle, place: str) -> None:
    view, show = puzzle.view, prompt.console.print
    prompt.names = plain_names(view.players, view.seat)
    show(board.board(view, prompt.names, board.menu(view)))
    show(heading(puzzle.title, _(", ").join([*puzzle.tags, place])))
    source = puzzle.source or _("round {round}").format(round=view.round_at(len(view.entries)))
    show(plain(source, "faint"))
    show(plain(puzzle.task))


def _is_solved(prompt: Prompt, puzzle: Puzzle) -> bool:
    """A miss is told what it costs. What is better waits until the player asks for it."""
    show = prompt.console.print
    while True:
        moves = _answer(prompt, puzzle)
        with prompt.busy(_("Thinking...")):
            comparison = puzzle.judge(moves, prompt.coach, prompt.seed)
        if not comparison.mark:
            note_solved(puzzle.key)
            with prompt.busy(_("Thinking...")):
                solution = puzzle.solution(prompt.coach, prompt.seed)
            show(heading(_("Solved")), plain(comparison.verdict, "good"))
            show(why_not(solution, _("Why"), _("Obvious") if puzzle.difficulty else _("Played")))
            return True
        show(heading(_("Not quite")), plain(comparison.verdict))
        typed = prompt.converse(puzzle.view, _("Press Enter for the answer, or type 'again'. "))
        if isinstance(typed, str) and fold(typed) not in _AGAIN:
            show(why_not(comparison, _("The answer")))
            return False


def _answer(prompt: Prompt, puzzle: Puzzle) -> tuple[Move, ...]:
    """`undo` takes back the last move of the answer."""
    chosen = list[str]()
    while not (answer := puzzle.answer(chosen)).is_whole:
        if chosen:
            prompt.console.print(board.for_this_choice(answer.view, board.menu(answer.view)))
        move = prompt.choose(answer.view)
        chosen = [*chosen, str(move)] if isinstance(move, Move) else chosen[:-1]
    return answer.moves

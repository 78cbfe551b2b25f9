"""Asking a program for one seat's moves, in the engine protocol."""

from aquatica.bots.external.program import QUOTED, Program, ProgramError
from aquatica.game import Move, MoveError, View
from aquatica.game.move import Entry
from aquatica.game.writer import entry_lines
from aquatica.text.typed import excerpt


class Client:
    """Remembers what the program has been told, and tells it only what is new."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._start: list[str] = []
        self._entries: tuple[Entry, ...] = ()

    def ask(self, view: View, seed: int, go: str, timeout: float) -> Move:
        """A legal move, or a ProgramError."""
        # Comments, which a program that knows only the protocol skips.
        hints = [f"# seed {seed}", f"# legal {', '.join(map(str, view.legal_moves))}"]
        self.program.tell([*self._news(view), *hints, go])
        answer = self.program.answer(timeout)
        word, _space, text = answer.strip().partition(" ")
        if word != "move":
            raise ProgramError(f"answered '{excerpt(answer, QUOTED)}', which is not 'move MOVE'")
        try:
            move = view.parse_move(text)
        except MoveError as error:
            raise ProgramError(f"answered '{excerpt(answer)}': {error}") from error
        if move not in view.legal_moves:
            raise ProgramError(f"moved illegally: {view.why_not(move) or move}")
        return move

    def _news(self, view: View) -> list[str]:
        """The whole log after a new deal or an undo, since `aquatica 1` starts a game afresh."""
        log = view.log().rstrip("\n").split("\n")
        start = log[: len(log) - len(entry_lines(view.entries))]
        told = len(self._entries)
        follows = start == self._start and view.entries[:told] == self._entries
        self._start, self._entries = start, view.entries
        return entry_lines(view.entries[told:]) if follows else log

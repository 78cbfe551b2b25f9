"""Reading what the player types: at a terminal, with line editing, history and completion."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple, TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from aquatica.files import as_text, read_line
from aquatica.text.typed import excerpt, fold, printable

MAX_LINE = 4096
YES = frozenset({"y", "yes", "بله", "آره", "ب"})
NO = frozenset({"n", "no", "نه", "خیر", "ن"})


class Suggestion(NamedTuple):
    text: str
    replaces: int
    """How many of the last characters typed."""
    label: str = ""


Suggester = Callable[[str], Iterable[Suggestion]]


def whole_lines(lines: Iterable[str], typed: str) -> list[Suggestion]:
    return [Suggestion(line, len(typed)) for line in lines if fold(line).startswith(fold(typed))]


class LineReader(Completer):
    def __init__(self) -> None:
        self.is_interactive = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        self._terminal: PromptSession[str] | None = None
        self._suggest: Suggester = lambda typed: ()

    def read(self, prompt: str, suggest: Suggester, to_edit: str = "") -> str:
        """One line, stripped. At a terminal it starts as `to_edit`. At the end, an EOFError."""
        if not self.is_interactive:
            return _read_from_pipe(prompt)
        self._terminal = self._terminal or PromptSession(completer=self, reserve_space_for_menu=4)
        self._suggest = suggest
        return self._terminal.prompt(prompt, default=printable(to_edit))[:MAX_LINE].strip()

    def forget_history(self) -> None:
        """What one player typed may name cards in their hand."""
        self._terminal = None

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for text, replaces, label in (
            self._suggest(typed) if typed or complete_event.completion_requested else ()
        ):
            yield Completion(printable(text), -replaces, display_meta=printable(label))


def _read_from_pipe(prompt: str) -> str:
    print(prompt, end="", flush=True)
    if not (line := read_line(_decoded(sys.stdin), MAX_LINE) if sys.stdin else ""):
        raise EOFError
    print(excerpt(line.strip(), 200))  # as a terminal would, so that the transcript reads well
    return line.strip()


@cache
def _decoded(stdin: TextIO) -> TextIO:
    """A file of moves is in whichever encoding an editor saved it in."""
    return stdin if stdin.isatty() or "PYTHONIOENCODING" in os.environ else as_text(stdin.buffer)

"""The table's prompt, which completes verbs and cards as they are typed."""

import sys
from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from aquatica.cli.interactive.prompt import MAX_LINE, ask
from aquatica.session.table import Table
from aquatica.text.typed import fold, printable


class TablePrompt(Completer):
    def __init__(self, table: Table, commands: Iterable[str]) -> None:
        self._table, self._commands = table, list(commands)
        self._session: PromptSession[str] | None = None
        if sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty():
            self._session = PromptSession(completer=self, reserve_space_for_menu=6)

    @property
    def is_interactive(self) -> bool:
        return self._session is not None

    def read(self, to_edit: str = "") -> str:
        """One line. At a terminal it starts out as `to_edit`."""
        if self._session is None:
            return ask()
        return self._session.prompt("> ", default=printable(to_edit))[:MAX_LINE].strip()

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if not typed and not complete_event.completion_requested:
            return
        length, choices = self._table.complete(typed)
        for choice in choices:
            yield Completion(choice.text, -length, display_meta=printable(choice.label))
        for command in self._commands:
            if typed and command.startswith(fold(typed)) and " " not in typed:
                yield Completion(command, -len(typed))

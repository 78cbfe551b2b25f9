"""Reading what the player types, with line editing and Tab completion where there is readline."""

import contextlib
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from aquatica.text.typed import excerpt, fold

MAX_LINE = 4096
YES = frozenset({"y", "yes", "بله", "آره", "ب"})
NO = frozenset({"n", "no", "نه", "خیر", "ن"})


def ask(prompt: str = "> ", completions: Sequence[str] = ()) -> str:
    """One line, stripped. Raises EOFError at the end of input."""
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty() and sys.stdout.isatty():
        _offer(completions)
        return input(prompt)[:MAX_LINE].strip()
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(MAX_LINE)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_LINE)
    print(excerpt(line.strip(), 200))  # as a terminal would, so that the transcript reads well
    return line.strip()


def forget_history() -> None:
    """What one player typed may name cards in their hand."""
    if readline := _readline():
        readline.clear_history()


def _readline() -> ModuleType | None:
    with contextlib.suppress(ImportError):
        return import_module("readline")
    return None


def _offer(completions: Sequence[str]) -> None:
    def complete(typed: str, index: int) -> str | None:
        matches = [line for line in completions if fold(line).startswith(fold(typed))]
        return matches[index] if index < len(matches) else None

    if readline := _readline():
        readline.set_completer_delims("")
        readline.set_completer(complete)
        is_editline = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if is_editline else "tab: complete")

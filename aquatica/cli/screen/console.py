"""The console, its colours, and small pieces of layout that every screen uses."""

import errno
import os

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from aquatica.text.typed import printable

# Only the 16 named colours, which follow the terminal's own light or dark scheme.
_THEME = Theme(
    {
        "heading": "bold",
        "line": "dim",
        "faint": "dim",
        "key": "bold cyan",
        "good": "green",
        "warning": "yellow",
        "bad": "red",
        "reef": "magenta",
        "kelp": "green",
        "trench": "blue",
        "open": "cyan",
        "no-habitat": "none",
        "spell": "yellow",
    }
)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Leave it to the command group, so that every command ends alike."""
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def make_console(*, stderr: bool = False) -> Console:
    """A console that takes every string as plain text, since card names come from users."""
    return _Console(theme=_THEME, markup=False, emoji=False, highlight=False, stderr=stderr)


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def heading(title: str, note: str = "") -> Rule:
    text = plain(title, "heading")
    if note:
        text = Text.assemble(text, "  ", plain(note))
    return Rule(text, align="left", style="line")


def indented(content: RenderableType, by: int = 2) -> Padding:
    return Padding(content, (0, 0, 0, by), expand=False)


def hanging(*rows: tuple[RenderableType, RenderableType], gap: int = 2) -> Table:
    """Rows of a short label and a text that wraps beside it."""
    table = Table.grid(padding=(0, gap))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table

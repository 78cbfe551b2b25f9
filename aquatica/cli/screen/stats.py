"""A player's rating, results, games and costly mistakes."""

import shlex
import time
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from aquatica.cli.screen.console import heading, plain
from aquatica.progress.stats import RECENT_GAMES, GameRow, Stats
from aquatica.text.i18n import _

_BAR = 10
_MISTAKES = 5


def stats_page(stats: Stats, recent: int = RECENT_GAMES) -> Group:
    parts: list[RenderableType] = [_("You have not finished a game against a bot yet.")]
    if stats.games:
        parts = [heading(_("Results")), _results(stats), plain(stats.rating_text)]
        parts += [plain(stats.levels_note, "faint"), "", heading(_("Your latest games"))]
        parts += _games(stats.games[-max(recent, RECENT_GAMES) :])
    if stats.mistakes:
        parts += ["", heading(_("The mistakes that cost most"))]
    for row in stats.mistakes[:_MISTAKES]:
        message = _("{kind}: {cost} See round {round} of:")
        text = message.format(kind=row.title, cost=row.text, round=row.round)
        parts += [plain(text), _unbroken(f"aquatica-ai review {shlex.quote(row.file)}")]
    if left := [row.result for row in stats.games if row.result.kind == "left" and row.result.file]:
        parts += ["", plain(_("To finish a game that you left:"))]
        parts += [_unbroken(f"aquatica-ai play --resume {shlex.quote(one.file)}") for one in left]
    if stats.damaged:
        parts += ["", plain(_("These files are damaged, and could not be read:"), "bad")]
        parts += map(_unbroken, stats.damaged)
    return Group(*parts)


def _unbroken(line: str) -> Text:
    """So that it can be copied."""
    text = plain(f"  {line}", "key")
    text.no_wrap, text.overflow = True, "ignore"
    return text


def _results(stats: Stats) -> Table:
    table = Table(box=None, pad_edge=False, header_style="faint")
    table.add_column(_("Opponent"))
    for title in (_("Rating"), _("Players"), _("Games"), _("Wins"), _("With help")):
        table.add_column(title, justify="right")
    for row in stats.levels:
        figures = row.rating or "-", row.players, row.games, f"{row.wins:g}", row.helped
        table.add_row(plain(row.name), *map(str, figures))
    return table


def _games(games: Sequence[GameRow]) -> Iterator[RenderableType]:
    """With a bar for the rating, and a numbered note for a game that does not count as it ended."""
    notes = [*dict.fromkeys(row.result.note for row in games if row.result.note)]
    values = [row.rating.value for row in games if row.rating]
    least, most = min(values, default=0), max(values, default=0)
    titles = _("Date"), _("Opponent"), _("Result"), _("Points lost a turn"), _("Your rating")
    table = Table(*titles, box=None, pad_edge=False, header_style="faint")
    table.columns[-1].no_wrap = True
    for row in games:
        result, rating = row.result, Text("-")
        if row.rating:
            length = 1 + round((_BAR - 1) * (row.rating.value - least) / max(1, most - least))
            rating = Text.assemble(f"{row.rating.value:4} ", ("█" * length, "good"))
        table.add_row(
            time.strftime("%Y-%m-%d", time.localtime(result.time)),
            plain(result.opponent_name),
            result.text + (f" ({notes.index(result.note) + 1})" if result.note else ""),
            f"{row.review.points_lost:.1f}" if row.review else "-",
            rating,
        )
    yield table
    yield from (plain(f"({number}) {note}", "faint") for number, note in enumerate(notes, 1))

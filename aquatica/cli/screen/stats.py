"""A player's results, losses over time, and costly mistakes."""

import shlex
import time

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from aquatica.bots.levels import LADDER
from aquatica.cli.screen.console import heading, plain
from aquatica.progress.stats import Stats
from aquatica.session.seats import bot_name
from aquatica.text.i18n import _

_BAR = 24
_MISTAKES = 5


def stats_page(stats: Stats) -> Group:
    if not stats.levels:
        return Group(_("You have not finished a game against a bot yet."))
    parts: list[RenderableType] = [heading(_("Results")), _results(stats), plain(stats.rating_text)]
    if stats.games:
        note = _("Shorter is better. A * marks a game with a hint or an undo, which is not rated.")
        parts += ["", heading(_("Loss per decision")), _losses(stats), plain(note, "faint")]
    if stats.mistakes:
        parts += ["", heading(_("The mistakes that cost most"))]
    for row in stats.mistakes[:_MISTAKES]:
        message = _("{kind}: {count} in all, costing {loss} of a win. See round {round} of:")
        text = message.format(
            kind=row.title, count=row.count, loss=f"{row.loss:.0%}", round=row.round
        )
        command = plain(f"  aquatica-ai review {shlex.quote(row.file)}", "key")
        command.no_wrap, command.overflow = True, "ignore"
        parts += [plain(text), command]
    return Group(*parts)


def _results(stats: Stats) -> Table:
    table = Table(box=None, pad_edge=False, header_style="faint")
    table.add_column(_("Opponent"))
    for title in (_("Rating"), _("Players"), _("Games"), _("Wins"), _("With help")):
        table.add_column(title, justify="right")
    for row in stats.levels:
        figures = (
            LADDER.get(row.opponent, "-"),
            row.players,
            row.games,
            f"{row.wins:.3g}",
            row.helped,
        )
        table.add_row(plain(bot_name(row.opponent)), *map(str, figures))
    return table


def _losses(stats: Stats) -> Table:
    table, most = Table.grid(padding=(0, 1)), max(game.mean_loss for game in stats.games) or 1
    for game in stats.games:
        table.add_row(
            plain(time.strftime("%Y-%m-%d", time.localtime(game.result.time)), "faint"),
            plain(bot_name(game.result.opponent) + "*" * game.result.was_helped),
            f"{game.mean_loss:.1%}",
            Text("█" * round(_BAR * game.mean_loss / most), "warning"),
        )
    return table

"""A review: the graph, luck against skill, and the decisions that cost most."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.live import Live
from rich.table import Table
from rich.text import Text

from aquatica.cli.screen.console import hanging, heading, make_console, plain
from aquatica.coach import report
from aquatica.coach.review import Decision, Review, losses_by_kind
from aquatica.coach.story import story
from aquatica.coach.verdicts import Mark
from aquatica.game.turns import round_of
from aquatica.text.i18n import _, ngettext

_ROWS = 10
_AXIS = 5
_WIDEST = 100
_STYLES = {Mark.INACCURACY: "faint", Mark.MISTAKE: "warning", Mark.BLUNDER: "bad"}


class Graph:
    """One seat's chance to win, filled in below, over the marks of its decisions."""

    def __init__(self, review: Review, seat: int) -> None:
        self.review, self.seat = review, seat

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        graph, width = (
            self.review.curve(self.seat),
            max(10, min(options.max_width, _WIDEST) - _AXIS - 1),
        )
        turns = max(1, graph[-1].turn)
        known = [moment.win[self.seat - 1] for moment in graph]
        wins = np.interp(np.linspace(0, turns, width), [moment.turn for moment in graph], known)
        halves = np.rint(wins * 2 * _ROWS).astype(int).tolist()
        labels = {_ROWS - 1: "100%", _ROWS // 2 - 1: "50%", 0: "0%"}
        for row in reversed(range(_ROWS)):
            blank = "·" if row == _ROWS // 2 - 1 else " "
            cells = ["█" if n >= 2 * row + 2 else "▄" if n > 2 * row else blank for n in halves]
            axis = f"{labels.get(row, ''):>{_AXIS - 1}}│"
            yield Text.assemble((axis, "faint"), ("".join(cells).rstrip(), "open"))

        def column(turn: int) -> int:
            return _AXIS + round(turn / turns * (width - 1))

        marks = Text(" " * (_AXIS + width + 1))
        for decision in self.review.worst([self.seat], count=width):
            assert decision.mark
            sign, at = report.SIGNS[decision.mark], column(decision.turn - 1)
            if marks.plain[at - 1 : at + len(sign) + 1].isspace():  # else a worse one is there
                styled = sign, _STYLES[decision.mark]
                marks = Text.assemble(marks[:at], styled, marks[at + len(sign) :])
        marks.rstrip()
        if marks:
            yield marks
        rounds = _("round")[:_AXIS]
        for turn in range(0, turns, self.review.game.players):
            number = str(round_of(turn + 1, self.review.game.players))
            if len(rounds) < column(turn) <= _AXIS + width - len(number):
                rounds = rounds.ljust(column(turn)) + number
        yield plain(rounds, "faint")


@contextmanager
def graph_so_far(names: Sequence[str], seat: int) -> Iterator[Callable[[Review], None]]:
    """For a review's `on_update`. At a terminal the graph fills in, and leaves no trace."""
    console = make_console(stderr=True)
    if not console.is_interactive:
        yield lambda so_far: None
        return
    with Live(console=console, transient=True, auto_refresh=False, redirect_stdout=False) as live:

        def show(so_far: Review) -> None:
            done = _("Reviewing: {done} of {total}").format(done=so_far.done, total=so_far.total)
            title = heading(_("Chance to win"), names[seat - 1])
            live.update(Group(title, Graph(so_far, seat), plain(done, "faint")), refresh=True)

        yield show


def review_page(review: Review, names: Sequence[str], seats: Collection[int]) -> Group:
    """`seats` are those whose graphs and decisions are shown."""
    parts: list[RenderableType] = []
    for seat in list(seats)[:1]:
        parts += [heading(_("The story")), *map(plain, story(review, seat, names)), ""]
    for seat in list(seats)[: 1 if review.game.players == 2 else None]:
        parts += [heading(_("Chance to win"), names[seat - 1]), Graph(review, seat)]

    table = Table(box=None, pad_edge=False)
    table.add_column(style="faint")
    for name in names:
        table.add_column(plain(name), justify="right", overflow="fold")
    for title, values in report.summary_rows(review):
        table.add_row(title, *values)
    parts += ["", heading(_("Luck and skill")), table, plain(report.legend(), "faint")]
    if swings := review.swings():
        events = (plain(report.luck_text(review, event, names)) for event in swings)
        parts += ["", heading(_("The cards that mattered most"))]
        parts.append(hanging(*(("-", event) for event in events), gap=1))

    rows = []
    for decision in review.notable(seats):
        first = plain(report.headline(decision, names), "heading")
        lines = [first, *(plain(line) for line in report.better_turn(decision))]
        sign = plain(report.SIGNS[mark], _STYLES[mark]) if (mark := decision.mark) else "-"
        rows.append((sign, Text("\n").join(lines)))
    found = hanging(*rows) if rows else _("No decision cost enough to be marked.")
    return Group(*parts, "", heading(_("Decisions to learn from")), found)


def losses_page(player: str, games: int, files: Mapping[Decision, str]) -> Group:
    """One player's losses by kind, over many games. `files` names the game of each decision."""
    table = Table(box=None, pad_edge=False, header_style="faint")
    table.add_column(_("kind"), overflow="fold")
    for title in (_("decisions"), _("chance lost a game"), _("points lost a game")):
        table.add_column(title, justify="right")
    table.add_column(_("the costliest"), overflow="fold")
    for row in losses_by_kind(files):
        where = _("{file}, round {round}").format(file=files[row.example], round=row.example.round)
        figures = str(row.count), f"{row.loss / games:.0%}", f"{row.points_lost / games:.1f}"
        table.add_row(row.kind.label, *figures, plain(where))
    note = ngettext("{n} game", "{n} games", games).format(n=games)
    return Group(heading(_("Losses by kind"), _(", ").join([player, note])), table)

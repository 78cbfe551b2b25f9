"""A search that goes on until the user stops it."""

import signal
import sys

from aquatica.bots import Analysis, Bot, Budget
from aquatica.game import View
from aquatica.game.narrate import describe_move
from aquatica.text.i18n import _
from aquatica.text.typed import printable
from search.run import Monitor
from search.tree import MAX_ITERATIONS


def think_until_stopped(bot: Bot, view: View, seed: int) -> Analysis:
    """The answer so far goes to standard error: on one line at a terminal, else a line a report."""
    in_place = sys.stderr.isatty()

    def show(analysis: Analysis) -> None:
        message = _("{seconds} s, {iterations} iterations: {move}")
        text = message.format(
            seconds=round(analysis.seconds),
            iterations=f"{analysis.iterations:,}",
            move=printable(describe_move(view, analysis.best)),
        )
        print(
            f"{text[:78]:78}" if in_place else text, end="\r" if in_place else "\n", file=sys.stderr
        )

    monitor, budget = Monitor(report=show), Budget(MAX_ITERATIONS) if bot.is_built_in else None
    bot.prepare(view.setup)
    before = signal.signal(signal.SIGINT, lambda number, frame: monitor.stop.set())
    try:
        print(_("Thinking. Press Ctrl-C for the answer."), file=sys.stderr)
        return bot.analyse(view, seed, budget, monitor=monitor)
    finally:
        signal.signal(signal.SIGINT, before)
        print(file=sys.stderr)

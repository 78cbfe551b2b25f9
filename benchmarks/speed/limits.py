"""Whether a search keeps to its memory and its time, and stops when it is told to."""

import contextlib
import multiprocessing
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from functools import partial

from aquatica.bots import Bot, Budget
from aquatica.extras import require
from aquatica.game import View
from benchmarks.speed.measure import Options, Row, positions, timed, warm_bot
from search.tree import NODE

_SEARCHES = ("ismcts", "guided")
_MIB = 1 << 20
_BESIDE_THE_TREES = 2
"""MiB allowed for what is not nodes: the threads' stacks and scratch space, and Python's own."""


def memory(options: Options) -> Iterator[Row]:
    yield Row("A node", "", f"{NODE.itemsize} bytes", "≤ 32", NODE.itemsize <= 32)
    require("psutil", extra="benchmarks", purpose="Measuring memory")
    cap, seconds = options.memory_cap, options.memory_seconds
    # In a new process, which has no freed memory that the trees could take unnoticed.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        growth, iterations = process.submit(_watch_search, cap, seconds).result()
    yield Row(
        f"Memory taken by a {seconds:g} s search, `guided:memory={cap}`",
        f"{iterations:,} iterations",
        f"{growth:.1f} MiB",
        f"≤ {cap} + {_BESIDE_THE_TREES}",
        growth <= cap + _BESIDE_THE_TREES,
    )


def _watch_search(cap: int, seconds: float) -> tuple[float, int]:
    """The most that the process grew, in MiB, and the iterations done."""
    import psutil

    view, process = positions()[1].view(), psutil.Process()
    bot = warm_bot(f"guided:memory={cap}", view, threads=None)
    before = peak = process.memory_info().rss
    with ThreadPoolExecutor(1) as thread:
        search = thread.submit(bot.analyse, view, 0, Budget(ms=1000 * seconds))
        while wait([search], timeout=0.02).not_done:
            peak = max(peak, process.memory_info().rss)
    return (peak - before) / _MIB, search.result().iterations


def time_limits(options: Options) -> Iterator[Row]:
    view = positions()[1].view()
    bots = [warm_bot(spec, view, threads=None) for spec in _SEARCHES]
    for ms in (10, 100, options.scaled(400)):
        taken = [
            1000 * timed(partial(think, view, seed, Budget(ms=ms)), time.perf_counter)
            for seed in range(options.repeats)
            for bot in bots
            for think in (bot.choose, bot.analyse)
        ]
        worst, allowed = max(abs(one - ms) for one in taken), max(20, ms / 10)
        figures = f"{min(taken):.1f} to {max(taken):.1f} ms in {len(taken)} searches"
        what = f"A limit of {ms} ms: the worst miss"
        yield Row(what, figures, f"{worst:.1f} ms", f"≤ {allowed:g}", worst <= allowed)


def interrupts(options: Options) -> Iterator[Row]:
    view = positions()[1].view()
    bots = [warm_bot(spec, view, threads=None) for spec in _SEARCHES]
    waits = [
        1000 * _answer_to_ctrl_c(bot, view, 0.05 + 0.0137 * repeat)
        for repeat in range(options.repeats)
        for bot in bots
    ]
    what, worst = "Ctrl-C in a search: the longest wait", max(waits)
    yield Row(what, f"{len(waits)} searches", f"{worst:.1f} ms", "≤ 100", worst <= 100)


def _answer_to_ctrl_c(bot: Bot, view: View, delay: float) -> float:
    """Counted from when the signal is due, so a wait for the interpreter's lock counts too."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    due = time.perf_counter() + delay
    with contextlib.suppress(KeyboardInterrupt):
        threading.Timer(delay, signal.raise_signal, [signal.SIGINT]).start()
        bot.choose(view, 0, Budget(ms=5000))
    signal.signal(signal.SIGINT, previous)
    return time.perf_counter() - due

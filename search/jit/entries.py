"""Functions that Python calls and that run compiled. The first call imports Numba."""

import atexit
import contextlib
import functools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, cast

from search.jit.decorators import F

_notifier: Callable[[str], None] | None = None
_is_helper = False
"""Whether this process only fills the cache for another."""
_loading = threading.RLock()
_announced = threading.Event()
_also_on_miss: ContextVar[Callable[[], object] | None] = ContextVar("also_on_miss", default=None)

COMPILING = "Compiling for this machine. This happens once, and takes about half a minute."


class _Entry:
    def __init__(self, function: Callable[..., Any]) -> None:
        functools.update_wrapper(self, function)
        self.function = function
        self.compiled: Callable[..., Any] | None = None

    def __call__(self, *args: Any) -> Any:
        return (self.compiled or self.load(args))(*args)

    def load(self, args: tuple[Any, ...]) -> Callable[..., Any]:
        if self.compiled is not None:  # without the lock, which another compile may hold for long
            return self.compiled
        with _loading:
            if self.compiled is None:
                if is_interpreted():
                    self.compiled = self.function
                else:
                    from search.jit.compiler import compile_entry

                    self.compiled = compile_entry(self.function, args, _on_miss, not _is_helper)
            return self.compiled


def _on_miss() -> None:
    if not _announced.is_set():
        _announced.set()
        notify(COMPILING)
    if also := _also_on_miss.get():
        also()


def entry(function: F) -> F:
    """A compiled function that Python can call. It releases the GIL, and is cached on disk.

    It is compiled for the types of its first call. It takes arrays and numbers, and returns a
    number or nothing.
    """
    return cast(F, _Entry(function))


def load(function: Callable[..., Any], *args: Any) -> None:
    """Compile an entry for arguments of these types, or fetch it from the cache. It is not run."""
    cast(_Entry, function).load(args)


_RUN_PICKLED = (
    "import gc, os, pickle, sys; gc.disable(); sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from search.jit import entries; entries._is_helper = True; pickle.load(sys.stdin.buffer)(); "
    "os._exit(0)"
)
"""Collecting the compiler's garbage, on the way or at the exit, would keep the caller waiting."""


def load_side_by_side(
    first: Callable[[], object], second: Callable[[], object], cores: int
) -> None:
    """Call two functions that load entries.

    Numba compiles on one core. So if `first` has to compile and there is a core to spare, another
    process runs `second` meanwhile, and leaves its entries in the cache. If that fails, they are
    compiled here. The other process compiles no `shared` kernel, so `second` must run none.
    """
    started: list[subprocess.Popen[bytes]] = []

    def start() -> None:
        _also_on_miss.set(None)
        with contextlib.suppress(OSError):
            command, quiet = [sys.executable, "-P", "-c", _RUN_PICKLED], subprocess.DEVNULL
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
            started.append(process)
            atexit.register(process.kill)  # the caller may be a daemon thread
            assert process.stdin is not None
            with process.stdin:
                process.stdin.write(pickle.dumps(sys.path) + pickle.dumps(second))

    token = _also_on_miss.set(start if cores > 1 else None)
    try:
        first()
        for process in started:
            process.wait()
    finally:
        _also_on_miss.reset(token)
        for process in started:
            process.kill()
            process.wait()
    second()


def is_loaded(function: Callable[..., Any]) -> bool:
    """Whether a call of this entry would start without delay."""
    return cast(_Entry, function).compiled is not None


def is_interpreted() -> bool:
    """Whether `NUMBA_DISABLE_JIT` is set, so that entries run as plain Python."""
    return os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


def set_notifier(notifier: Callable[[str], None] | None) -> None:
    """Choose who hears that a compile has started. `None` means standard error."""
    global _notifier
    _notifier = notifier


def notify(message: str) -> None:
    """Tell the user of a long wait."""
    if _notifier is None:
        with contextlib.suppress(OSError):
            print(message, file=sys.stderr, flush=True)
    else:
        _notifier(message)

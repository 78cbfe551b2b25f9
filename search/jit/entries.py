"""Functions that Python calls and that run compiled. The first call imports Numba."""

import contextlib
import functools
import os
import sys
import threading
from collections.abc import Callable
from typing import Any, cast

from search.jit.decorators import F

_notifier: Callable[[str], None] | None = None
_loading = threading.RLock()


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

                    self.compiled = compile_entry(self.function, args, notify)
            return self.compiled


def entry(function: F) -> F:
    """A compiled function that Python can call. It releases the GIL, and is cached on disk.

    It is compiled for the types of its first call. It takes arrays and numbers, and returns a
    number or nothing.
    """
    return cast(F, _Entry(function))


def load(function: Callable[..., Any], *args: Any) -> None:
    """Compile an entry for arguments of these types, or fetch it from the cache. It is not run."""
    cast(_Entry, function).load(args)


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

"""Mark functions for compiling, without importing Numba until one of them has to run.

A `kernel` stays the plain Python function that it was, and is compiled into each `entry` that
reaches it. So the same source runs at once in the interpreter, and fast in a search.
"""

import functools
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, cast

Record: TypeAlias = Any
"""One element of a NumPy structured array. Its fields are read and set as `record["name"]`."""

F = TypeVar("F", bound=Callable[..., Any])
Emitter: TypeAlias = Callable[[Any, Any, Any, Any], Any]


@dataclass(frozen=True)
class Mark:
    """How a function is compiled: from its source, or by `emit` into a value of type `returns`."""

    inline: bool = False
    emit: Emitter | None = None
    returns: str = ""


marks: dict[Callable[..., Any], Mark] = {}
_notifier: Callable[[str], None] | None = None
_loading = threading.RLock()


def kernel(function: F) -> F:
    """Let compiled code call this function. It cannot allocate: that fails to compile."""
    marks[function] = Mark()
    return function


def inlined(function: F) -> F:
    """A `kernel` on the hottest path, which is copied into its callers."""
    marks[function] = Mark(inline=True)
    return function


def specialised(game: str) -> Callable[[F], F]:
    """A `kernel` that a factory makes once for each game.

    Numba links functions by name, so two games' closures of one name would run each other's code.
    """

    def decorate(function: F) -> F:
        function.__qualname__ = f"{game}.{function.__name__}"
        return kernel(function)

    return decorate


def native(emit: Emitter, returns: str) -> Callable[[F], F]:
    """Compile calls as the LLVM code from `emit`. The function's body serves the interpreter."""

    def decorate(function: F) -> F:
        marks[function] = Mark(emit=emit, returns=returns)
        return function

    return decorate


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
    """A door from Python into compiled code, which releases the GIL and is cached on disk.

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
    if _notifier is None:
        print(message, file=sys.stderr, flush=True)
    else:
        _notifier(message)

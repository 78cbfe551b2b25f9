"""Mark the functions that compiled code may call. This does not import Numba.

A `kernel` stays the plain Python function that it was, and is compiled into each `entry` that
reaches it. So the same source runs at once in the interpreter, and fast in a search.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Record: TypeAlias = Any
"""One element of a NumPy structured array. Its fields are read and set as `record["name"]`."""
Array: TypeAlias = NDArray[np.void]
"""An array of records."""

F = TypeVar("F", bound=Callable[..., Any])
Emitter: TypeAlias = Callable[[Any, Any, Any, Any], Any]


@dataclass(frozen=True)
class Lowering:
    """How a function is compiled: from its source, or by `emit` into a value of type `returns`."""

    inline: bool = False
    emit: Emitter | None = None
    returns: str = ""
    shared_for: tuple[DTypeLike, ...] | None = None


marks: dict[Callable[..., Any], Lowering] = {}


def kernel(function: F) -> F:
    """Let compiled code call this function. It cannot allocate: that fails to compile."""
    marks[function] = Lowering()
    return function


def inlined(function: F) -> F:
    """A `kernel` on the hottest path, which is copied into its callers."""
    marks[function] = Lowering(inline=True)
    return function


def shared(*types: DTypeLike) -> Callable[[F], F]:
    """A large `kernel` that is compiled once, for all the entries that reach it.

    It takes a record or a number of each of these types, and returns nothing.
    """

    def decorate(function: F) -> F:
        marks[function] = Lowering(shared_for=types)
        return function

    return decorate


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
        marks[function] = Lowering(emit=emit, returns=returns)
        return function

    return decorate


class CompileError(TypeError):
    """Code that cannot be compiled. The message says where, and what to change."""

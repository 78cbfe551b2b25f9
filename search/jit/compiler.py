"""Hand the marked functions to Numba."""

import functools
import gc
import inspect
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.errors import UnsupportedBytecodeError
from numba.extending import lower_builtin, type_callable

from search.jit.cache import Cache, references
from search.jit.decorators import CompileError, Lowering, marks
from search.jit.numba_internals import Link, compile_cached, emit_call, lower_kernel

_registered: set[Callable[..., Any]] = set()


def compile_entry(
    function: Callable[..., Any], args: tuple[Any, ...], on_miss: Callable[[], None], links: bool
) -> Any:
    """The compiled form of `function` for arguments like `args`, from the cache if it is there.

    Without `links`, the `shared` kernels that it calls are left out, and it must not reach them.
    """
    for _, _, callee in references(function):
        if inspect.isfunction(callee) and callee in marks and marks[callee].shared_for:
            link = _link(callee)
            if links and not link.is_made:
                link.make(_compile(callee, link.signature.args, on_miss))
    return _compile(function, tuple(map(numba.typeof, args)), on_miss)


@functools.cache
def _link(function: Callable[..., Any]) -> Link:
    args = (numba.from_dtype(np.dtype(one)) for one in marks[function].shared_for or ())
    return Link(f"{function.__module__}.{function.__qualname__}", types.none(*args))


def _compile(
    function: Callable[..., Any], arg_types: tuple[Any, ...], on_miss: Callable[[], None]
) -> Any:
    def before_compiling() -> None:
        on_miss()
        for marked, mark in list(marks.items()):
            if marked not in _registered:
                _registered.add(marked)
                _register(marked, mark)

    collecting = gc.isenabled()
    gc.disable()  # the compiler makes millions of objects, and frees few
    try:
        return compile_cached(function, arg_types, Cache(function), before_compiling)
    except (numba.NumbaError, UnsupportedBytecodeError) as error:
        raise CompileError(_explain(function, str(error))) from None
    finally:
        if collecting:
            gc.enable()


def _register(function: Callable[..., Any], mark: Lowering) -> None:
    """Teach Numba the type of a call to `function`, and the code for one."""
    lowered = functools.cache(lambda args: lower_kernel(function, args, mark.inline))

    @functools.wraps(function)
    def signature_for(*given: Any) -> Any:
        if mark.shared_for:
            return _link(function).signature
        # Every whole number is passed as an int64, so that a function is lowered only once.
        args = tuple(
            types.int64 if isinstance(arg, types.Integer) else types.unliteral(arg) for arg in given
        )
        return getattr(types, mark.returns)(*args) if mark.emit else lowered(args).signature

    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if mark.shared_for:
            return _link(function).emit_call(context, builder, args)
        return emit_call(context, builder, lowered(signature.args), args)

    type_callable(function)(lambda context: signature_for)
    lower_builtin(function, types.VarArg(types.Any))(mark.emit or call)


def _explain(function: Callable[..., Any], complaint: str) -> str:
    """Numba's complaint, or the plain cause if it is about a function that lacks `@kernel`."""
    for caller, name, value in references(function):
        called = inspect.unwrap(value) if callable(value) else None
        if inspect.isfunction(called) and value not in marks and f"'{name}'" in complaint:
            if called.__module__.partition(".")[0] == "numpy":
                continue
            place = f"{called.__code__.co_filename}, line {called.__code__.co_firstlineno}"
            return (
                f"{place}: compiled code ({caller.__name__}) calls {called.__name__}, "
                "so mark it with @kernel"
            )
    return f"{function.__name__} cannot be compiled: {complaint}"

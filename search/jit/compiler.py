"""Hand the marked functions to Numba. This is the only module that imports it at the top."""

import threading
from collections.abc import Callable
from typing import Any

import numba
from numba.core import types
from numba.core.typing import templates
from numba.extending import lower_builtin

from search.jit import cache
from search.jit.decorators import Mark, marks

COMPILING = "Compiling for this machine. This happens once, and takes up to half a minute."

# Without the runtime there is no reference counting in the loops, and no way to allocate.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_registered: set[Callable[..., Any]] = set()
_announced = threading.Event()


def compile_entry(
    function: Callable[..., Any], args: tuple[Any, ...], notify: Callable[[str], None]
) -> Callable[..., Any]:
    """The compiled form of `function` for arguments like `args`, from the cache if it is there."""
    signature = tuple(numba.typeof(arg) for arg in args)
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)

    def before_compiling() -> None:
        if not _announced.is_set():
            _announced.set()
            notify(COMPILING)
        for marked, mark in list(marks.items()):
            if marked not in _registered:
                _registered.add(marked)
                (_register_native if mark.emit else _register_kernel)(marked, mark)
        dispatcher.targetctx.refresh()

    cache.attach(dispatcher, function, before_compiling)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    compiled: Callable[..., Any] = dispatcher
    return compiled


def _widen(args: tuple[Any, ...]) -> tuple[Any, ...]:
    """Pass every whole number as an int64, so that a function is compiled only once."""
    return tuple(types.int64 if isinstance(arg, types.Integer) else arg for arg in args)


def _register_kernel(function: Callable[..., Any], mark: Mark) -> None:
    def implementation(*args: Any) -> Callable[..., Any]:
        return function

    options = {**_OPTIONS, "forceinline": mark.inline}
    overload = templates.make_overload_template(function, implementation, options, False, "never")

    class Widening(overload):  # type: ignore[misc, valid-type]
        def generic(self, args: Any, kws: Any) -> Any:
            return super().generic(_widen(args), kws)

    templates.infer_global(function, types.Function(Widening))


def _register_native(function: Callable[..., Any], mark: Mark) -> None:
    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            return templates.signature(getattr(types, mark.returns), *_widen(args))

    templates.infer_global(function, types.Function(Typing))
    lower_builtin(function, types.VarArg(types.Any))(mark.emit)

"""Hand the marked functions to Numba.

Numba's own `register_jitable` optimises every function and makes machine code for it, then does
both again in each caller. Kernels here are only lowered, and all that work is done once, for the
entry. That halves the first run's wait. It uses `numba.core`, so pyproject.toml bounds the version.
"""

import gc
import threading
from collections.abc import Callable
from typing import Any

import numba
from numba.core import compiler, types
from numba.core.registry import cpu_target
from numba.core.typing import templates
from numba.extending import lower_builtin

from search.jit import cache
from search.jit.decorators import Mark, marks

COMPILING = "Compiling for this machine. This happens once, and takes about half a minute."

# Without the runtime there is no reference counting in the loops, and no way to allocate.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_registered: set[Callable[..., Any]] = set()
_announced = threading.Event()


def compile_entry(
    function: Callable[..., Any], args: tuple[Any, ...], notify: Callable[[str], None]
) -> Callable[..., Any]:
    """The compiled form of `function` for arguments like `args`, from the cache if it is there."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)

    def before_compiling() -> None:
        if not _announced.is_set():
            _announced.set()
            notify(COMPILING)
        for marked, mark in list(marks.items()):
            if marked not in _registered:
                _registered.add(marked)
                _register(marked, mark)
        dispatcher.targetctx.refresh()

    cache.attach(dispatcher, function, before_compiling)
    collecting = gc.isenabled()
    gc.disable()  # the compiler makes millions of objects, and frees few
    try:
        dispatcher.compile(tuple(numba.typeof(arg) for arg in args))
    finally:
        if collecting:
            gc.enable()
    dispatcher.disable_compile()
    compiled: Callable[..., Any] = dispatcher
    return compiled


def _register(function: Callable[..., Any], mark: Mark) -> None:
    """Teach Numba the type of a call to `function`, and the code for one."""
    lowered: dict[tuple[Any, ...], Any] = {}

    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            # Every whole number is passed as an int64, so that a function is lowered only once.
            args = tuple(
                types.int64 if isinstance(arg, types.Integer) else types.unliteral(arg)
                for arg in args
            )
            if mark.emit is not None:
                return templates.signature(getattr(types, mark.returns), *args)
            if args not in lowered:
                lowered[args] = _lower(function, args, mark.inline)
            return lowered[args].signature

    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = lowered[signature.args]
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, args)

    templates.infer_global(function, types.Function(Typing))
    lower_builtin(function, types.VarArg(types.Any))(mark.emit or call)


def _lower(function: Callable[..., Any], args: tuple[Any, ...], inline: bool) -> Any:
    """Turn a kernel into LLVM code that is only ever linked into its callers."""
    flags = compiler.Flags()
    options = {**_OPTIONS, "nopython": True, "no_cpython_wrapper": True, "forceinline": inline}
    cpu_target.options.parse_as_flags(flags, options)
    flags.no_compile = True
    context = cpu_target.target_context
    library = context.codegen().create_library(function.__qualname__)
    library._optimize_functions = library._optimize_final_module = lambda *module: None
    library._finalize_final_module = lambda: setattr(library, "_finalized", True)
    return compiler.compile_extra(
        cpu_target.typing_context, context, function, args, None, flags, {}, library=library
    )

"""All that this project uses of Numba's private API. It is why pyproject.toml bounds the version.

Each part says what the public API lacks.
"""

import pickle
from collections.abc import Callable
from typing import Any

import numba
from numba.core import caching, cgutils, compiler, serialize
from numba.core.registry import cpu_target

from search.jit.cache import Cache

__all__ = ["cgutils", "compile_cached", "emit_call", "lower_kernel", "target_processor"]

# No public option turns off the runtime, whose reference counting slows every call with an array.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def lower_kernel(function: Callable[..., Any], args: tuple[Any, ...], inline: bool) -> Any:
    """Turn a kernel into LLVM code that is only ever linked into its callers.

    The public `register_jitable` optimises each kernel and makes machine code for it, then does
    both again in every caller. Doing that once, for the entry, halves the first run's wait.
    """
    flags = compiler.Flags()
    options = {**_OPTIONS, "nopython": True, "no_cpython_wrapper": True, "forceinline": inline}
    cpu_target.options.parse_as_flags(flags, options)
    flags.no_compile = True
    context = cpu_target.target_context
    library = context.codegen().create_library(function.__qualname__)
    library._optimize_functions = library._optimize_final_module = lambda *module: None
    library._finalize_final_module = lambda: setattr(library, "_finalized", True)
    library.callees = []
    return compiler.compile_extra(
        cpu_target.typing_context, context, function, args, None, flags, {}, library=library
    )


def emit_call(context: Any, builder: Any, kernel: Any, args: Any) -> Any:
    """Call a kernel that `lower_kernel` made.

    Only the entry links kernels in, each once. Numba would copy each into every caller on the way.
    """
    caller, needed = context.active_code_library, [kernel.library, *kernel.library.callees]
    if hasattr(caller, "callees"):
        caller.callees = list(dict.fromkeys(caller.callees + needed))
    else:
        context.add_linking_libs(needed)
    return context.call_internal(builder, kernel.fndesc, kernel.signature, args)


def target_processor(context: Any) -> tuple[str, str]:
    """The name and features of the processor compiled for, which need not be this machine's."""
    _, name, features = context.codegen().magic_tuple()
    return name, features


def compile_cached(
    function: Callable[..., Any], args: tuple[Any, ...], cache: Cache, on_miss: Callable[[], None]
) -> Any:
    """The compiled `function` from `cache`; or else call `on_miss`, compile it, and store it.

    The public `cache=True` notices a change only in the entry's own file, and runs damaged code.
    """

    def key(codegen: Any) -> str:
        return repr(([str(arg) for arg in args], codegen.magic_tuple()))

    class Adapter(caching.NullCache):  # type: ignore[misc]
        def load_overload(self, signature: Any, context: Any) -> Any:
            if stored := cache.read(key(context.codegen())):
                return compiler.CompileResult._rebuild(context, *pickle.loads(stored))
            on_miss()
            context.refresh()
            return None

        def save_overload(self, signature: Any, result: Any) -> None:
            cache.write(key(result.codegen), serialize.dumps(result._reduce()))

    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = Adapter()
    dispatcher.compile(args)
    dispatcher.disable_compile()
    return dispatcher

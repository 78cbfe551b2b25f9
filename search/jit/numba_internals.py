"""All that this project uses of Numba's private API. It is why pyproject.toml bounds the version.

Each part says what the public API lacks.
"""

import ctypes
import pickle
from collections.abc import Callable
from typing import Any

import llvmlite.binding
import numba
from llvmlite import ir
from numba.core import caching, cgutils, compiler, serialize
from numba.core.registry import cpu_target

from search.jit.cache import Cache

__all__ = ["Link", "cgutils", "compile_cached", "emit_call", "lower_kernel", "target_processor"]

# No public option turns off the runtime, whose reference counting slows every call with an array.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Flags(compiler.Flags):  # type: ignore[misc]
    """Numba compares flags for each operator that it types, which took a tenth of its time."""

    def __hash__(self) -> int:
        return 0

    def __eq__(self, other: Any) -> bool:
        return bool(self._values == getattr(other, "_values", None))


def lower_kernel(function: Callable[..., Any], args: tuple[Any, ...], inline: bool) -> Any:
    """Turn a kernel into LLVM code that is only ever linked into its callers.

    The public `register_jitable` optimises each kernel and makes machine code for it, then does
    both again in every caller. Doing that once, for the entry, halves the first run's wait.
    """
    flags = _Flags()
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


class Link:
    """The address of code that is compiled apart, under a name that its callers know it by.

    So a caller can be compiled first, even by another process. Numba would copy the code into it.
    """

    def __init__(self, name: str, signature: Any) -> None:
        self.signature, self._name = signature, name
        self._address, self._dispatcher = ctypes.c_void_p(), None
        llvmlite.binding.add_symbol(name, ctypes.addressof(self._address))

    @property
    def is_made(self) -> bool:
        return self._dispatcher is not None

    def make(self, dispatcher: Any) -> None:
        [result] = dispatcher.overloads.values()
        self._address.value = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
        self._dispatcher = dispatcher

    def emit_call(self, context: Any, builder: Any, args: Any) -> Any:
        convention, types = context.call_conv, (self.signature.return_type, self.signature.args)
        address = builder.module.globals.get(self._name) or ir.GlobalVariable(
            builder.module, convention.get_function_type(*types).as_pointer(), self._name
        )
        status, result = convention.call_function(builder, builder.load(address), *types, args)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result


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

"""The compile cache: never stale, and never a reason to fail.

Numba notices a change only in an entry's own file. Here each entry gets a folder named for a hash
of every source file and constant that it reaches, so a change anywhere starts a new folder.
"""

import contextlib
import hashlib
import os
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching

from search.jit.decorators import marks


def cache_dir() -> Path:
    """`NUMBA_CACHE_DIR` if it is set, else the user's cache folder."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("aquatica-ai"))


def attach(dispatcher: Any, function: Callable[..., Any], on_miss: Callable[[], None]) -> None:
    """Give `dispatcher` a disk cache. `on_miss` runs whenever it has to compile."""
    folder = cache_dir() / "compiled" / f"{function.__name__}-{fingerprint(function)}"
    dispatcher._cache = _Cache(folder, on_miss)


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of all that the compiled form of `function` depends on."""
    files = set(Path(__file__).parent.glob("*.py"))
    facts = {numba.__version__, sys.version, f"bounds={numba.config.BOUNDSCHECK}"}
    seen, waiting = {function}, [function]
    while waiting:
        current = waiting.pop()
        files.add(Path(current.__code__.co_filename))
        for name, value in _references(current):
            if isinstance(value, types.FunctionType) and value in marks:
                facts.add(f"{current.__qualname__} calls {value.__qualname__} as {name}")
                if value not in seen:
                    seen.add(value)
                    waiting.append(value)
            elif isinstance(value, int | float | tuple):
                facts.add(f"{current.__qualname__} reads {name}={value!r}")
    facts.update(hashlib.sha256(file.read_bytes()).hexdigest() for file in files)
    return hashlib.sha256("\n".join(sorted(facts)).encode()).hexdigest()[:16]


def _references(function: Any) -> Iterator[tuple[str, Any]]:
    code = function.__code__
    for name in code.co_names:
        value = function.__globals__.get(name)
        yield name, value
        if isinstance(value, types.ModuleType):
            yield from ((member, vars(value).get(member)) for member in code.co_names)
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        yield name, cell.cell_contents


class _Cache(caching.NullCache):  # type: ignore[misc]
    """One file for each signature and processor, behind a checksum.

    Damaged machine code could crash the process or run wrongly, so it must never be loaded.
    """

    def __init__(self, folder: Path, on_miss: Callable[[], None]) -> None:
        self._folder = folder
        self._on_miss = on_miss

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        from numba.core import compiler, serialize

        with contextlib.suppress(OSError):
            stored = self._path(sig, target_context.codegen()).read_bytes()
            if hashlib.sha256(stored[32:]).digest() == stored[:32]:
                payload = serialize.cloudpickle.loads(stored[32:])
                return compiler.CompileResult._rebuild(target_context, *payload)
        self._on_miss()
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        from numba.core import serialize

        payload = serialize.dumps(data._reduce())
        path = self._path(sig, data.codegen)
        partial = path.with_suffix(f".{os.getpid()}")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(hashlib.sha256(payload).digest() + payload)
            partial.replace(path)
        except OSError:
            with contextlib.suppress(OSError):
                partial.unlink()

    def _path(self, sig: Any, codegen: Any) -> Path:
        key = repr(([str(arg) for arg in sig], codegen.magic_tuple()))
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.bin"

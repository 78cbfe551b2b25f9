"""The compile cache: never stale, and never a reason to fail.

Each entry gets a folder named for a hash of every source file and constant that it reaches, so a
change anywhere starts a new folder.
"""

import contextlib
import enum
import hashlib
import marshal
import os
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs

from search.jit.decorators import marks

_CHECKSUM_BYTES = 32


def cache_dir() -> Path:
    """`NUMBA_CACHE_DIR` if it is set, else the user's cache folder."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("aquatica-ai"))


class Cache:
    """One entry's machine code, behind a checksum: damaged code could crash, or run wrongly."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._folder = cache_dir() / "compiled" / f"{function.__name__}-{fingerprint(function)}"

    def read(self, key: str) -> bytes | None:
        with contextlib.suppress(OSError):
            stored = self._path(key).read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                return code
        return None

    def write(self, key: str, code: bytes) -> None:
        partial = self._path(key).with_suffix(f".{os.getpid()}")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(hashlib.sha256(code).digest() + code)
            partial.replace(self._path(key))
        except OSError:
            with contextlib.suppress(OSError):
                partial.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{_hash(key.encode())}.bin"


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of all that the compiled form of `function` depends on."""
    codes = {function.__code__}
    facts = {numba.__version__, sys.version, f"bounds={numba.config.BOUNDSCHECK}"}
    for caller, name, value in references(function):
        if _is_kernel(value):
            codes.add(value.__code__)
            facts.add(f"{caller.__qualname__} calls {value.__qualname__} as {name}")
        elif constant := _frozen(value):
            facts.add(f"{caller.__qualname__} reads {name}={constant}")
    files = {Path(code.co_filename) for code in codes} | set(Path(__file__).parent.glob("*.py"))
    facts.update(_hash(file.read_bytes()) for file in files if os.path.isfile(file))
    # Code typed at a prompt or in a notebook has no file.
    facts.update(_hash(marshal.dumps(c)) for c in codes if not os.path.isfile(c.co_filename))
    return _hash("\n".join(sorted(facts)).encode())


def _frozen(value: object) -> str:
    """All of a value that Numba copies into the machine code, as text. Empty for other values."""
    match value:
        case enum.EnumType():
            return _frozen(tuple(value.__members__.items()))
        case enum.Enum():
            return f"{value.name}={_frozen(value.value)}"
        case tuple():
            return f"{getattr(value, '_fields', '')}({', '.join(map(_frozen, value))})"
        case np.ndarray() | np.generic():
            return f"{value.dtype}{value.shape}{_hash(value.tobytes())}"
        case None | int() | float() | complex() | str() | bytes() | slice() | np.dtype():
            return repr(value)
        case type() | numba.types.Type():
            return f"{value!r}{getattr(value, '_fields', '')}"
    return ""


def references(function: Any) -> Iterator[tuple[Any, str, Any]]:
    """(reader, name, value) for each outer name read by `function` or a kernel that it reaches."""
    reached = [function]
    for reader in reached:
        for name, value in _outer_names(reader):
            yield reader, name, value
            if _is_kernel(value) and value not in reached:
                reached.append(value)


def _outer_names(function: Any) -> Iterator[tuple[str, Any]]:
    code = function.__code__
    for name in code.co_names:
        value = function.__globals__.get(name)
        yield name, value
        if isinstance(value, types.ModuleType):
            yield from ((member, vars(value).get(member)) for member in code.co_names)
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        yield name, cell.cell_contents


def _is_kernel(value: object) -> bool:
    return isinstance(value, types.FunctionType) and value in marks


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]

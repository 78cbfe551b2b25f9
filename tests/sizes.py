"""Test budgets that shrink when the kernels run as plain Python."""

import os

INTERPRETED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


def size(compiled, interpreted):
    """The budget for this run: `interpreted` under NUMBA_DISABLE_JIT=1, else `compiled`."""
    return interpreted if INTERPRETED else compiled

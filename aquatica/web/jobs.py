"""Long work in the background, which goes on for as long as a page asks after it."""

import contextvars
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from aquatica.coach.review import Progress

T = TypeVar("T")

_QUICK_SECONDS = 0.3
_PATIENCE_SECONDS = 3
"""Work that nobody has asked after for so long stops, and leaves the cores to the game."""


class _Unwanted(Exception):
    pass


class Job(Generic[T]):
    """`work` is given a function to report to. It must keep what it finds: it may be run again."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.progress = {"done": 0, "total": 1}
        self._work = work
        self._outcome: T | Exception | None = None
        self._thread = threading.Thread()
        self._starting = threading.Lock()
        self._last_asked = 0.0

    def result(self) -> T | None:
        """None while it is under way. It waits a moment, so that kept work needs no second ask."""
        with self._starting:
            self._last_asked = time.monotonic()
            if not self._thread.is_alive() and self._outcome is None:
                run = contextvars.copy_context().run
                self._thread = threading.Thread(target=run, args=(self._run,), daemon=True)
                self._thread.start()
        self._thread.join(_QUICK_SECONDS)
        if isinstance(outcome := self._outcome, Exception):
            self._outcome = None
            raise outcome
        return outcome

    def _run(self) -> None:
        try:
            self._outcome = self._work(self._hear)
        except _Unwanted:
            pass
        except Exception as error:  # raised again in the request that asks for the result
            self._outcome = error

    def _hear(self, done: int, total: int) -> None:
        if time.monotonic() - self._last_asked > _PATIENCE_SECONDS:
            raise _Unwanted
        self.progress = {"done": done, "total": total}

"""Long work in the background, which the page asks after until it is done."""

import contextvars
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from aquatica.coach.review import Progress
from aquatica.text.i18n import _
from aquatica.web.faces import Json
from aquatica.web.request import Refusal

T = TypeVar("T")

_QUICK_SECONDS = 0.3
_one_at_a_time = threading.Lock()


class Job(Generic[T]):
    """It starts at once. `work` is given a function to report its progress to."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.progress: Json = {"done": 0, "total": 1}
        self._outcome: T | Exception | None = None
        self._wanted = True
        run = contextvars.copy_context().run
        self._thread = threading.Thread(target=run, args=(self._work, work), daemon=True)
        self._thread.start()

    def abandon(self) -> None:
        self._wanted = False

    def result(self) -> T | None:
        """None while it is under way. It waits a moment, so that kept work needs no second ask."""
        self._thread.join(_QUICK_SECONDS)
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    def _work(self, work: Callable[[Progress], T]) -> None:
        try:
            with _one_at_a_time:
                self._outcome = work(self._hear)
        except Exception as error:  # raised again in the request that asks for the result
            self._outcome = error

    def _hear(self, done: int, total: int) -> None:
        if not self._wanted:
            raise Refusal(409, _("the game has moved on since this page last saw it"))
        self.progress = {"done": done, "total": total}

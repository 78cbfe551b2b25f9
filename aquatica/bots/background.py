"""Getting bots ready while their caller goes on talking."""

import contextvars
import math
import threading
import time
from contextlib import suppress

from aquatica.bots.base import Bot
from aquatica.engine import Setup
from aquatica.errors import AquaticaError

THREAD_NAME = "prepare bots"


class Preparer:
    """Gets bots ready in the background, for the setup that it was last given."""

    def __init__(self, *bots: Bot) -> None:
        self._bots = bots
        self._setup: Setup | None = None
        self._thread: threading.Thread | None = None
        self._one_at_a_time = threading.Lock()

    @property
    def busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, setup: Setup) -> None:
        if setup != self._setup:
            self._setup, in_this_language = setup, contextvars.copy_context().run
            # A daemon, unlike an executor's thread, does not hold up the exit.
            self._thread = threading.Thread(
                target=in_this_language, args=(self._work, setup), name=THREAD_NAME, daemon=True
            )
            self._thread.start()

    def wait(self, seconds: float = math.inf) -> None:
        deadline = time.monotonic() + seconds
        while self._thread and self.busy and time.monotonic() < deadline:
            self._thread.join(0.02)  # in slices, since on Windows a wait is deaf to Ctrl-C

    def _work(self, setup: Setup) -> None:
        with self._one_at_a_time:
            for bot in self._bots if setup is self._setup else ():
                with suppress(AquaticaError):  # raised again when the bot is asked
                    bot.prepare(setup)

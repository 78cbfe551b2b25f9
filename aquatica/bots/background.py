"""Getting a bot ready while its caller goes on talking."""

import threading
from contextlib import suppress
from queue import SimpleQueue

from aquatica.bots.base import Bot
from aquatica.engine import Setup
from aquatica.errors import AquaticaError


class Preparer:
    """Gets a bot ready in the background, for one setup after another."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._setup: Setup | None = None
        self._done = threading.Event()
        self._done.set()
        self._jobs: SimpleQueue[tuple[Setup, threading.Event]] = SimpleQueue()
        # A daemon, unlike an executor's thread, does not hold up the exit.
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def busy(self) -> bool:
        return not self._done.is_set()

    def start(self, setup: Setup) -> None:
        if setup != self._setup:
            self._setup, self._done = setup, threading.Event()
            self._jobs.put((setup, self._done))

    def wait(self) -> None:
        while not self._done.wait(0.05):  # in slices, since on Windows a wait is deaf to Ctrl-C
            pass

    def _work(self) -> None:
        while True:
            setup, done = self._jobs.get()
            try:
                # Whatever fails here fails again when the bot is asked, and is reported then.
                with suppress(AquaticaError):
                    if setup is self._setup:
                        self._bot.prepare(setup)
            finally:
                done.set()

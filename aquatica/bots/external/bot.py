"""A program as a Bot."""

import math
import shutil
import sys
import time
import weakref
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from aquatica.bots.base import Analysis, Bot, BotSpecError
from aquatica.bots.external.client import Client
from aquatica.bots.external.program import Program, ProgramError
from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.game import Move, View
from search.run import Budget, Monitor

TIMEOUT = 30.0
"""Seconds for an answer, on top of any `ms`. The first answer includes starting up."""


class ForfeitError(AquaticaError):
    """An outside bot crashed, hung or moved illegally. `cause` follows the word "it"."""

    def __init__(self, spec: str, cause: str) -> None:
        super().__init__(spec, cause)
        self.spec, self.cause = spec, cause

    def __str__(self) -> str:
        return f"{self.spec} forfeits: it {self.cause}"


class ExternalBot(Bot):
    """Its program lives on from game to game, and is started afresh after a forfeit."""

    def __init__(self, words: Sequence[str], budget: Budget, timeout: float, verbose: bool) -> None:
        self.words = words
        self.budget = budget
        self.timeout = timeout
        self.verbose = verbose
        self._start_idle()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_idle"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start_idle()

    def prepare(self, setup: Setup) -> None:
        if shutil.which(self.words[0]) is None:
            raise BotSpecError(f"{self.spec}: there is no program {self.words[0]!r} to run")

    def choose(self, view: View, seed: int = 0, budget: Budget | None = None) -> Move:
        if view.mover != view.seat or len(view.legal_moves) < 2:
            return super().choose(view, seed, budget)  # Forced, or refused.
        if budget is None or budget == Budget():
            budget = self.budget
        client = None
        try:
            client = self._take_client(view.seat)
            move = client.ask(view, seed, _go(budget), self.timeout + (budget.ms or 0) / 1000)
        except BaseException as error:
            if client is not None:
                client.program.stop()  # Its next answer could be to this question.
            if isinstance(error, ProgramError):
                raise ForfeitError(self.spec, str(error)) from error
            raise
        self._idle[view.seat].append(client)
        return move

    def analyse(
        self,
        view: View,
        seed: int = 0,
        budget: Budget | None = None,
        moves: Sequence[Move] | None = None,
        monitor: Monitor | None = None,
    ) -> Analysis:
        """The protocol gives only a move, so that comes first, and the values are the net's."""
        from aquatica.bots.net import NetBot

        started = time.perf_counter()
        chosen = self.choose(view, seed, budget)
        values = NetBot().analyse(view, seed, moves=moves).moves
        ranked = sorted(values, key=lambda value: value.move != chosen)
        return Analysis(tuple(ranked), 0, time.perf_counter() - started)

    def launch(self) -> Program:
        return Program(self.words, self.verbose)

    def _take_client(self, seat: int) -> Client:
        """One that played this seat before, so that no process hears of two hands of a game."""
        try:
            return self._idle[seat].pop()
        except IndexError:
            return Client(self.launch())

    def _start_idle(self) -> None:
        self._idle: defaultdict[int, list[Client]] = defaultdict(list)
        weakref.finalize(self, _dismiss, self._idle)


class PythonBot(ExternalBot):
    """`words` is the path of a class, which `host` runs."""

    _checked = False

    def prepare(self, setup: Setup) -> None:
        """A class that cannot be loaded is a mistake in the spec, not a forfeit of every game."""
        if not self._checked:
            try:
                self._idle[1].append(Client(self.launch()))
            except ProgramError as error:
                raise BotSpecError(f"{self.spec} cannot be loaded: it {error}") from error
            self._checked = True

    def launch(self) -> Program:
        host = [sys.executable, "-X", "utf8", "-P", "-m", f"{__package__}.host"]
        program = Program([*host, *self.words], self.verbose)
        try:
            program.answer(max(self.timeout, TIMEOUT))
        except BaseException:
            program.stop()
            raise
        return program


def _go(budget: Budget) -> str:
    if budget.iterations is not None:
        return f"go iterations {budget.iterations}"
    return "go" if budget.ms is None else f"go ms {math.ceil(budget.ms)}"


def _dismiss(idle: dict[int, list[Client]]) -> None:
    programs = [client.program for clients in idle.values() for client in clients]
    for program in programs:
        program.tell(["quit"])
    for program in programs:
        program.stop(patience=0.5)

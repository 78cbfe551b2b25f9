"""The engine protocol: lines in, answers out. docs/formats.md describes it."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Event, Thread
from time import perf_counter
from typing import BinaryIO, cast

from aquatica.bots import Analysis, Bot, Budget, decide
from aquatica.bots.background import Preparer
from aquatica.cards import CardSet, HouseRules, implied_cards
from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.files import encoding_of
from aquatica.game import Game, Move
from aquatica.game.base_game import shared_setup
from aquatica.game.reader import MAX_LINE_LENGTH, RecordReader
from aquatica.text.i18n import use_language
from aquatica.text.typed import fold, printable
from search.run import Monitor

MAX_ITERATIONS = 10**9
MAX_MS = 24 * 60 * 60 * 1000
_LEAST_SHARE = 0.1
"""Of a time limit, what is searched even if waiting for the bot to load has used it all up."""
_LINES_AHEAD = 10_000
_POLL_SECONDS = 0.1
_FIRST_INFO_SECONDS = 0.9

_GO = re.compile(r"go(?: (iterations|ms) ([0-9]{1,12}))?")


class ProtocolError(AquaticaError):
    """A line that has no answer but `error`."""


class Session:
    """One conversation. `cards` and `rules` serve the records that name none."""

    def __init__(
        self,
        bot: Bot,
        seed: int,
        cards: CardSet | None = None,
        rules: HouseRules | None = None,
    ) -> None:
        self._bot, self._seed = bot, seed
        self._reader = RecordReader(Game, cards, rules)
        self._likely_setup = shared_setup(cards or implied_cards(), rules or HouseRules(), 2)
        self._preparer: Preparer | None = None
        self.has_quit = False

    @property
    def is_preparing(self) -> bool:
        return self._preparer is not None and self._preparer.busy

    def prepare_in_background(self) -> None:
        """Start on the bot now, and keep it ready for each new game. Else the first `go` does."""
        self._preparer = Preparer(self._bot)
        self._preparer.start(self._likely_setup)

    def converse(self, lines: Iterable[str], say: Callable[[str], None]) -> None:
        """Answer lines until `quit` or their end. A thread reads ahead, to hear `stop` at once."""
        waiting: Queue[tuple[str, Event] | None] = Queue(_LINES_AHEAD)
        Thread(target=_read_ahead, args=(lines, waiting), name="read commands", daemon=True).start()
        while not self.has_quit and (item := _next(waiting)):
            monitor = Monitor(item[1], lambda analysis: _say_info(analysis, say))
            if answer := self.answer(item[0], monitor):
                say(answer)

    def answer(self, line: str, monitor: Monitor | None = None) -> str | None:
        """The answer to a line that has just been read, if it has one."""
        read_at = perf_counter()
        try:
            with use_language("en"):
                return self._answer(line, read_at, monitor)
        except AquaticaError as error:
            return f"error {printable(str(error))}"

    def _answer(self, line: str, read_at: float, monitor: Monitor | None) -> str | None:
        command = _command_of(line)
        word = command.partition(" ")[0]
        if word == "go":
            return f"move {self._go(command, read_at, monitor)}"
        if word not in ("legal", "score", "isready", "stop", "quit"):
            self._reader.feed(line)
            if self._preparer and self._reader.opening:
                self._preparer.start(self._reader.opening.setup)
            return None
        if command != word:
            raise ProtocolError(f"'{word}' stands alone on its line")
        if word in ("stop", "quit"):
            self.has_quit = word == "quit"
            return None
        if word == "isready":
            self._prepare(
                self._reader.opening.setup if self._reader.opening else self._likely_setup
            )
            return "readyok"
        game = self._reader.whole_game()
        if word == "legal":
            return f"legal {', '.join(sorted(map(str, game.legal_moves)))}".rstrip()
        return " ".join(["score", *map(str, game.scores), *filter(None, [game.ending])])

    def _prepare(self, setup: Setup) -> None:
        if self._preparer:
            self._preparer.wait()
        self._bot.prepare(setup)

    def _go(self, command: str, read_at: float, monitor: Monitor | None) -> Move:
        unit, amount = _read_limit(command)
        game = self._reader.whole_game()
        if game.over:
            raise ProtocolError("the game is over")
        if game.seat not in (None, game.mover):
            raise ProtocolError(f"it is seat {game.mover}'s move in the log of seat {game.seat}")
        move, *others = game.legal_moves
        if others:
            self._prepare(game.setup)
            budget = None
            if unit == "iterations" or (unit == "infinite" and self._bot.is_built_in):
                budget = Budget(iterations=amount)
            elif unit == "ms":
                left = amount - 1000 * (perf_counter() - read_at)
                budget = Budget(ms=max(1, round(left), round(_LEAST_SHARE * amount)))
            move = decide(self._bot, game, self._seed, budget, monitor)
        while unit == "infinite" and monitor and not monitor.stop.wait(_POLL_SECONDS):
            pass
        return move


def _command_of(line: str) -> str:
    return fold(line.partition("#")[0][: MAX_LINE_LENGTH + 1])


def _read_ahead(lines: Iterable[str], waiting: Queue[tuple[str, Event] | None]) -> None:
    """Each line goes with the event that stops it, if it is a search."""
    latest, endless = Event(), list[Event]()
    try:
        for line in lines:
            command = _command_of(line)
            if command.partition(" ")[0] == "go":
                latest = Event()
                endless += [latest] * (command == "go infinite")
            elif command == "stop":
                latest.set()
                while endless:
                    endless.pop().set()
            waiting.put((line, latest))
            if command == "quit":
                break
    except OSError:
        pass  # as the end of input
    finally:
        for search in endless:
            search.set()
        waiting.put(None)


def _next(waiting: Queue[tuple[str, Event] | None]) -> tuple[str, Event] | None:
    while True:
        with suppress(Empty):  # in slices, since on Windows a wait is deaf to Ctrl-C
            return waiting.get(timeout=_POLL_SECONDS)


def _say_info(analysis: Analysis, say: Callable[[str], None]) -> None:
    best = analysis.moves[0]
    if analysis.seconds >= _FIRST_INFO_SECONDS:
        effort = f"ms {1000 * analysis.seconds:.0f} iterations {analysis.iterations}"
        say(f"info {effort} win {best.win:.3f} margin {best.margin:.1f} move {best.move}")


def read_commands(stream: BinaryIO) -> Iterator[str]:
    """The lines of a pipe or a file as they arrive. One that is far too long is cut short."""
    buffered = (
        stream
        if isinstance(stream, io.BufferedReader)
        else io.BufferedReader(cast(io.RawIOBase, stream))
    )
    text = io.TextIOWrapper(buffered, encoding_of(buffered.peek(4)), errors="replace")
    while line := text.readline(2 * MAX_LINE_LENGTH):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(2 * MAX_LINE_LENGTH)
        yield line.removesuffix("\n")


def _read_limit(command: str) -> tuple[str | None, int]:
    if command == "go infinite":
        return "infinite", MAX_ITERATIONS
    limit = _GO.fullmatch(command)
    if not limit:
        raise ProtocolError("the forms of 'go' are: go, go iterations N, go ms N, go infinite")
    unit, amount = limit[1], int(limit[2] or 1)
    most = MAX_MS if unit == "ms" else MAX_ITERATIONS
    if not 1 <= amount <= most:
        raise ProtocolError(f"'go {unit}' needs a number from 1 to {most}")
    return unit, amount

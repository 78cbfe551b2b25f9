"""The engine protocol: lines in, answers out. docs/formats.md describes it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from queue import Empty, Queue
from threading import Event, RLock, Thread
from time import perf_counter
from typing import BinaryIO

from aquatica.bots import Analysis, Bot, Budget, decide
from aquatica.bots.background import Preparer
from aquatica.cards import CardSet, HouseRules, standard_cards
from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.files import as_text, read_line
from aquatica.game import Game, Move
from aquatica.game.base_game import shared_setup
from aquatica.game.reader import MAX_LINE_LENGTH, RecordReader
from aquatica.session.scorebook import note_help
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


class Conversation:
    """`cards` and `rules` serve the records that name none; by default, the standard game."""

    def __init__(
        self,
        bot: Bot,
        seed: int,
        cards: CardSet | None = None,
        rules: HouseRules | None = None,
    ) -> None:
        self._bot, self._seed = bot, seed
        cards, rules = cards or standard_cards(), rules or HouseRules()
        self._reader = RecordReader(Game, cards, rules)
        self._likely_setup = shared_setup(cards, rules, 2)
        self._preparer: Preparer | None = None
        self._searching: Callable[[], AbstractContextManager[Monitor | None]] = nullcontext

    def prepare_in_background(self) -> None:
        """Start on the bot now, and keep it ready for each new game. Else the first `go` does."""
        self._preparer = Preparer(self._bot)
        self._preparer.start(self._likely_setup)

    def converse(self, lines: Iterable[str], say: Callable[[str], None]) -> None:
        """Answer lines until `quit` or their end."""
        listener = _Listener(lines, say)
        self._searching = listener.searching
        for line in listener:
            if answer := self.answer(line):
                listener.reply(answer)

    def answer(self, line: str) -> str | None:
        """The answer to a line that has just been read, if it has one."""
        read_at = perf_counter()
        try:
            with use_language("en"):
                return self._answer(line, read_at)
        except AquaticaError as error:
            return f"error {printable(str(error))}"

    def _answer(self, line: str, read_at: float) -> str | None:
        command = _command_of(line)
        word = command.partition(" ")[0]
        if word == "go":
            return f"move {self._go(command, read_at)}"
        if word not in ("legal", "score", "isready", "stop", "quit"):
            self._reader.feed(line)
            if self._preparer and self._reader.opening:
                self._preparer.start(self._reader.opening.setup)
            return None
        if command != word:
            raise ProtocolError(f"'{word}' stands alone on its line")
        if word in ("stop", "quit"):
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

    def _go(self, command: str, read_at: float) -> Move:
        unit, amount = _read_limit(command)
        game = self._reader.whole_game()
        if game.over:
            raise ProtocolError("the game is over")
        if game.seat not in (None, game.mover):
            raise ProtocolError(f"it is seat {game.mover}'s move in the log of seat {game.seat}")
        note_help(game)
        move, *others = game.legal_moves
        if not others and unit != "infinite":
            return move
        self._prepare(game.setup)
        budget = None
        if unit == "iterations" or (unit == "infinite" and self._bot.is_built_in):
            budget = Budget(iterations=amount)
        elif unit == "ms":
            left = amount - 1000 * (perf_counter() - read_at)
            budget = Budget(ms=max(1, round(left), round(_LEAST_SHARE * amount)))
        with self._searching() as monitor:
            move = decide(self._bot, game, self._seed, budget, monitor)
            while unit == "infinite" and monitor and not monitor.stop.wait(_POLL_SECONDS):
                pass
        return move


class _Listener:
    """Reads ahead in a thread, to hear `stop` and `isready` during a search.

    Each line comes with an event. For a `go` it is set by `stop`, and for an `isready` it is set
    once that has been answered.
    """

    def __init__(self, lines: Iterable[str], say: Callable[[str], None]) -> None:
        self._say = say
        self._speaking = RLock()
        self._waiting: Queue[tuple[str, Event] | None] = Queue(_LINES_AHEAD)
        self._current = Event()
        self._is_searching = False
        self._urgent: list[Event] = []
        """Of each `isready` that need not wait for the end of a search."""
        Thread(target=self._read, args=(lines,), name="read commands", daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        while True:
            with suppress(Empty):  # in slices, since on Windows a wait is deaf to Ctrl-C
                if not (item := self._waiting.get(timeout=_POLL_SECONDS)):
                    return
                line, self._current = item
                yield line

    def reply(self, answer: str) -> None:
        """Answer the current line."""
        with self._speaking:
            if answer == "readyok":
                self._say_ready(self._current)
            else:
                self._say(answer)

    @contextmanager
    def searching(self) -> Iterator[Monitor]:
        """For the search of the current line, once the bot is ready."""
        self._is_searching = True
        try:
            self._answer_urgent()
            yield Monitor(self._current, self._say_info)
        finally:
            with self._speaking:
                self._is_searching = False

    def _read(self, lines: Iterable[str]) -> None:
        search, endless = Event(), list[Event]()
        search.set()
        try:
            for line in lines:
                command, event = _command_of(line), Event()
                if command.partition(" ")[0] == "go":
                    search = event
                    if command == "go infinite":
                        endless.append(search)
                elif command == "stop":
                    search.set()
                    while endless:
                        endless.pop().set()
                elif command == "isready" and not search.is_set():
                    self._urgent.append(event)
                    self._answer_urgent()
                elif command == "quit":
                    break
                self._waiting.put((line, event))
        except OSError:
            pass  # as the end of input
        finally:
            for search in endless:
                search.set()
            self._waiting.put(None)

    def _answer_urgent(self) -> None:
        with self._speaking:
            while self._is_searching and self._urgent:
                self._say_ready(self._urgent.pop())

    def _say_ready(self, answered: Event) -> None:
        if not answered.is_set():
            answered.set()
            self._say("readyok")

    def _say_info(self, analysis: Analysis) -> None:
        best = analysis.moves[0]
        if analysis.seconds >= _FIRST_INFO_SECONDS:
            effort = f"ms {1000 * analysis.seconds:.0f} iterations {analysis.iterations}"
            self.reply(
                f"info {effort} win {best.win:.3f} margin {best.margin:.1f} move {best.move}"
            )


def _command_of(line: str) -> str:
    return fold(line.partition("#")[0][: MAX_LINE_LENGTH + 1])


def read_commands(stream: BinaryIO) -> Iterator[str]:
    """The lines of a pipe or a file as they arrive. One that is far too long is cut short."""
    text = as_text(stream)
    while line := read_line(text, 2 * MAX_LINE_LENGTH):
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

"""The prompt at which a player chooses a move, and all that they can look up there first."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial

from rich.console import Console, Group

from aquatica.bots import Bot
from aquatica.cards import card_name, find_card
from aquatica.cli.interactive.line_reader import LineReader, whole_lines
from aquatica.cli.screen import advice as advice_screens
from aquatica.cli.screen import board as board_screens
from aquatica.cli.screen.cards import card_page
from aquatica.cli.screen.console import hanging, plain
from aquatica.cli.screen.rulebook import rules_page
from aquatica.coach.advice import advise, change_of_advice, compare, parse_turn
from aquatica.coach.verdicts import Advice
from aquatica.errors import AquaticaError
from aquatica.game import IllegalMoveError, InvalidMoveError, Move, View
from aquatica.game.notation import split_moves
from aquatica.session import Session
from aquatica.text.i18n import N_, _
from aquatica.text.typed import fold, nearest, printable
from aquatica.training import stand_in
from search.jit import set_notifier


@dataclass(frozen=True)
class Command:
    usage: str
    help: str
    aliases: tuple[str, ...] = ()


COMMANDS = {
    "hint": Command("hint", N_("The best turns, and why."), ("h", "پیشنهاد", "راهنمایی")),
    "ok": Command("ok [N]", N_("Play the hint's whole turn, or its Nth."), ("باشه",)),
    "why": Command(
        "why MOVES", N_("Set your own move, or whole turn, against the best."), ("why-not", "چرا")
    ),
    "opponents": Command("opponents", N_("What the others hold, and may hold."), ("حریفان",)),
    "endings": Command("endings", N_("How near each ending is."), ("پایانها",)),
    "card": Command("card NAME", N_("All about one card."), ("کارت",)),
    "spells": Command("spells", N_("Every spell in the supply."), ("طلسمها",)),
    "board": Command("board", N_("Show the board again."), ("میز",)),
    "rules": Command("rules [TOPIC]", N_("How to play."), ("قوانین",)),
    "log": Command("log", N_("The game so far."), ("history", "تاریخچه")),
    "undo": Command("undo", N_("Take back your last choice."), ("برگشت", "واگرد")),
    "resign": Command("resign", N_("Give up the game."), ("تسلیم",)),
    "accept": Command("accept", N_("Accept a bot's offer to resign."), ("قبول",)),
    "save": Command("save FILE", N_("Keep the game in this file from now on."), ("ذخیره",)),
    "help": Command("help", N_("This list."), ("?", "راهنما", "کمک")),
    "quit": Command("quit", N_("Leave."), ("q", "exit", "خروج")),
}
_WORDS = {word: name for name, command in COMMANDS.items() for word in (name, *command.aliases)}


class Quit(Exception):
    """The player has asked to leave."""


@dataclass(frozen=True)
class Request:
    """A command that is for the caller to carry out."""

    command: str
    argument: str


class Prompt:
    """`requests` are the commands beyond looking things up that the caller can carry out."""

    def __init__(
        self,
        console: Console,
        names: Sequence[str],
        coach: Bot,
        seed: int,
        requests: Collection[str],
    ) -> None:
        self.console, self.names, self.coach, self.seed = console, names, coach, seed
        self.reader = LineReader()
        self._requests = requests
        self.advice: Advice | None = None
        self._notices: list[str] = []
        self._is_busy = False
        self.on_help: Callable[[], None] = lambda: None
        """Called when the coach gives a hint or an answer."""

    @contextmanager
    def deferring_notices(self) -> Iterator[None]:
        """Keep what a background thread has to say from landing in a half-typed line."""
        set_notifier(self._notice)
        stand_in.set_notifier(self._notice)
        try:
            yield
        finally:
            set_notifier(None)
            stand_in.set_notifier(None)

    @property
    def has_notices(self) -> bool:
        return bool(self._notices)

    @contextmanager
    def busy(self, message: str) -> Iterator[None]:
        self._is_busy = True
        self._tell_notices()
        shown = self.console.is_terminal
        spinner = "line" if self.console.options.ascii_only else "dots"
        try:
            with self.console.status(plain(message), spinner=spinner) if shown else nullcontext():
                yield
        finally:
            self._is_busy = False

    def complain(self, error: AquaticaError) -> None:
        text = str(error)
        self.console.print(plain(text[:1].upper() + text[1:], "bad"))

    def save(self, session: Session, typed: str = "") -> None:
        """The command `save`: move the game to the file named, if one is, and say where it is."""
        if typed:
            session.save_as(os.path.expanduser(typed.strip("\"'")))
            session.save()
        message = _("The game is saved in {file}").format(file=session.path)
        self.console.print(printable(message), soft_wrap=True)

    def advised_line(self, view: View, typed: str = "") -> tuple[Move, ...]:
        """The turn of the last hint with this number, or its first."""
        if self.advice is None or self.advice.best.view.entries != view.entries:
            raise InvalidMoveError(_("there is no hint to follow; ask for one with 'hint'"))
        lines = [option.line for option in (self.advice.best, *self.advice.alternatives)]
        if (number := fold(typed) or "1") not in map(str, range(1, len(lines) + 1)):
            raise InvalidMoveError(
                _("the hint's turns are numbered 1 to {last}").format(last=len(lines))
            )
        return lines[int(number) - 1]

    def choose(self, view: View) -> Move | Request:
        """Ask until the viewer gives a legal move or a request."""
        numbers = board_screens.menu(view)
        self.console.print(board_screens.choices(view, numbers))
        while True:
            answer = self.converse(view, "> ", _completions(view))
            if isinstance(answer, Request):
                return answer
            try:
                if answer:
                    return _read_move(view, answer)
                self.console.print(board_screens.choices(view, numbers))
            except AquaticaError as error:
                self.complain(error)

    def converse(
        self, view: View, prompt: str, completions: Sequence[str] = (), private: bool = True
    ) -> str | Request:
        """The next line that is not a look-up. Unless `private`, the hand stays off the screen."""
        while True:
            self._tell_notices()
            line = self.reader.read(prompt, partial(whole_lines, [*completions, *self._commands()]))
            first, _space, argument = line.partition(" ")
            command = _WORDS.get(fold(first), "")
            if command == "quit":
                raise Quit
            if command in self._requests:
                return Request(command, argument.strip())
            if command not in self._look_ups():
                return line
            try:
                if private or command in ("help", "rules", "card", "spells", "endings"):
                    self._look_ups()[command](view, argument.strip())
                else:
                    self.console.print(_("That would show a hand. Press Enter first."))
            except AquaticaError as error:
                self.complain(error)

    def _commands(self) -> list[str]:
        return [name for name in COMMANDS if name in (*self._look_ups(), *self._requests, "quit")]

    def _look_ups(self) -> dict[str, Callable[[View, str], None]]:
        show = self.console.print
        return {
            "hint": self._hint,
            "why": self._why,
            "opponents": self._opponents,
            "endings": lambda view, rest: show(advice_screens.ending_bars(view)),
            "card": self._card,
            "spells": lambda view, rest: show(
                Group(*board_screens.spells(view, _numbers(view), every=True))
            ),
            "board": self._board,
            "rules": lambda view, topic: show(rules_page(view.rules, topic)),
            "help": self._help,
        }

    def _hint(self, view: View, argument: str) -> None:
        with self.busy(_("Thinking...")):
            self.advice = advise(view, self.coach, self.seed)
            page = advice_screens.hint(self.advice, change_of_advice(view, self.coach, self.seed))
        self.on_help()
        self.console.print(page)

    def _why(self, view: View, typed: str) -> None:
        typed = (
            fold(typed).removeprefix("not").strip() if fold(typed).split()[:1] == ["not"] else typed
        )
        if not typed:
            raise InvalidMoveError(_("name a move or its number, as in: why 2"))
        typed = typed.rstrip("?")
        idea = parse_turn(view, typed) if split_moves(typed)[1:] else _read_move(view, typed)
        with self.busy(_("Thinking...")):
            page = advice_screens.why_not(compare(view, idea, self.coach, self.seed))
        self.on_help()
        self.console.print(page)

    def _opponents(self, view: View, every: str) -> None:
        self.on_help()
        self.console.print(advice_screens.opponents(view, self.names, bool(every)))

    def _card(self, view: View, typed: str) -> None:
        if not typed:
            raise InvalidMoveError(_("name a card by its id or the start of its name"))
        in_sight = [*view.hand, *view.spells, *(card for column in view.columns for card in column)]
        self.console.print(card_page(find_card(view.cards, typed, in_sight)))

    def _board(self, view: View, argument: str) -> None:
        numbers = _numbers(view)
        self.console.print(board_screens.board(view, self.names, numbers))
        if numbers:
            self.console.print(board_screens.choices(view, numbers))

    def _help(self, view: View, argument: str) -> None:
        self.console.print(
            _("Type a move's number, or the move itself: buy c18, or buy and the start of a name.")
        )
        commands = [COMMANDS[name] for name in self._commands()]
        self.console.print(hanging(*((plain(one.usage, "key"), _(one.help)) for one in commands)))

    def _notice(self, message: str) -> None:
        if message.startswith("Compiling"):
            message = _(
                "Compiling for this machine. This happens once, and takes about half a minute."
            )
        self._notices.append(message)
        if self._is_busy:
            self._tell_notices()

    def _tell_notices(self) -> None:
        notices, self._notices = self._notices, []
        for notice in notices:
            self.console.print(plain(notice, "warning"))


def _numbers(view: View) -> dict[Move, int]:
    return board_screens.menu(view) if view.mover == view.seat else {}


def _completions(view: View) -> list[str]:
    return [
        f"{move.verb} {card_name(view.cards[move.card])}" if move.card else str(move)
        for move in view.legal_moves
    ]


def _read_move(view: View, typed: str) -> Move:
    moves, folded = list(_numbers(view)), fold(typed)
    if moves and folded.isascii() and folded.removeprefix("-").isdigit():
        if len(folded) > 4 or not 1 <= int(folded) <= len(moves):
            raise InvalidMoveError(_("the moves are numbered 1 to {last}").format(last=len(moves)))
        return moves[int(folded) - 1]
    try:
        move = view.parse_move(typed)
    except InvalidMoveError:
        if " " not in folded and len(folded) > 2 and (command := nearest(folded, COMMANDS)):
            message = _("that is not a move; did you mean the command {command}?")
            raise InvalidMoveError(message.format(command=command)) from None
        raise
    if objection := view.why_not(move):
        raise IllegalMoveError(objection)
    return move

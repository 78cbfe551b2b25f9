"""What has been entered at a table: the log, a half-typed entry, and entries that wait on a fix.

An *entry* is one line of the log: a hand or a column, a turn, or a correction. Fixing one rewinds
the log to it. It is then *open*: the next thing entered takes its place. The entries after it
*wait*, and are replayed as soon as their time comes. One that no longer fits is opened in its turn.
"""

import copy
from dataclasses import dataclass, field
from typing import Self

from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.game import UNSEEN, Game, Step
from aquatica.game.opening_reader import OpeningReader, Place
from aquatica.game.readable import shown
from aquatica.game.reader import RecordReader
from aquatica.game.writer import entry_lines, header_lines, place_line
from aquatica.text.i18n import _


class TableError(AquaticaError):
    """Something typed at a table was refused, and nothing has changed."""


@dataclass
class Sheet:
    """Mutable: work on a `copy`, and keep it only if all went well."""

    reader: RecordReader[Game]
    draft: tuple[str, ...] = ()
    """The first cards of a list; or a move that lacks its card, and the moves typed after it."""
    waiting: tuple[str, ...] = ()
    is_open: bool = False
    """Whether `waiting[0]` is to be replaced rather than replayed."""
    before_fix: tuple[str, ...] = ()
    """All the entries as they were, for as long as some wait."""
    news: list[str] = field(default_factory=list)

    @classmethod
    def blank(cls, setup: Setup, seat: int, midway: int | None) -> Self:
        reader = RecordReader(Game, setup.cards)
        for line in header_lines(setup, seat, midway):
            reader.feed(line)
        sheet = cls(reader)
        sheet.deal_hidden_hands()
        return sheet

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.reader, twin.news = self.reader.copy(), []
        return twin

    @property
    def opening(self) -> OpeningReader:
        return self.reader.opening_reader()

    @property
    def seat(self) -> int:
        assert self.opening.seat is not None
        return self.opening.seat

    @property
    def game(self) -> Game:
        return self.reader.whole_game()

    @property
    def place(self) -> Place | None:
        """The part of the opening that is due; None once the game has begun."""
        return next(iter(self.opening.missing), None)

    @property
    def uncounted_seat(self) -> int | None:
        """In a game joined midway, the seat whose corals and marker are due."""
        if self.opening.mover is None or self.place or self.game.history:
            return None
        counted = {entry.seat for entry in self.game.entries}
        return next((n for n in range(1, self.game.players + 1) if n not in counted), None)

    @property
    def open_entry(self) -> str | None:
        return self.waiting[0] if self.is_open else None

    def deal_hidden_hands(self) -> None:
        for place in self.opening.missing:
            if self._is_face_down(place):
                self.reader.feed(place_line(place, [UNSEEN] * 3))

    def lines(self, all_hands: bool = False) -> list[str]:
        """The entries. Hands that were dealt face down are none: there is nothing to enter."""
        given = self.opening.given
        lines = [
            place_line(place, given[place])
            for place in self.opening.places
            if place in given and (all_hands or not self._is_face_down(place))
        ]
        return lines if self.place else lines + entry_lines(self.game.entries)

    def before(self, number: int) -> Self:
        """A sheet with only the entries before this one, which count from 1."""
        sheet = self.blank(self.opening.setup, self.seat, self.opening.mover)
        for line in self.lines()[: number - 1]:
            sheet.reader.feed(line)
        return sheet

    def close_entry(self) -> None:
        """Let go of the open entry, if there is one."""
        self.waiting, self.is_open = self.waiting[self.is_open :], False

    def replay_waiting(self) -> int:
        """Enter the waiting entries whose time has come, and return how many."""
        count = 0
        while self.waiting and not self.is_open and not self.draft and self._next_is_due():
            try:
                self.reader.feed(self.waiting[0])
            except AquaticaError as error:
                self.is_open = True
                message = _("Entry {number} no longer fits: {cause}")
                cause = shown(str(error), self.opening.setup.cards)
                self.news.append(message.format(number=len(self.lines()) + 1, cause=cause))
            else:
                self.waiting, count = self.waiting[1:], count + 1
        return count

    def _next_is_due(self) -> bool:
        """Between turns, anything is. Within one, only what goes on with that turn."""
        if self.place or self.game.over:
            return True
        last = next((step for step in reversed(self.game.entries) if isinstance(step, Step)), None)
        if last is None or last.seat != self.game.mover:
            return True
        turn = next((line for line in self.waiting if line[:1].isdecimal()), None)
        return turn is None or turn.startswith(f"{self.game.mover}:")

    def _is_face_down(self, place: Place) -> bool:
        return self.opening.mover is None and place.name == "hand" and place.number != self.seat

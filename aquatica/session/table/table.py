"""The companion itself: it takes answers, saves after each, and can take them back."""

import copy
import re
from collections.abc import Callable
from pathlib import Path
from typing import Self

from aquatica.cards import CardSet, HouseRules, standard_cards
from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.files import StrPath
from aquatica.game import Game, View
from aquatica.game.base_game import shared_setup
from aquatica.game.opening_reader import PILES, Place
from aquatica.game.readable import entry_in_words, shown, shows_notation
from aquatica.game.reader import (
    MAX_LINE_LENGTH,
    located,
    parse_counters,
    read_lines,
)
from aquatica.game.writer import header_lines, place_line
from aquatica.session.base import Session
from aquatica.session.seats import plain_names
from aquatica.session.table.card_change import with_card_changed
from aquatica.session.table.questions import DONE, Choice, Question, ask, complete
from aquatica.session.table.sheet import Sheet, TableError
from aquatica.session.table.turns import TurnEntry, cards_that_may_show
from aquatica.text.i18n import _, ngettext
from aquatica.text.typed import excerpt, fold

_DRAFT, _WAITING, _OPEN, _BEFORE = "table-draft", "table-waiting", "table-open", "table-before"
_CORRECTION = re.compile(r"(?:correct|اصلاح) ?(?:seat )?([0-9]{1,9})? ?:?(.*)")
_ENTRY = re.compile(r"[0-9]|hand|column|zones|discards|piles|correct")
_NO_MORE = ("", DONE, "none", "تمام")


class Table(Session):
    """One seat's log of a game at a real table. Show `question`, and `enter` the answer.

    Each action returns sentences that say what it did. One that is refused raises an
    AquaticaError and changes nothing. With a `path`, so does one that cannot be saved.
    """

    kind = "tables"

    def __init__(self, sheet: Sheet, path: StrPath | None = None) -> None:
        self._sheet = sheet
        self._earlier: list[Sheet] = []
        self.path = None if path is None else Path(path)
        self.notes: dict[str, str] = {}
        """Saved with the log, for a front end's own settings."""

    @classmethod
    def new(
        cls,
        players: int = 2,
        seat: int = 1,
        *,
        cards: CardSet | None = None,
        rules: HouseRules | None = None,
        midway: int | None = None,
        path: StrPath | None = None,
    ) -> Self:
        """`midway` joins a game under way, at the start of that seat's turn, after its income."""
        setup = shared_setup(cards or standard_cards(), rules or HouseRules(), players)
        return cls(Sheet.blank(setup, seat, midway), path)

    @classmethod
    def from_text(cls, text: str, *, cards: CardSet | None = None, source: str = "log") -> Self:
        """Go on with a saved table, or with any seat's log."""
        games = read_lines(Game, text, cards, source)
        reader, last_line = next(games)
        if next(games, None):
            raise TableError(_("{file} holds more than one game").format(file=source))
        with located(source, last_line):
            seat = reader.opening_reader().seat
        if seat is None:
            message = _("{file} is a full record; a table needs one seat's log, with 'seat N'")
            raise TableError(message.format(file=source))
        notes = dict(reader.notes)
        waiting = filter(_ENTRY.match, notes.pop(_WAITING, "").splitlines())
        sheet = Sheet(reader, waiting=tuple(waiting))
        sheet.is_open = bool(notes.pop(_OPEN, "") and sheet.waiting)
        sheet.before_fix = tuple(filter(_ENTRY.match, notes.pop(_BEFORE, "").splitlines()))
        sheet.deal_hidden_hands()
        sheet.draft = _checked_draft(sheet, notes.pop(_DRAFT, "").splitlines())
        TurnEntry(sheet).settle()
        table = cls(sheet)
        table.notes = notes
        return table

    def fork(self) -> Self:
        other = copy.copy(self)  # an action replaces a table's sheet, and never edits it
        other._earlier = list(self._earlier)
        return other

    @property
    def setup(self) -> Setup:
        return self._sheet.opening.setup

    @property
    def names(self) -> tuple[str, ...]:
        return plain_names(self.setup.players, self.seat)

    @property
    def seat(self) -> int:
        return self._sheet.seat

    @property
    def game(self) -> Game | None:
        """A copy of the game as entered so far; None until the deal is whole."""
        return None if self._sheet.place else self._sheet.game.copy()

    @property
    def view(self) -> View | None:
        return None if self._sheet.place else self._sheet.game.view()

    @property
    def question(self) -> Question:
        return ask(self._sheet)

    @property
    def entries(self) -> list[str]:
        """The lines of the log. `fix` counts them from 1."""
        return self._sheet.lines()

    @property
    def open_entry(self) -> str | None:
        """The old text of the entry that is being fixed, or that no longer fits."""
        return self._sheet.open_entry

    @property
    def waiting(self) -> tuple[str, ...]:
        """The entries to be replayed after a fix."""
        return self._sheet.waiting[self._sheet.is_open :]

    def complete(self, typed: str) -> tuple[int, list[Choice]]:
        """Ways to finish a line, and how many of its last characters they replace."""
        return complete(self._sheet, typed[-MAX_LINE_LENGTH:])

    def enter(self, text: str) -> list[str]:
        """Answer the question, or give a correction: `correct 2: ready 4, spent 3, marker 5`."""
        return self._act(self._sheet.copy(), lambda sheet, turns: _enter(sheet, turns, text))

    def correct(self, seat: int, **counters: int) -> list[str]:
        """Set any of a seat's `ready`, `spent` and `marker` to match the table."""
        return self._act(self._sheet.copy(), lambda sheet, turns: _correct(sheet, seat, counters))

    def fix(self, number: int, text: str | None = None) -> list[str]:
        """Open an earlier entry, so that `text`, or whatever is entered next, takes its place."""
        lines = self._sheet.lines() + list(self._sheet.waiting[: self._sheet.is_open])
        if not 1 <= number <= len(lines):
            message = _("there is no entry {number}; the log has {count}")
            raise TableError(message.format(number=number, count=len(lines)))
        sheet = self._sheet.before(number)
        sheet.waiting, sheet.is_open = (*lines[number - 1 :], *self.waiting), True
        sheet.before_fix = self._before_fix()
        if draft := ", ".join(self._sheet.draft):
            message = _("'{typed}' was not finished; enter it again after the fix.")
            sheet.news.append(message.format(typed=shown(excerpt(draft), self.setup.cards)))
        return self._act(sheet, lambda sheet, turns: _enter(sheet, turns, text) if text else None)

    def cancel(self) -> list[str]:
        """Give up a fix, and go back to the log as it was."""
        if not self._sheet.waiting:
            raise TableError(_("no fix is under way"))
        sheet = self._sheet.before(1)
        sheet.waiting = self._before_fix()
        return self._act(sheet)

    def change_card(
        self, wrong: str, right: str | None = None, entry: int | None = None
    ) -> list[str]:
        """Put the right card in place of the wrong one: in this entry, or else on the board.

        Another entry changes only if it has to. With no right card, take the wrong one off the
        list that is being entered.
        """
        now = self._sheet
        if right is None:
            sheet, draft = now.copy(), list(now.draft)
            if now.place and wrong in draft:
                draft.remove(wrong)
            sheet.draft = tuple(draft)
            return self._act(sheet)
        old, new = [*now.lines(), *now.waiting], with_card_changed(now, wrong, right, entry)
        numbers = [str(n + 1) for n in range(len(old)) if old[n] != new[n]]
        message = ngettext("Changed entry {numbers}.", "Changed entries {numbers}.", len(numbers))
        sheet = now.before(1)
        sheet.news.append(message.format(numbers=_(", ").join(numbers)))
        sheet.waiting, sheet.before_fix = tuple(new), self._before_fix()
        sheet.replay_waiting()
        if not sheet.waiting:
            sheet.draft = _checked_draft(sheet, list(now.draft))
        return self._act(sheet)

    def drop(self, everything: bool = False) -> list[str]:
        """Delete the open entry, or with `everything` the waiting ones too."""
        sheet = self._sheet.copy()
        if not (sheet.waiting if everything else sheet.is_open):
            raise TableError(_("there is no open entry to drop; 'fix' opens one"))
        if sheet.place and not everything:
            raise TableError(_("a game cannot start without this entry; enter it again"))
        sheet.close_entry()
        if everything:
            sheet.waiting = ()
        return self._act(sheet)

    def undo(self) -> list[str]:
        """Take back the last action; or, of what was entered before resuming, the last entry."""
        sheet = self._earlier[-1] if self._earlier else self._without_last_entry()
        self._keep(sheet)
        del self._earlier[-1:]
        if lines := sheet.lines():
            last = lines[-1] if shows_notation() else entry_in_words(lines[-1], self.setup.cards)
            return [_("Taken back. The last entry is now: {entry}").format(entry=last)]
        return [_("Taken back.")]

    def text(self) -> str:
        """The log. What is half typed or waiting goes in its comments, so nothing is lost."""
        return self._text(self._sheet)

    def for_review(self) -> tuple[Game, tuple[int, ...]]:
        if (game := self.game) is None:
            raise TableError(_("there is no position to show yet"))
        return game, (self.seat,)

    def _before_fix(self) -> tuple[str, ...]:
        now = self._sheet
        return (now.before_fix if now.waiting else ()) or (*now.lines(), *now.waiting)

    def _act(
        self, sheet: Sheet, action: Callable[[Sheet, TurnEntry], None] | None = None
    ) -> list[str]:
        turns = TurnEntry(sheet)
        if action:
            action(sheet, turns)
        turns.settle()
        before = self._sheet
        self._keep(sheet)
        self._earlier.append(before)
        return sheet.news

    def _keep(self, sheet: Sheet) -> None:
        self._write(self._text(sheet), not sheet.place and sheet.game.over and not sheet.waiting)
        self._sheet = sheet

    def _without_last_entry(self) -> Sheet:
        """Passes over entries that would only be filled in again."""
        now = self._sheet
        if now.waiting:
            raise TableError(_("a fix is under way: finish it, or cancel it"))
        for number in range(len(now.lines()) + 1, 0, -1):
            sheet = now.before(number)
            TurnEntry(sheet).settle()
            if (sheet.lines(), sheet.draft) != (now.lines(), now.draft):
                return sheet
        raise TableError(_("there is nothing to take back"))

    def _text(self, sheet: Sheet) -> str:
        own = {
            _DRAFT: "\n".join(sheet.draft),
            _WAITING: "\n".join(sheet.waiting),
            _OPEN: "yes" * sheet.is_open,
            _BEFORE: "\n".join(sheet.before_fix if sheet.waiting else ()),
        }
        notes = self.notes | {key: text for key, text in own.items() if text}
        header = header_lines(self.setup, sheet.seat, sheet.opening.mover, notes=notes)
        return "\n".join([*header, *sheet.lines(all_hands=True), ""])


def _enter(sheet: Sheet, turns: TurnEntry, text: str) -> None:
    if len(text) > MAX_LINE_LENGTH:
        message = _("the line is too long: the limit is {limit} characters")
        raise TableError(message.format(limit=f"{MAX_LINE_LENGTH:,}"))
    text = " ".join(fold(text.partition("#")[0]).split())
    if sheet.place:
        _enter_cards(sheet, sheet.place, text)
    elif correction := _CORRECTION.fullmatch(text):
        if not correction[1]:
            raise TableError(_("say whose: correct 2: ready 4, spent 3, marker 5"))
        _correct(sheet, int(correction[1]), parse_counters(correction[2]))
    elif seat := sheet.uncounted_seat:
        if numbers := re.fullmatch(r"([0-9]+)[ ,]+([0-9]+)[ ,]+([0-9]+)", text):
            text = "ready {}, spent {}, marker {}".format(*numbers.groups())
        _correct(sheet, seat, parse_counters(text))
    elif _correction_is_open(sheet):
        raise TableError(_("the open entry is a correction: give a new one, or drop it"))
    else:
        if (sheet.open_entry or "").startswith(f"{sheet.game.mover}:"):
            sheet.close_entry()
        sheet.is_open = False  # another seat's turn waits for this one
        turns.enter(text)


def _enter_cards(sheet: Sheet, place: Place, text: str) -> None:
    """A list may come a card at a time. It ends when it is full, or midway on `done`."""
    opening = sheet.opening
    label, colon, listed = text.rpartition(":")
    if colon and label.replace(" ", "") != str(place).replace(" ", ""):
        raise TableError(_("the table is asking for '{place}' now").format(place=place))
    sheet.close_entry()
    if place == PILES:
        sheet.reader.feed(f"{place}: {listed or ask(sheet).choices[0].text}")
        return
    is_last = bool(colon) or listed in _NO_MORE
    typed = [listed] if colon else [*sheet.draft, "" if is_last else listed]
    sheet.draft = opening.read_cards(place, ", ".join(typed))
    if is_last or len(sheet.draft) == opening.size(place):
        sheet.reader.feed(place_line(place, sheet.draft))
        sheet.draft = ()


def _correct(sheet: Sheet, seat: int, counters: dict[str, int]) -> None:
    correction = sheet.game.correct(seat, **counters)
    if _correction_is_open(sheet):
        sheet.close_entry()
    sheet.is_open = False  # an open turn may fit now
    if sheet.draft and sheet.game.view().why_not(sheet.draft[0]):
        sheet.draft = ()
    message = _("Seat {seat} is now at {ready} ready, {spent} spent, and marker {marker}.")
    sheet.news.append(message.format(**correction._asdict()))


def _correction_is_open(sheet: Sheet) -> bool:
    return bool(_CORRECTION.match(sheet.open_entry or ""))


def _checked_draft(sheet: Sheet, draft: list[str]) -> tuple[str, ...]:
    """A saved draft, unless the file was edited so that it no longer applies."""
    if not draft or sheet.place == PILES:
        return ()
    try:
        if sheet.place:
            return sheet.opening.read_cards(sheet.place, ", ".join(draft))
        move = sheet.game.parse_move(draft[0])
        fits = not sheet.game.view().why_not(move) and cards_that_may_show(sheet.game, move)
    except AquaticaError:
        return ()
    return (str(move), *filter(None, map(fold, draft[1:]))) if fits else ()

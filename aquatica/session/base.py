"""What a game with bots and a real table have in common: one way to save, find and resume."""

import contextlib
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Self

from aquatica.cards import CardSet
from aquatica.engine import Setup
from aquatica.files import FileError, StrPath, read_text, source_name, write_atomic
from aquatica.game import Game, View
from aquatica.game.comments import Comments
from aquatica.game.reader import MAX_RECORD_BYTES
from aquatica.outputs import Lock
from aquatica.session import saves, scorebook
from aquatica.session.saves import Kind, SaveError
from aquatica.text.i18n import _

_OVER = "#@ over\n"
"""Ends the file of a finished game, so that looking for an unfinished one need not replay it."""
_RECORD_START = re.compile(r"^\W*aquatica\W*\d", re.IGNORECASE | re.MULTILINE)


class Session(ABC):
    """A game in progress. Every change is saved to `path`, if there is one.

    It is not safe for two threads at once. A `fork` is, and saves to the same file.
    """

    kind: ClassVar[Kind]
    path: Path | None = None
    _comments = Comments()
    _last_saved = ""
    _lock: Lock | None = None

    @classmethod
    @abstractmethod
    def from_text(cls, text: str, *, cards: CardSet | None = None, source: str = "record") -> Self:
        """Go on with a record. `cards` is the set for one that names none."""

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]:
        """What to call each seat."""

    @property
    @abstractmethod
    def view(self) -> View | None:
        """All that the screen may show now. None if there is no position yet."""

    @abstractmethod
    def text(self) -> str:
        """The whole record. It may hold cards that the person at the screen must not see."""

    @abstractmethod
    def for_review(self) -> tuple[Game, tuple[int, ...]]:
        """As much of the game as may be shown, and the seats whose cards may be."""

    @abstractmethod
    def undo(self) -> object:
        """Take back what the person at the screen did last, or raise an AquaticaError."""

    @abstractmethod
    def fork(self) -> Self:
        """A copy whose changes leave this one as it is."""

    @classmethod
    def load(cls, path: StrPath, *, cards: CardSet | None = None) -> Self:
        """Open a file, and go on saving to it. It is not written until something changes."""
        text = read_text(path, MAX_RECORD_BYTES)
        session = cls.from_text(text, cards=cards, source=source_name(path))
        session.keep_comments_of(text)
        session.path, session._last_saved = Path(path).absolute(), session.text()
        return session

    @classmethod
    def last_saved(cls, *, unfinished: bool = False) -> Path:
        """Other files in the folder are passed over. A damaged game is not: that is an error."""
        for file in saves.saved(cls.kind):
            try:
                text = read_text(file.name, MAX_RECORD_BYTES)
            except FileError:
                continue
            if not _RECORD_START.search(text) or (unfinished and text.endswith(_OVER)):
                continue
            if not (unfinished and cls.from_text(text, source=source_name(file.name)).is_over):
                return file.path
        if unfinished:
            raise SaveError(_("there is no unfinished game to resume"))
        raise SaveError(_("there is no saved game yet; name a file, or play a game first"))

    @property
    def is_over(self) -> bool:
        return bool((view := self.view) and view.over)

    def note_help(self) -> None:
        """Call it before the coach says anything of the position. It writes no game file."""
        if view := self.view:
            scorebook.note_help(view)

    def download(self, whole: bool = False) -> str:
        """What the person at the screen may take away."""
        return self.text()

    def keep_comments_of(self, record: str) -> None:
        self._comments = Comments.of(record)

    def save(self) -> None:
        self._write(self.text(), self.is_over)

    def save_as(
        self, chosen: StrPath | None = None, force: bool = False, *, copy: bool = False
    ) -> Path:
        """Keep the game in this file from now on; without one, in a new one in the data folder.

        Unless this is to be a `copy`, the old file no longer counts as a saved game.
        """
        old, is_locked = self.path, self._lock is not None
        if old and chosen and Path(chosen).resolve() == old.resolve():
            self.save()
            saves.remember(self.kind, old)
            return old
        path = saves.claim_path(self.kind, chosen, force)
        with contextlib.ExitStack() as undo:
            lock = undo.enter_context(Lock(path))
            write_atomic(path, self._file_text(self.text(), self.is_over))
            if is_locked:
                undo.pop_all()
                undo.callback(self._unlock_and_take, lock)
        self.path, self._last_saved = path, self.text()
        saves.remember(self.kind, path)
        if old and not copy:
            saves.supersede(self.kind, old)
        return path

    @contextlib.contextmanager
    def locked(self) -> Iterator[Self]:
        """Keep other processes off the file, or raise an InUseError if one has it."""
        self._lock = Lock(self.path) if self.path else None
        try:
            yield self
        finally:
            self._unlock_and_take(None)

    def _unlock_and_take(self, lock: Lock | None) -> None:
        if self._lock:
            self._lock.release()
        self._lock = lock

    def _write(self, text: str, is_over: bool) -> None:
        if self.path and (text != self._last_saved or not self.path.exists()):
            write_atomic(self.path, self._file_text(text, is_over))
            self._last_saved = text

    def _file_text(self, text: str, is_over: bool) -> str:
        return self._comments.added_to(text) + _OVER * is_over

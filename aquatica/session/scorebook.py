"""The scorecard of each deal's first game, kept apart from the game's own file.

So it outlasts that file, holds for every copy of it, and learns of help that is asked for with only
a seat's log. Where the book cannot be written, the copy in the game's file still serves.
"""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from aquatica.files import FileError, data_dir, read_text, source_name, write_atomic
from aquatica.game import Game, View
from aquatica.game.reader import MAX_RECORD_BYTES
from aquatica.session.scorecard import Scorecard, deal_of
from aquatica.text.i18n import _

_LOCK_WAIT_SECONDS = 10


def pages() -> list[Path]:
    return sorted(_folder().glob("*.json"))


def read(page: Path) -> Scorecard:
    text = read_text(page, MAX_RECORD_BYTES)
    try:
        return Scorecard.from_json(text)
    except ValueError as error:
        raise FileError(_("{file} is damaged").format(file=source_name(page))) from error


def first_game(deal: str) -> Scorecard | None:
    try:
        return read(_page(deal))
    except FileError:
        return None


def enter(card: Scorecard, change: Callable[[Scorecard], Scorecard]) -> Scorecard:
    """Bring `card` up to date with the book, change it, and keep it."""
    with _locked():
        first = first_game(card.deal)
        if first and first.id != card.id:
            _write(first.helped(), first)  # a second game on its deal shows the order of the piles
            return change(card if card.outcome else card.repeated())
        card = change(first.merged(card) if first else card)
        _write(card, first)
        return card


def note_help(position: Game | View) -> None:
    """The coach is about to speak of this position. If a game on its deal is on, that is help."""
    card = first_game(deal_of(position))
    if card and not card.outcome and not card.was_helped:
        enter(card, Scorecard.helped)


def _write(card: Scorecard, old: Scorecard | None) -> None:
    if card != old:
        with contextlib.suppress(FileError):
            write_atomic(_page(card.deal), card.to_json())


@contextlib.contextmanager
def _locked() -> Iterator[None]:
    """Help may be noted by one process or thread while another makes a move."""
    import filelock

    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):
            held.enter_context(filelock.FileLock(_folder() / ".lock", timeout=_LOCK_WAIT_SECONDS))
        yield


def _page(deal: str) -> Path:
    return _folder() / f"{deal}.json"


def _folder() -> Path:
    return data_dir() / "scorecards"

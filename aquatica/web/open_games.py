"""The games that are open. Each is a file, so one that is not in memory is simply opened again."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from aquatica.bots import Bot, make_bot
from aquatica.files import StrPath, source_name
from aquatica.game import RecordError
from aquatica.outputs import Lock
from aquatica.session import GameSession, Session
from aquatica.session.saves import Kind, SavedFile, delete, saved
from aquatica.session.table import Table
from aquatica.text.i18n import _
from aquatica.web.game_presenter import GamePresenter
from aquatica.web.links import revoke
from aquatica.web.presenter import Presenter, digest
from aquatica.web.request import Refusal
from aquatica.web.reviews import ReviewJob
from aquatica.web.settings import Settings
from aquatica.web.table_presenter import TablePresenter

MAX_OPEN = 64


class OpenGame:
    def __init__(self, path: Path, presenter: Presenter) -> None:
        self.path, self.presenter = path, presenter
        self.changing = asyncio.Lock()
        """Held for an action. Reading needs no lock, since a presenter never changes."""
        self.review_jobs: dict[int | None, ReviewJob] = {}
        """By the seat whose link asked, or None."""
        self._stamp = _stamp(path)

    @property
    def address(self) -> str:
        return address_of(self.presenter.session.kind, self.path)

    @property
    def changed_on_disk(self) -> bool:
        """As when the terminal has played on in the same file."""
        return not self.changing.locked() and _stamp(self.path) not in (self._stamp, None)

    def change(self, changed: Callable[[], Presenter]) -> None:
        with Lock(self.path):
            self.presenter = changed()
        self._stamp = _stamp(self.path)

    def note_help(self) -> None:
        """The scorebook takes the note at once, and the game's own file with the next move."""
        session = self.presenter.session.fork()
        session.note_help()
        self.presenter = replace(self.presenter, session=session)


class OpenGames:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.coach: Bot = make_bot(settings.coach)
        self._open: dict[str, OpenGame] = {}
        """By address, the one least lately used first."""
        self._lock = threading.RLock()

    def find(self, address: str) -> OpenGame:
        """An address is only ever compared with those of saved games, and never made a path."""
        with self._lock:
            opened = self._open.get(address)
            if opened is not None and not opened.changed_on_disk:
                return self._keep(opened)
            file = _file_at(address)
            return self.add(load(file.kind, file.path))

    def has(self, address: str) -> bool:
        return any(address_of(file.kind, file.name) == address for file in saved())

    def delete(self, address: str) -> None:
        with self._lock:
            delete(_file_at(address))
            self._open.pop(address, None)
            revoke(address)

    def add(self, session: Session) -> OpenGame:
        """Open a session, and give a new one its file."""
        path = session.path or session.save_as()
        if isinstance(session, GameSession):
            session.prepare(self.coach)
        with self._lock:
            return self._keep(OpenGame(path, present(session)))

    def _keep(self, opened: OpenGame) -> OpenGame:
        self._open.pop(opened.address, None)
        self._open[opened.address] = opened
        idle = [other for other in self._open.values() if not other.changing.locked()]
        for other in idle[:-MAX_OPEN]:
            del self._open[other.address]
        return opened


def present(session: Session) -> Presenter:
    if isinstance(session, GameSession):
        return GamePresenter(session)
    assert isinstance(session, Table)
    return TablePresenter(session)


def load(kind: Kind, path: Path) -> Session:
    if kind == Table.kind:
        return Table.load(path)
    try:
        return GameSession.load(path).seat()
    except RecordError as error:  # its cause may name a card in a bot's hand
        message = _("{file} is damaged; to see where, run: aquatica-ai play --resume {file}")
        raise RecordError(message.format(file=source_name(path))) from error


def address_of(kind: str, path: StrPath) -> str:
    return f"{kind}/{digest(str(path))}"


def _file_at(address: str) -> SavedFile:
    for file in saved():
        if address_of(file.kind, file.name) == address:
            return file
    raise Refusal(404, _("there is no such game here"))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size

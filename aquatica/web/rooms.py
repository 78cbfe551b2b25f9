"""The games that are open. Each is a file, so one that is not in memory is simply opened again."""

import asyncio
import threading
from pathlib import Path

from aquatica.bots import Bot, make_bot
from aquatica.files import source_name
from aquatica.game import RecordError
from aquatica.session import GameSession, saved_games
from aquatica.session.game_session import load_full_game
from aquatica.session.seats import reseated
from aquatica.session.table import Table
from aquatica.session.table.saves import saved_tables
from aquatica.text.i18n import _
from aquatica.web.faces import Json
from aquatica.web.game_play import GamePlay
from aquatica.web.play import Play, digest
from aquatica.web.request import Body, Refusal
from aquatica.web.reviews import Reviewing
from aquatica.web.settings import Settings
from aquatica.web.table_play import TablePlay

MAX_OPEN = 64


class Room:
    def __init__(self, path: Path, play: Play) -> None:
        self.path, self.play = path, play
        self.changing = asyncio.Lock()
        """Held for an action. Reading needs no lock, since a play never changes."""
        self.reviewing: Reviewing | None = None
        self._stamp = _stamp(path)

    @property
    def address(self) -> str:
        return address_of(self.play.kind, self.path)

    @property
    def changed_on_disk(self) -> bool:
        """As when the terminal has played on in the same file."""
        return not self.changing.locked() and _stamp(self.path) not in (self._stamp, None)

    def state(self) -> Json:
        play = self.play
        return {"address": self.address, "revision": play.revision, **play.state()}

    def current(self, body: Body) -> Play:
        """The play, if it is the one that the request was made from."""
        play = self.play
        if body.get("revision", str) != play.revision:
            raise Refusal(409, _("the game has moved on since this page last saw it"))
        return play

    def act(self, action: str, body: Body) -> Json:
        self.play = self.current(body).after(action, body)
        self._stamp = _stamp(self.path)
        return self.state()


class Rooms:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.coach: Bot = make_bot(settings.coach)
        self.judge: Bot = make_bot(settings.judge)
        self._open: dict[str, Room] = {}
        """By address, the one least lately used first."""
        self._lock = threading.RLock()

    def find(self, address: str) -> Room:
        """An address is only ever compared with those of saved games, and never made a path."""
        with self._lock:
            room = self._open.get(address)
            if room is not None and not room.changed_on_disk:
                return self._keep(room)
            for kind, path in saved():
                if address_of(kind, path) == address:
                    return self.add(path, load(kind, path))
        raise Refusal(404, _("there is no such game here"))

    def add(self, path: Path, play: Play) -> Room:
        if isinstance(play, GamePlay):
            play.sitting.prepare(self.coach)
        with self._lock:
            return self._keep(Room(path, play))

    def _keep(self, room: Room) -> Room:
        self._open.pop(room.address, None)
        self._open[room.address] = room
        idle = [other for other in self._open.values() if not other.changing.locked()]
        for other in idle[:-MAX_OPEN]:
            del self._open[other.address]
        return room


def load(kind: str, path: Path) -> Play:
    if kind == TablePlay.kind:
        return TablePlay(Table.load(path))
    try:
        game = load_full_game(path)
    except RecordError as error:  # its cause may name a card in a bot's hand
        message = _("{file} is damaged; to see where, run: aquatica-ai play --resume {file}")
        raise RecordError(message.format(file=source_name(path))) from error
    return GamePlay.of(GameSession(game, reseated(game), path))


def saved() -> list[tuple[str, Path]]:
    """Every saved game and table, with its kind, the one last played first."""
    files = [(GamePlay.kind, path) for path in saved_games()]
    files += [(TablePlay.kind, path) for path in saved_tables()]
    return sorted(files, key=lambda file: _stamp(file[1]) or (0, 0), reverse=True)


def address_of(kind: str, path: Path) -> str:
    return f"{kind}/{digest(str(path))}"


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size

"""Where games are saved, and finding them again."""

import contextlib
import itertools
import time
from pathlib import Path

from aquatica.errors import AquaticaError
from aquatica.files import FileError, StrPath, data_dir, read_text, source_name, write_atomic
from aquatica.game import Game
from aquatica.text.i18n import _

_REMEMBERED = 50
_MAX_INDEX_BYTES = 1_000_000


class SaveError(AquaticaError):
    """A game that cannot be saved where it was asked to be, or found again."""


def claim_path(chosen: StrPath | None = None) -> Path:
    """A file for a new game. Only an empty file or a finished game may be written over."""
    if chosen is None:
        return _fresh_path()
    path = Path(chosen).absolute()
    if path.is_file() and path.stat().st_size:
        try:
            over = Game.load(path).over
        except AquaticaError:
            message = _("{file} exists, and is not a saved game; choose another file")
            raise SaveError(message.format(file=source_name(chosen))) from None
        if not over:
            message = _("{file} holds an unfinished game; --resume it, or choose another file")
            raise SaveError(message.format(file=source_name(chosen)))
    return path


def remember(path: Path) -> None:
    """Note a game saved outside the usual folder, so that `saved_games` lists it too."""
    if path.parent != _folder():
        paths = [str(path), *(other for other in _elsewhere() if other != str(path))]
        with contextlib.suppress(FileError):  # the game itself is safe without this list
            write_atomic(_index(), "\n".join(paths[:_REMEMBERED]))


def saved_games() -> list[Path]:
    """The files of games that were played here, the one last saved first."""
    saved_at = {}
    for path in [*_folder().glob("*.txt"), *map(Path, _elsewhere())]:
        with contextlib.suppress(OSError):
            if path.is_file() and (status := path.stat()).st_size:
                saved_at[path] = status.st_mtime_ns
    return sorted(saved_at, key=lambda path: (saved_at[path], path.stem), reverse=True)


def last_saved() -> Path:
    if paths := saved_games():
        return paths[0]
    raise SaveError(_("there is no saved game yet; name a file, or play a game first"))


def last_unfinished() -> Path:
    """A damaged file is reported, since passing over it would open some older game unasked."""
    for path in saved_games():
        if not Game.load(path).over:
            return path
    raise SaveError(_("there is no unfinished game to resume"))


def _folder() -> Path:
    return data_dir().absolute() / "games"


def _index() -> Path:
    return data_dir() / "games-elsewhere.txt"


def _elsewhere() -> list[str]:
    try:
        return read_text(_index(), _MAX_INDEX_BYTES).splitlines()
    except FileError:
        return []


def _fresh_path() -> Path:
    """Created at once, so that two games that start in the same second get two files."""
    stem = time.strftime("%Y-%m-%d-%H%M%S")
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        numbers = itertools.count(2)
        path = _folder() / f"{stem}.txt"
        while not _create(path):
            path = _folder() / f"{stem}-{next(numbers)}.txt"
    except OSError as error:
        message = _("cannot save games in {folder}: {cause}; choose a file with --save")
        raise SaveError(message.format(folder=_folder(), cause=error.strerror)) from error
    return path


def _create(path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True

"""Where games and tables are saved, and finding them again."""

import contextlib
import itertools
import os
import time
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from aquatica.errors import AquaticaError
from aquatica.files import FileError, StrPath, data_dir, read_text, write_atomic
from aquatica.outputs import Lock, check_output
from aquatica.text.i18n import _

Kind = Literal["games", "tables"]
"""A game with bots, or the log of a real table. It names a folder, and a word of a page's URL."""

_REMEMBERED = 1000
_MAX_INDEX_BYTES = 4_000_000
_INDEXES = {"games": "games-elsewhere.txt", "tables": "last-table.txt"}
"""Each lists the files that were saved outside the usual folder, a path a line."""


class SaveError(AquaticaError):
    """A game that cannot be saved where it was asked to be, or found again."""


class SavedFile(NamedTuple):
    modified_ns: int
    name: str
    kind: Kind

    @property
    def path(self) -> Path:
        return Path(self.name)


def claim_path(kind: Kind, chosen: StrPath | None = None, force: bool = False) -> Path:
    """A file for a new game: the one chosen, if nothing would be lost, or else a new one."""
    if chosen is None:
        return _fresh_path(_folder(kind))
    check_output(chosen, force=force)
    return Path(chosen).absolute()


def remember(kind: Kind, path: Path) -> None:
    """Note a file outside the usual folder, so that `saved` lists it too."""
    if path.parent != _folder(kind):
        _write_index(kind, [str(path), *(name for name in _elsewhere(kind) if name != str(path))])


def supersede(kind: Kind, path: Path) -> None:
    """The game has moved to another file. Our copy is deleted; the user's own is only unlisted."""
    if path.parent == _folder(kind):
        with contextlib.suppress(OSError):
            path.unlink()
    else:
        _write_index(kind, [name for name in _elsewhere(kind) if name != str(path)])


def delete(file: SavedFile) -> None:
    with Lock(file.name):
        try:
            file.path.unlink()
        except OSError as error:
            message = _("cannot delete {file}: {cause}")
            raise SaveError(message.format(file=file.path.name, cause=error.strerror)) from error
    supersede(file.kind, file.path)


def saved(*kinds: Kind) -> list[SavedFile]:
    """The files of these kinds, or of both, the one last saved first."""
    found = []
    for kind in kinds or get_args(Kind):
        names = set(_elsewhere(kind))
        with contextlib.suppress(OSError), os.scandir(_folder(kind)) as files:
            names.update(file.path for file in files if file.name.endswith(".txt"))
        for name in names:
            with contextlib.suppress(OSError, ValueError):
                if os.path.isfile(name) and (status := os.stat(name)).st_size:
                    found.append(SavedFile(status.st_mtime_ns, name, kind))
    return sorted(found, key=lambda file: (file.modified_ns, file.name[:-4]), reverse=True)


def _folder(kind: Kind) -> Path:
    return data_dir().absolute() / kind


def _elsewhere(kind: Kind) -> list[str]:
    try:
        return read_text(data_dir() / _INDEXES[kind], _MAX_INDEX_BYTES).splitlines()
    except FileError:
        return []


def _write_index(kind: Kind, names: list[str]) -> None:
    with contextlib.suppress(FileError):  # the game itself is safe without this list
        write_atomic(data_dir() / _INDEXES[kind], "\n".join(names[:_REMEMBERED]))


def _fresh_path(folder: Path) -> Path:
    """Created at once, so that two games that start in the same second get two files."""
    stem, numbers = time.strftime("%Y-%m-%d-%H%M%S"), itertools.count(2)
    path = folder / f"{stem}.txt"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            with contextlib.suppress(FileExistsError):
                path.touch(exist_ok=False)
                return path
            path = folder / f"{stem}-{next(numbers)}.txt"
    except OSError as error:
        message = _("cannot save games in {folder}: {cause}; choose a file with --save")
        raise SaveError(message.format(folder=folder, cause=error.strerror)) from error

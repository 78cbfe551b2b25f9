"""Where a table's log is kept, apart from the games that `play` resumes."""

import contextlib
import secrets
import time
from pathlib import Path

from aquatica.files import FileError, StrPath, data_dir, read_text, source_name, write_atomic
from aquatica.session.table.sheet import TableError
from aquatica.text.i18n import _

_MAX_PATH_BYTES = 100_000


def new_path(chosen: StrPath | None = None) -> Path:
    """A file for a new log. One that holds anything is never written over."""
    if chosen is None:
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.txt"
        return _folder() / name
    path = Path(chosen).absolute()
    if path.is_file() and path.stat().st_size:
        message = _("{file} exists; --resume it, or choose another file")
        raise TableError(message.format(file=source_name(chosen)))
    return path


def remember(path: Path) -> None:
    with contextlib.suppress(FileError):  # the log itself is safe without this
        write_atomic(_pointer(), str(path.absolute()))


def last_path() -> Path:
    """The log that was last remembered."""
    if not _pointer().is_file():
        raise TableError(_("there is no table to resume; name its file"))
    return Path(read_text(_pointer(), _MAX_PATH_BYTES))


def saved_tables() -> list[Path]:
    """The logs in the data folder."""
    return sorted(_folder().glob("*.txt"))


def _folder() -> Path:
    return data_dir().absolute() / "tables"


def _pointer() -> Path:
    return data_dir() / "last-table.txt"

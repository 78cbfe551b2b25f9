"""Reading files as people save them, and writing files that a crash cannot damage."""

import contextlib
import json
import os
import re
import shutil
import sys
from pathlib import Path

from aquatica.errors import AquaticaError
from aquatica.text.i18n import N_, _
from aquatica.text.typed import printable

StrPath = str | os.PathLike[str]

_PERSIAN_IN_UTF16 = re.compile(rb"(?s)(.\x06|\x06.)*")
_NOT_TEXT = (
    (
        (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"),
        N_("{file} is a workbook, document or archive; save it as CSV or plain text"),
    ),
    ((b"{\\rtf",), N_("{file} is rich text; save it as plain text")),
    ((b"\x1f\x8b",), N_("{file} is compressed; unpack it first")),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class FileError(AquaticaError):
    """A file that cannot be read or written."""


def source_name(path: StrPath) -> str:
    """What messages call the file at `path`."""
    return _("standard input") if path == "-" else printable(os.fspath(path))


def read_text(path: StrPath, max_bytes: int) -> str:
    """The text of a file, or of standard input for `-`, with `\\n` for every line end."""
    return decode(read_bytes(path, max_bytes), source_name(path))


def read_bytes(path: StrPath, max_bytes: int) -> bytes:
    source = source_name(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(max_bytes + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        message = _("cannot read {file}: {cause}")
        raise FileError(message.format(file=source, cause=_cause(error))) from error
    if len(data) > max_bytes:
        message = _("{file} is too large: the limit is {limit} bytes")
        raise FileError(message.format(file=source, limit=f"{max_bytes:,}"))
    return data


def encoding_of(start: bytes) -> str:
    """Which of the Unicode encodings a file or a stream that starts so is in.

    JSON's rule goes by a byte-order mark, or else by the zero bytes of a first ASCII letter.
    """
    return json.detect_encoding(_PERSIAN_IN_UTF16.sub(b"", start[:200], count=1))


def decode(data: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16 or UTF-32. A legacy code page is refused, since it is a guess."""
    for starts, message in _NOT_TEXT:
        if data.startswith(starts):
            raise FileError(_(message).format(file=source))
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = _("{file}, line {line}: this is not UTF-8 text; save the file as UTF-8")
        raise FileError(message.format(file=source, line=line)) from error
    text = text.lstrip("\ufeff").rstrip("\x1a")  # \x1a ends a file that DOS tools joined
    if "\0" in text:
        raise FileError(_("{file} is not a text file").format(file=source))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def write_atomic(path: StrPath, content: str | bytes) -> None:
    """Write a file so that it holds either all of the old content or all of the new."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not replaced.
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        message = _("cannot write {file}: {cause}")
        raise FileError(
            message.format(file=printable(os.fspath(path)), cause=_cause(error))
        ) from error


def data_dir() -> Path:
    """Where saved games and trained nets are kept. It may not exist yet."""
    if chosen := os.environ.get("AQUATICA_DATA"):
        return Path(chosen).expanduser()

    import platformdirs

    return Path(platformdirs.user_data_dir("aquatica-ai", appauthor=False))


def csv_cell(text: str) -> str:
    """`text`, marked so that a spreadsheet does not run it as a formula."""
    return "'" + text if text.lstrip("'").startswith(_FORMULA_STARTS) else text


def from_csv_cell(cell: str) -> str:
    """Undo `csv_cell`."""
    marked = cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA_STARTS)
    return cell[1:] if marked else cell


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("no such file or folder")
    if isinstance(error, IsADirectoryError):
        return _("it is a folder")
    return (getattr(error, "strerror", None) or str(error)).lower()

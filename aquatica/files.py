"""Reading files as people save them, and writing files that a crash cannot damage."""

import codecs
import contextlib
import io
import math
import os
import re
import shutil
import sys
import time
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from aquatica.errors import AquaticaError
from aquatica.text.i18n import N_, _
from aquatica.text.typed import printable

StrPath = str | os.PathLike[str]

CODE_PAGES = {"cp1252": "Windows-1252", "cp1256": "Windows-1256"}
"""What Excel's plain CSV is in, on a Western and on a Persian system."""

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_ZEROS_OF_WIDE_TEXT = 0.1  # the least share; a stray zero byte is only damage
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE_BYTES = 10_000
_NOT_TEXT = (
    (
        (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"),
        N_("{file} is a workbook, document or archive; save it as CSV or plain text"),
    ),
    ((b"{\\rtf",), N_("{file} is rich text; save it as plain text")),
    ((b"\x1f\x8b",), N_("{file} is compressed; unpack it first")),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_REPLACE_TRIES = 40
_REPLACE_PAUSE_SECONDS = 0.05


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


def encoding_of(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32, or the likelier of the `CODE_PAGES`.

    Text that is mostly valid UTF-8 is never guessed at, since the guess errs on short files.
    """
    has_wide_mark = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if has_wide_mark or data.count(0) > _ZEROS_OF_WIDE_TEXT * len(data):
        sample, choices = data, _WIDE_ENCODINGS
    elif _is_mostly_utf8(data):
        return "utf_8"
    else:
        # Plain English words are left out, or they would outvote a few Persian names.
        words = b" ".join(word for word in _WORD.findall(data) if not word.isascii())
        sample, choices = words[:_SAMPLE_BYTES], list(CODE_PAGES)

    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=choices, threshold=math.inf).best()
    return best.encoding if best else "utf_8"


def decode(data: bytes, source: str) -> str:
    """The text of a file that messages call `source`, with `\\n` for every line end."""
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


def as_text(stream: BinaryIO) -> TextIO:
    """A pipe or a file, in the encoding of its first bytes. It waits for those."""
    if not isinstance(stream, io.BufferedReader):
        stream = io.BufferedReader(cast(io.RawIOBase, stream))
    return io.TextIOWrapper(stream, encoding_of(stream.peek()), errors="replace")


def read_line(stream: TextIO, longest: int) -> str:
    """As `readline`, but what goes past the `longest` is dropped."""
    line = rest = stream.readline(longest)
    while rest and not rest.endswith("\n"):
        rest = stream.readline(longest)
    return line


def write_atomic(path: StrPath, content: str | bytes) -> None:
    """Write a file so that it holds either all of the old content or all of the new.

    A byte of a file name that is not UTF-8 is written as JSON would escape it.
    """
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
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


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode(errors="surrogateescape")
    stray_bytes = len(text) - len(data.decode(errors="ignore"))
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return not stray_bytes or 2 * stray_bytes < beyond_ascii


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
        # Windows refuses while anything has the target open, such as a reader or a virus scanner.
        for _try in range(_REPLACE_TRIES - 1):
            with contextlib.suppress(PermissionError):
                return os.replace(draft, target)
            time.sleep(_REPLACE_PAUSE_SECONDS)
        return os.replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, FileNotFoundError):
        return _("no such file or folder")
    if isinstance(error, IsADirectoryError):
        return _("it is a folder")
    return (getattr(error, "strerror", None) or str(error)).lower()

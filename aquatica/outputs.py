"""What a command may write over, and how two processes keep off one file."""

import hashlib
import os
import re
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Self

from aquatica.files import FileError, StrPath, source_name
from aquatica.text.i18n import N_, _

if TYPE_CHECKING:
    from filelock import BaseFileLock

_HEAD_BYTES = 1_000_000  # a PDF names its maker at its end
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"


class FileKind(Enum):
    """The kinds of file that commands write: what a message calls each, and how it is known.

    A page or a picture is ours only if it names this program as its maker.
    """

    PAGE = N_("a report"), rb'(?is)\s*<!doctype html.*<meta name="generator" content="aquatica-ai"'
    PICTURE = (
        N_("a plot"),
        rb"(?s)\x89PNG.*Creatoraquatica-ai|%PDF.*/Creator \(aquatica-ai\)"
        rb"|<\?xml.*<dc:title>aquatica-ai<",
    )
    NET = N_("a net"), rb"aquatica-net "
    RESULTS = N_("a match's results"), rb'(?s).{0,2000}"format"\s*:\s*"\s*aquatica match'
    GAME = N_("a game"), rb"(?i)(\s|#[^\r\n]*[\r\n])*aquatica\s"


class OutputError(FileError):
    """An output that would destroy something, or could not be written."""


class InUseError(FileError):
    """A file that another process is working on."""


def check_output(
    path: StrPath,
    *,
    replaces: FileKind | None = None,
    inputs: Iterable[StrPath | None] = (),
    force: bool = False,
) -> None:
    """Refuse, before the work starts, an output that would destroy something or cannot be written.

    A new or empty file always passes. So does one of the kind that the command `replaces`, unless
    it is among the `inputs`. `force` lets any file be replaced. A device or a pipe passes only for
    a page or a picture, since anything else has to be read back.
    """
    target, name = Path(path), source_name(path)
    if os.path.isdir(target):
        raise OutputError(
            _("cannot write {file}: {cause}").format(file=name, cause=_("it is a folder"))
        )
    if os.path.exists(target) and not target.is_file():
        if replaces in (FileKind.PAGE, FileKind.PICTURE):
            return
        raise OutputError(_("{file} is not a file, so nothing would be kept").format(file=name))
    _check_folder(Path(os.path.realpath(target)).parent, name)
    if force or not os.path.exists(target) or not target.stat().st_size:
        return
    found = kind_of(target)
    if any(source and os.path.exists(source) and target.samefile(source) for source in inputs):
        cause = _("{file} is an input of this command")
    elif found is None:
        cause = _("{file} already exists")
    elif found is not replaces:
        cause = _("{file} already holds {kind}")
    else:
        return
    raise would_replace(cause.format(file=name, kind=found and _(found.value[0])))


def _check_folder(folder: Path, name: str) -> None:
    """Refuse the output called `name` unless `folder` can be made and written in."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not os.path.isdir(nearest):
        cause = _("{file} is not a folder").format(file=source_name(nearest))
    elif not os.access(nearest, os.W_OK):
        cause = _("the folder {file} is read-only").format(file=source_name(nearest))
    else:
        return
    raise OutputError(_("cannot write {file}: {cause}").format(file=name, cause=cause))


def would_replace(cause: str) -> OutputError:
    """The refusal of an output, for a command that has a cause of its own."""
    return OutputError(_("{cause}; choose another name, or add --force").format(cause=cause))


def kind_of(path: Path) -> FileKind | None:
    """What the file holds, by its first bytes; None if it is none of ours, or cannot be read."""
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError:
        return None
    # The marks are ASCII, so this finds them in whichever encoding an editor has saved.
    head = head.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS)
    return next((kind for kind in FileKind if re.match(kind.value[1], head)), None)


class Lock:
    """This process's claim on a file or folder, from now until `release` or the end of `with`.

    A second claim raises `InUseError`, whatever name or link it reaches the file by. The system
    drops the claim when the process ends, however it ends. Any thread may release it.
    """

    def __init__(self, path: StrPath) -> None:
        import filelock
        import platformdirs

        self._held: BaseFileLock | None = None
        real = Path(os.path.normcase(os.path.realpath(path)))
        name = f"{hashlib.sha256(os.fsencode(real)).hexdigest()[:32]}.lock"
        # The cache comes first, to leave no litter. If neither place can be written, nor can the
        # file, and the first write says so.
        cache = platformdirs.user_cache_path("aquatica-ai") / "locks"
        for place in (cache / name, real.parent / f".{name}"):
            lock = filelock.FileLock(place, timeout=0, thread_local=False)
            try:
                lock.acquire()
            except filelock.Timeout:
                message = _(
                    "{file} is in use by another aquatica-ai; finish or quit that one first"
                )
                raise InUseError(message.format(file=source_name(path))) from None
            except OSError:
                continue
            self._held = lock
            break

    def release(self) -> None:
        if self._held is not None:
            self._held.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()

"""Standard input and output that survive any text, on any console."""

import codecs
import errno
import io
import os
import sys

_ERROR_HANDLER = "aquatica-ascii"
_KEPT_APART = str.maketrans("○×", "ox")  # anyascii gives * for these, as it does for a ready coral


def prepare_streams() -> None:
    """Write UTF-8 to files and pipes, and ASCII for whatever a console cannot show."""
    codecs.register_error(_ERROR_HANDLER, _to_ascii)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before the program started
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    chosen_by_user = "PYTHONIOENCODING" in os.environ
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = chosen_by_user or stream.isatty()
            stream.reconfigure(encoding=None if keep else "utf-8", errors=_ERROR_HANDLER)


def flush_output() -> OSError | None:
    """Write what is waiting. If that fails, drop it, or Python would complain as it exits."""
    failure = None
    for stream in (sys.stderr, sys.stdout):
        try:
            stream.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            failure = error
    return failure


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has left. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _to_ascii(error: UnicodeError) -> tuple[str, int]:
    if isinstance(error, UnicodeDecodeError):
        return "?", error.end
    if not isinstance(error, UnicodeEncodeError):
        raise error

    from anyascii import anyascii

    return anyascii(error.object[error.start : error.end].translate(_KEPT_APART)) or "?", error.end

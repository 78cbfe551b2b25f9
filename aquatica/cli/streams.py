"""Standard input and output that survive any text, on any console."""

import codecs
import io
import os
import sys
import unicodedata

_ERROR_HANDLER = "aquatica-ascii"
_LOOKALIKES = str.maketrans("×·•●○–—−‘’“”→←▸✓─│█▌▀▄", "x-**o---''\"\"><>+-|####") | {
    ord("±"): "+/-",
    ord("…"): "...",
    ord("≥"): ">=",
    ord("≤"): "<=",
}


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


def _to_ascii(error: UnicodeError) -> tuple[str, int]:
    if isinstance(error, UnicodeDecodeError):
        return "?", error.end
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(_LOOKALIKES)
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(letters).encode("ascii", "replace").decode(), error.end

"""A child process that is spoken to in lines, and can neither block nor outlive its caller."""

import atexit
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from queue import Empty, Full, Queue, SimpleQueue
from typing import IO

import aquatica.bots.external.watchdog as watchdog

NO_ANSWER = ("could not be started", "exited", "closed its output", "gave no answer")
"""How the message of a ProgramError starts if the program said nothing."""
MAX_LINE = 4096
QUOTED = 200
"""How many characters of a line are shown to the user."""
_UNREAD_LINES = 64
_POLL_SECONDS = 0.05
_EXIT_SECONDS = 0.5

_running: set["Program"] = set()


class ProgramError(Exception):
    """The program gave no answer. The message follows the word "it"."""


class Program:
    """With `verbose`, everything that it is told or says is copied to standard error."""

    def __init__(self, command: Sequence[str], verbose: bool = False) -> None:
        try:
            self._process = _start_apart(command, subprocess.PIPE)
        except OSError as error:
            raise ProgramError(f"could not be started: {error.strerror}") from error
        _running.add(self)
        _tell_watchdog(f"+{self._process.pid}")
        self._verbose = verbose
        self._to_send: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: Queue[str | None] = Queue(_UNREAD_LINES)
        self._last_complaint = ""
        self._stopping = threading.Lock()
        self._error_reader = threading.Thread(
            target=self._read_errors, args=[self._process.stderr], daemon=True
        )
        self._error_reader.start()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def tell(self, lines: Iterable[str]) -> None:
        text = "".join(f"{line}\n" for line in lines)
        self._show(">", text)
        self._to_send.put(text.encode())

    def answer(self, timeout: float) -> str:
        """The next line that is neither blank nor `info`."""
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            with suppress(Empty):
                line = self._answers.get(timeout=_POLL_SECONDS)
                if line is None:
                    raise ProgramError(self._how_it_ended())
                return line
        raise ProgramError(f"gave no answer within its timeout of {timeout:g} s")

    def stop(self, patience: float = 0.0) -> None:
        """End its input, and kill what is left of it after `patience` seconds."""
        with self._stopping:
            if self not in _running:
                return
            self._to_send.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
            if sys.platform != "win32" or self._process.poll() is None:
                watchdog.kill(self._process.pid)
            _tell_watchdog(f"-{self._process.pid}")
            self._process.wait()
            _running.discard(self)

    def _how_it_ended(self) -> str:
        try:
            ending = f"exited with status {self._process.wait(4 * _EXIT_SECONDS)}"
        except subprocess.TimeoutExpired:
            ending = "closed its output"
        self._error_reader.join(_EXIT_SECONDS)
        return f"{ending}: {self._last_complaint}" if self._last_complaint else ending

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (data := self._to_send.get()) is not None:
                stream.write(data)
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        for line in _lines(stream):
            self._show("<", line)
            if not line.startswith("info"):
                self._deliver(line)
        self._deliver(None)

    def _deliver(self, line: str | None) -> None:
        with suppress(Full):  # Whatever says this much unasked forfeits on the lines before.
            self._answers.put_nowait(line)

    def _read_errors(self, stream: IO[bytes]) -> None:
        for line in _lines(stream):
            self._show("!", line)
            self._last_complaint = line.strip()[:QUOTED]

    def _show(self, mark: str, text: str) -> None:
        if self._verbose:
            for line in text.splitlines():
                print(f"[{self._process.pid}] {mark} {line[:QUOTED]}", file=sys.stderr)


def _start_apart(command: Sequence[str], output: int) -> subprocess.Popen[bytes]:
    """In a process group of its own, which the terminal's Ctrl-C does not reach."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,  # does nothing on Windows, which has the flag instead
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


@cache
def _watchdog() -> subprocess.Popen[bytes]:
    return _start_apart([sys.executable, "-P", watchdog.__file__], subprocess.DEVNULL)


def _tell_watchdog(line: str) -> None:
    with suppress(OSError):
        if pipe := _watchdog().stdin:
            os.write(pipe.fileno(), f"{line}\n".encode())


def _lines(stream: IO[bytes]) -> Iterable[str]:
    """The stream's lines that are not blank, each cut to `MAX_LINE` bytes."""
    with stream:
        starts_line = True
        while piece := stream.readline(MAX_LINE):
            if starts_line and (line := piece.decode("utf-8-sig", "replace").rstrip()):
                yield line
            starts_line = piece.endswith(b"\n")


def _stop_all() -> None:
    for program in list(_running):
        program.stop(_EXIT_SECONDS / 10)


atexit.register(_stop_all)

"""Kills a caller's bots once the caller is gone, even if it was killed outright.

It runs as a script, and reads `+PID` for each bot that starts and `-PID` for each that is stopped.
The system ends its input when the caller ends.
"""

import contextlib
import os
import signal
import sys

import psutil


def kill(pid: int) -> None:
    """With all that it has started. Only its process group, if it has one, holds the orphans."""
    family = []
    with contextlib.suppress(psutil.Error):
        family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    for process in family:
        with contextlib.suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    if sys.platform != "win32" and os.fork():
        sys.exit()  # A worker is killed with all of its descendants, so this must not be one.
    running = set[int]()
    for line in sys.stdin:
        (running.add if line[0] == "+" else running.discard)(int(line[1:]))
    for left in running:
        kill(left)

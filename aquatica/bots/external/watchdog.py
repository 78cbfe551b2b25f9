"""Kills a caller's bots once the caller is gone, even if it was killed outright.

It runs as a script, and reads `+PID` for each bot that starts and `-PID` for each that is stopped.
The system ends its input when the caller ends.
"""

import contextlib
import os
import signal
import sys


def kill(pid: int) -> None:
    """With all that it has started, where the system has process groups."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    running = set[int]()
    for line in sys.stdin:
        (running.add if line[0] == "+" else running.discard)(int(line[1:]))
    for left in running:
        kill(left)

"""A real Dask scheduler and workers on loopback, started as a user would start them."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_PATIENCE_SECONDS = 120


class Cluster(NamedTuple):
    address: str
    workers: list[subprocess.Popen]


@contextmanager
def local_cluster(workers=2):
    import distributed

    processes = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        contact = Path(folder, "scheduler.json")

        def start(*words):
            loopback = [
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            command = [sys.executable, "-m", "dask", *words, *loopback, "--scheduler-file", contact]
            processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

        try:
            start("scheduler", "--port", "0")
            for _ in range(workers):
                start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", folder)
            address = _address(contact)
            with distributed.Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=_PATIENCE_SECONDS)
            yield Cluster(address, processes[1:])
        finally:
            for process in processes:
                process.kill()
                process.wait()


def _address(contact):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            return json.loads(contact.read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.05)
    raise TimeoutError("the scheduler did not start")

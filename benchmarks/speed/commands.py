"""How long a command takes from a standing start, with the compile cache warm and cold."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from aquatica.game import Game
from benchmarks.speed.measure import Options, Pairs, Row, timed

AQUATICA = (sys.executable, "-m", "aquatica")

_BARE_NUMBA = """
import numba

@numba.njit(cache=True)
def double(x):
    return 2 * x

double(1)
"""


def seconds_to_run(*command: str | Path, **variables: str) -> float:
    return timed(lambda: _run(*command, **variables), time.perf_counter)


def _run(*command: str | Path, **variables: str) -> str:
    """What the command wrote to standard error."""
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    if done.returncode:
        raise AssertionError(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stderr


def _suggest(folder: str, spec: str) -> tuple[str | Path, ...]:
    Game(seed=0).save(record := Path(folder, "game.txt"))
    return *AQUATICA, "suggest", record, "--json", "--bot", f"{spec}:iterations=10"


def start_up(options: Options) -> Iterator[Row]:
    imports = _run(*AQUATICA, "--help", PYTHONPROFILEIMPORTTIME="1")
    heavy = any(line.rpartition("|")[2].strip() == "numba" for line in imports.splitlines())
    seconds = min(seconds_to_run(*AQUATICA, "--help") for _ in range(options.repeats))
    yield Row(
        "`--help`", f"{seconds:.2f} s", "Numba" if heavy else "no Numba", "no Numba", not heavy
    )
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "bare.py")).write_text(_BARE_NUMBA, encoding="utf-8")
        suggest, bare = _suggest(folder, "guided"), (sys.executable, script)
        _run(*suggest)
        _run(*bare)
        pairs = Pairs.of(
            lambda _: seconds_to_run(*suggest), lambda _: seconds_to_run(*bare), options.repeats
        )
    what = "A warm `suggest`, and one cached call in bare Numba"
    yield pairs.row(what, "{:.2f} and {:.2f} s", most=2)


def first_run(options: Options) -> Iterator[Row]:
    for spec in ("guided", "ismcts"):
        with tempfile.TemporaryDirectory() as folder:
            seconds = seconds_to_run(*_suggest(folder, spec), NUMBA_CACHE_DIR=folder)
        what = f"The first `suggest` with `{spec}`, which compiles"
        yield Row(what, "", f"{seconds:.1f} s", "≤ 40", seconds <= 40)

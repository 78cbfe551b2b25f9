"""Fuzz one reader with atheris (`pip install atheris`; Linux and macOS only).

    python -m benchmarks.fuzz record --seconds 40

It goes on after a fault, and saves the first input of each kind of fault. The exit status is 1
if there was any. The engine runs interpreted, where an index out of bounds raises an error.
"""

import contextlib
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris
import click

from benchmarks.fuzz_mutator import mutator

with atheris.instrument_imports(include=["aquatica"]):
    from aquatica.errors import AquaticaError
    from benchmarks.fuzz_targets import TARGETS


@click.command(help=__doc__)
@click.argument("reader", type=click.Choice(list(TARGETS)))
@click.option("--seconds", default=40, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(reader: str, seconds: int, seed: int) -> None:
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{reader}-"))
    os.environ.update(NUMBA_DISABLE_JIT="1", AQUATICA_DATA=str(folder / "data"))
    target = TARGETS[reader]
    samples = [text.encode() for text in target.samples()]
    (folder / "corpus").mkdir()
    for number, sample in enumerate(samples):
        target.feed(sample)
        (folder / "corpus" / str(number)).write_bytes(sample)
    faults: set[tuple[object, ...]] = set()
    runs, deadline = 0, time.process_time() + seconds

    def feed(data: bytes) -> None:
        nonlocal runs
        runs += 1
        try:
            with contextlib.suppress(AquaticaError):
                target.feed(data)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (type(error), where.filename, where.lineno)) not in faults:
                faults.add(kind)
                (folder / f"fault-{len(faults)}").write_bytes(data)
                print(f"fault-{len(faults)}:", traceback.format_exc(limit=-3))
        if time.process_time() > deadline:
            print(
                f"{reader}: {runs:,} inputs, {len(faults)} kinds of fault; see {folder}", flush=True
            )
            os._exit(bool(faults))  # libFuzzer never returns, and takes SystemExit for a crash

    flags = [
        f"-seed={seed}",
        "-verbosity=0",
        "-timeout=10",
        "-rss_limit_mb=1024",
        f"-artifact_prefix={folder}/",
    ]
    # Looked up at each call, because `Fuzz` replaces `atheris.Mutate` as it starts.
    mutate = mutator(samples, lambda data, max_size: atheris.Mutate(data, max_size))
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *flags], feed, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

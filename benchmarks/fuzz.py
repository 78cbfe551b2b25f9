"""Fuzz one reader with atheris (`pip install atheris`; Linux and macOS only).

    python -m benchmarks.fuzz record --seconds 40

It goes on after a fault, and saves the first input of each kind of fault. The exit status is 1
if there was any. The engine runs interpreted, where an index out of bounds raises an error.
"""

import contextlib
import os
import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris
import click

with atheris.instrument_imports(include=["aquatica"]):
    from aquatica.errors import AquaticaError
    from benchmarks.fuzz_targets import TARGETS

ODD_WORDS = (
    "?",
    "-1",
    "0",
    "99",
    "1e99",
    "nan",
    "inf",
    "9" * 30,
    "۱",
    "²",
    "\u200c",
    "،",
    '"',
    "İ",
)
_WORD = re.compile(rb"[\w?\x80-\xff]+")


def word_mutator(samples: list[bytes]):
    """Byte mutations rarely leave a line that parses, so most swap whole words and lines."""
    words = sorted({word for sample in samples for word in _WORD.findall(sample)})
    lines = sorted({line for sample in samples for line in sample.splitlines(keepends=True)})
    odd = [word.encode() for word in ODD_WORDS]

    def mutate(data: bytes, max_size: int, seed: int) -> bytes:
        rng, found = random.Random(seed), list(_WORD.finditer(data))
        choice = rng.random()
        if choice < 0.3 or not found:
            return atheris.Mutate(data, max_size)
        if choice < 0.8:
            old = rng.choice(found)
            new = rng.choice(
                rng.choice([words, words, odd, [b""], [old[0] + b" " + rng.choice(words)]])
            )
            return (data[: old.start()] + new + data[old.end() :])[:max_size]
        parts = data.splitlines(keepends=True)
        at = rng.randrange(len(parts) + 1)
        parts[at : at + rng.choice([0, 1, len(parts)])] = rng.choice([[], [rng.choice(lines)]])
        return b"".join(parts)[:max_size]

    return mutate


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
    atheris.Setup(
        [sys.argv[0], str(folder / "corpus"), *flags], feed, custom_mutator=word_mutator(samples)
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()

"""Damaged and oversized input to every reader, with a short seeded run of the fuzzers' checks."""

import os
import random
import tracemalloc

import pytest
from click.testing import CliRunner

from aquatica.cli.main import cli
from aquatica.errors import AquaticaError
from benchmarks.fuzz_mutator import mutator
from benchmarks.fuzz_targets import TARGETS


@pytest.mark.parametrize("reader", TARGETS)
def test_damaged_input_is_read_soundly_or_refused_with_a_message(reader):
    target, rng = TARGETS[reader], random.Random(1)

    def overwrite_a_byte(data, max_size):
        at = rng.randrange(len(data))
        return data[:at] + rng.randbytes(1) + data[at + 1 :]

    samples = [text.encode() for text in target.samples()]
    for sample in samples:
        target.feed(sample)
    mutate = mutator(samples, overwrite_a_byte)
    for seed in range(150):
        try:
            target.feed(mutate(rng.choice(samples), 10_000, seed))
        except AquaticaError as error:
            assert 0 < len(str(error)) < 10_000


@pytest.mark.parametrize(
    "command",
    [
        "cards --check FILE",
        "cards --cards FILE",
        "suggest FILE",
        "review FILE",
        "play --resume FILE",
        "table --resume FILE",
        "balance --weights FILE",
        "match random random --games 2 --jobs 1 --results FILE",
    ],
)
def test_an_oversized_file_is_refused_without_being_held_in_memory(tmp_path, command):
    path = tmp_path / "huge"
    args = [str(path) if word == "FILE" else word for word in command.split()]
    path.write_bytes(b"\0")
    CliRunner().invoke(cli, args)  # so that imports do not count
    os.truncate(path, 200 << 20)
    tracemalloc.start()
    try:
        result = CliRunner().invoke(cli, args)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        path.unlink()
    assert (result.exit_code, str(path) in result.stderr) == (2, True)
    assert peak < 20 << 20

"""A short, seeded run of the fuzzers' checks, which needs no atheris."""

import random

import pytest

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

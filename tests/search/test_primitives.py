"""Bit sets and random numbers give the same answers compiled and interpreted."""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np

from search.jit import below, count_bits, draw_bits, entry, kernel, lowest_bit, nth_bit, uniform

SOURCE = np.dtype([("rng", np.int64)])


@kernel
def work_out(sets, sources, answers):
    for row in range(len(sets)):
        bits, source = sets[row], sources[0]
        answers[row, 0] = count_bits(bits)
        answers[row, 1] = lowest_bit(bits)
        answers[row, 2] = nth_bit(bits, row % count_bits(bits))
        answers[row, 3] = draw_bits(source)
        answers[row, 4] = below(source, 1 + (bits & 0x7FFFFFFE))
        answers[row, 5] = int(uniform(source) * 2.0**33)


@entry
def work_out_compiled(sets, sources, answers):
    work_out(sets, sources, answers)


def some_sets():
    rng = random.Random(0)
    return [1, 1 << 62, (1 << 63) - 1] + [rng.getrandbits(63) or 1 for _ in range(300)]


def answers_of(function):
    sets = np.array(some_sets(), np.int64)
    answers = np.zeros((len(sets), 6), np.int64)
    function(sets, np.array([(-12345,)], SOURCE), answers)
    return answers.tolist()


def test_bit_operations_follow_their_definitions():
    for row, (bits, answers) in enumerate(zip(some_sets(), answers_of(work_out), strict=True)):
        members = [n for n in range(63) if bits >> n & 1]
        assert answers[:3] == [len(members), members[0], members[row % len(members)]]


def test_compiled_and_interpreted_agree():
    assert answers_of(work_out_compiled) == answers_of(work_out)


def test_they_agree_on_a_processor_without_pdep_or_popcnt():
    script = "from tests.search.test_primitives import *; print(answers_of(work_out_compiled))"
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_DISABLE_JIT": "0"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], env=os.environ | generic
    )
    assert printed.decode().strip() == str(answers_of(work_out))


def test_the_generator_is_splitmix64():
    source = np.zeros(1, SOURCE)[0]
    drawn = [draw_bits(source) % 2**64 for _ in range(3)]
    assert drawn == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_below_is_uniform():
    source = np.zeros(1, SOURCE)[0]
    counts = np.bincount([below(source, 7) for _ in range(7000)])
    assert len(counts) == 7
    assert ((counts - 1000) ** 2 / 1000).sum() < 22.5  # chi-squared, 6 degrees, p = 0.001

"""Whatever state the cache is in, the answer is right and there is no traceback."""

import os
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest

FILES = {
    "main.py": """
import rules
from search.jit import entry

@entry
def door(x):
    return rules.rule(x)

print(door(4))
""",
    "rules.py": """
from constants import FACTOR
from search.jit import kernel

@kernel
def rule(x):
    return FACTOR * x + 1
""",
    "constants.py": "FACTOR = 10",
}


class Run(NamedTuple):
    answer: int
    compiled: bool


def run(folder, **variables):
    plain = {"NUMBA_DISABLE_JIT": "0", "NUMBA_BOUNDSCHECK": "0", "NUMBA_CACHE_DIR": "cache"}
    done = subprocess.run(
        [sys.executable, "-B", "main.py"],
        cwd=folder,
        env=os.environ | plain | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert all(line.startswith("Compiling") for line in done.stderr.splitlines())
    return Run(int(done.stdout), bool(done.stderr))


@pytest.fixture(scope="module")
def after_first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    assert run(folder) == Run(41, compiled=True)
    return folder


@pytest.fixture
def program(after_first_run, tmp_path):
    return shutil.copytree(after_first_run, tmp_path / "program")


def test_a_later_run_loads_from_the_cache(program):
    assert run(program) == Run(41, compiled=False)


@pytest.mark.parametrize(
    ("name", "old", "new", "answer"),
    [("rules.py", "+ 1", "+ 2", 42), ("constants.py", "10", "20", 81)],
)
def test_a_change_outside_the_entrys_own_file_is_noticed(program, name, old, new, answer):
    (program / name).write_text(FILES[name].replace(old, new), encoding="utf-8")
    assert run(program) == Run(answer, compiled=True)


def test_code_without_bounds_checks_is_not_used_when_they_are_asked_for(program):
    assert run(program, NUMBA_BOUNDSCHECK="1") == Run(41, compiled=True)


@pytest.mark.parametrize("damage", ["truncated", "one bit flipped"])
def test_a_damaged_file_is_rebuilt(program, damage):
    [file] = (path for path in (program / "cache").rglob("*") if path.is_file())
    whole = file.read_bytes()
    start, rest = whole[: len(whole) // 4], whole[len(whole) // 4 :]
    file.write_bytes(start if damage == "truncated" else start + bytes([rest[0] ^ 1]) + rest[1:])
    assert run(program) == Run(41, compiled=True)
    assert run(program) == Run(41, compiled=False)


def test_a_cache_that_cannot_be_written_is_done_without(program):
    """A file in the folder's place stops every user, even one whom permissions do not."""
    assert run(program, NUMBA_CACHE_DIR="main.py") == Run(41, compiled=True)


def test_code_that_has_no_file_compiles_and_is_not_stale(program):
    for added in (1, 2):
        typed = f"from search.jit import entry\nprint(entry(lambda x: x + {added})(4))"
        (program / "main.py").write_text(f"exec({typed!r})", encoding="utf-8")
        assert run(program).answer == 4 + added


def test_a_change_in_a_table_of_constants_is_noticed(program):
    (program / "rules.py").write_text(FILES["rules.py"].replace("FACTOR *", "FACTOR[0] *"))
    for factor in (2, 3):
        (program / "constants.py").write_text(f"import numpy\nFACTOR = numpy.array([{factor}])")
        assert run(program).answer == 4 * factor + 1


@pytest.mark.parametrize(
    ("constants", "use"),
    [
        ("import enum\nFACTOR = enum.IntEnum('Factor', {{'TIMES': {}}})", "FACTOR.TIMES.value"),
        ("FACTOR = 'x' * {}", "len(FACTOR)"),
    ],
)
def test_a_change_in_an_enum_or_a_string_is_noticed(program, constants, use):
    (program / "rules.py").write_text(FILES["rules.py"].replace("FACTOR *", f"{use} *"))
    for factor in (2, 3):
        (program / "constants.py").write_text(constants.format(factor))
        assert run(program).answer == 4 * factor + 1


SIDE_BY_SIDE = {
    "main.py": """
import doors
from search.jit import load_side_by_side, numba_internals

here, store = [], numba_internals.Cache.write
numba_internals.Cache.write = lambda *args: here.append(store(*args))
load_side_by_side(doors.load_first, doors.load_second, 2)
assert (doors.first(1), doors.second(1)) == (2, 3)
print(len(here))
""",
    "doors.py": """
from search.jit import entry, load

@entry
def first(x):
    return x + 1

@entry
def second(x):
    return x + 2

def load_first():
    load(first, 0)

def load_second():
    load(second, 0)
""",
}


@pytest.mark.parametrize(("cache", "compiled_here"), [("cache", 1), ("main.py/no folder", 2)])
def test_another_process_compiles_half_if_it_can_hand_it_over(tmp_path, cache, compiled_here):
    for name, text in SIDE_BY_SIDE.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert run(tmp_path, NUMBA_CACHE_DIR=cache) == Run(compiled_here, compiled=True)


SHARING = {
    "main.py": """
import numpy as np
import doors
from search.jit import load_side_by_side

load_side_by_side(doors.load_first, doors.load_second, 2)
counters = np.zeros(1, doors.COUNTER)
doors.first(counters)
doors.second(counters)
print(counters["total"][0])
""",
    "doors.py": """
import numpy as np
from constants import FACTOR
from search.jit import entry, load, shared

COUNTER = np.dtype([("total", np.int64)])

@shared(COUNTER, int)
def add(counter, amount):
    counter["total"] += FACTOR * amount

@entry
def first(counters):
    add(counters[0], 1)

@entry
def second(counters):
    add(counters[0], np.int16(2))

def load_first():
    load(first, np.zeros(0, COUNTER))

def load_second():
    load(second, np.zeros(0, COUNTER))
""",
    "constants.py": "FACTOR = 10",
}


def test_a_shared_kernel_serves_entries_of_two_processes_and_is_mended_alone(tmp_path):
    for name, text in SHARING.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert run(tmp_path) == Run(30, compiled=True)
    assert run(tmp_path) == Run(30, compiled=False)
    [folder] = tmp_path.glob("cache/compiled/add-*")
    shutil.rmtree(folder)
    assert run(tmp_path) == Run(30, compiled=True)
    (tmp_path / "constants.py").write_text("FACTOR = 100", encoding="utf-8")
    assert run(tmp_path) == Run(300, compiled=True)
    assert run(tmp_path, NUMBA_DISABLE_JIT="1") == Run(300, compiled=False)

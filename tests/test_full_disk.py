import random

import pytest

from benchmarks.crash import subject

pytest.importorskip("resource", reason="the full disk is a POSIX limit on the size of files")


@pytest.mark.parametrize("command", ["play", "table", "train"])
def test_with_the_disk_full_the_file_opens_and_is_at_most_one_step_behind(command):
    subject(command, answers=12).fill_disk(random.Random(1))

"""The signatures of `bench speed`. A change that leaves the searches alone leaves these alone."""

import json

import pytest

from aquatica.arena.bench import speed
from tests.cli.running import run
from tests.sizes import INTERPRETED, size


def bench(options):
    line = f"bench speed --json --scale 1 --cards standard-2 {options}"
    return json.loads(run(*line.split()).stdout)


@pytest.mark.skipif(INTERPRETED, reason="a million moves")
def test_the_signatures_are_those_of_the_accepted_searches():
    report = bench("")
    assert [(timing["name"], timing["signature"]) for timing in report["timings"][:4]] == [
        ("random games", "68880546"),
        ("ismcts:rollout=random", "cfb603e5"),
        ("ismcts", "5d374f94"),
        ("guided", "f1312189"),
    ]
    assert report["signature"] == "a5087125"


def test_searches_that_name_their_threads_have_signatures_of_their_own(monkeypatch):
    monkeypatch.setattr(speed, "PLAYOUTS", 2)
    monkeypatch.setattr(speed, "POSITIONS", size(3, 1))
    monkeypatch.setattr(speed, "OTHER_ITERATIONS", size(200, 25))
    specs = ("guided:threads=1", "ismcts:threads=1", "ismcts:threads=2")
    assert len({bench(f"--bot {spec}")["signature"] for spec in specs}) == len(specs)

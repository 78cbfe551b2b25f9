import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))[
    "project"
]
WITH_TESTS = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["test"]]


def needed(name, platform="linux", machine="x86_64"):
    system = {"sys_platform": platform, "platform_machine": machine}
    named = (one for one in map(Requirement, WITH_TESTS) if one.name == name)
    return [one.specifier for one in named if not one.marker or one.marker.evaluate(system)]


@pytest.mark.parametrize(
    ("platform", "machine", "has_wheel"),
    [("linux", "x86_64", True), ("darwin", "arm64", True), ("darwin", "x86_64", False)],
)
def test_the_tests_ask_for_openspiel_only_where_it_has_a_wheel(platform, machine, has_wheel):
    assert bool(needed("open_spiel", platform, machine)) == has_wheel


def test_no_filelock_is_allowed_that_fails_to_make_its_folder():
    [allowed] = needed("filelock")
    assert "3.12.4" not in allowed

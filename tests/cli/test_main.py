import errno
import subprocess
import sys
from types import SimpleNamespace

import pytest

from aquatica.bots import LEVELS
from aquatica.cli.commands import play
from aquatica.cli.main import COMMANDS
from tests.cli.running import flat, run, spawn


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_a_help_with_an_example(command):
    result = run(command, "--help")
    assert result.exit_code == 0
    assert f"aquatica-ai {command}" in result.output.partition("Example")[2]
    assert "--seed" in result.output or "Commands:" in result.output


def test_no_help_imports_numba():
    script = """
import sys
from aquatica.cli.main import COMMANDS, cli
cli(["--help"], standalone_mode=False)
assert not {"numpy", "rich"} & set(sys.modules)
for name in COMMANDS:
    cli([name, "--help"], standalone_mode=False)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)


def test_the_levels_on_offer_are_the_bots_levels():
    assert tuple(LEVELS) == play.LEVELS


def test_a_mistyped_command_gets_the_nearest_one():
    result = run("sugest")
    assert result.exit_code == 2
    assert "Did you mean 'suggest'?" in result.stderr


def test_the_language_goes_before_or_after_the_command_and_does_not_linger():
    before, after = run("--lang", "fa", "cards"), run("cards", "--lang", "fa")
    assert before.output == after.output != run("cards").output


def test_completion_offers_commands_and_options():
    def offered(words):
        env = {"_AQUATICA_AI_COMPLETE": "bash_complete", "COMP_WORDS": f"aquatica-ai {words}"}
        process = spawn(env=env | {"COMP_CWORD": str(len(words.split()))})
        return process.communicate()[0].decode().split()

    assert offered("pl") == ["plain,play"]
    assert offered("play --level ex") == ["plain,expert"]


def test_a_console_that_has_only_ascii_gets_ascii():
    process = spawn("rules", env={"PYTHONIOENCODING": "ascii"})
    output, errors = process.communicate()
    assert (process.returncode, errors) == (0, b"")
    assert output.isascii() and b"?" not in output


def test_a_closed_pipe_ends_quietly():
    with spawn("rules") as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_rules_follow_the_house_rules():
    assert "draw TIER" in run("rules", "turn").output
    assert "draw TIER" not in run("rules", "turn", "--rule", "refill=face-up").output
    assert "discard symbol" in flat(run("rules", "swap").output)
    result = run("rules", "endnig")
    assert (result.exit_code, "Did you mean ending?" in result.stderr) == (2, True)


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(monkeypatch, platform, status):
    def fail(*args):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("aquatica.cli.screen.rulebook.rules_page", fail)
    monkeypatch.setattr("aquatica.cli.streams.sys", SimpleNamespace(platform=platform))
    result = run("rules")
    assert (result.exit_code, bool(result.stderr)) == (status, status == 2)

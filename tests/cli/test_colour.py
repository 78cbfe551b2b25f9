"""Colour and progress bars are for a terminal whose user wants them."""

import re

from click.testing import CliRunner

from aquatica.cli.main import cli
from tests.cli.running import spawn

COLOUR = re.compile(r"\x1b\[(?:\d+;)*[349]\d[;m]")


def test_no_color_turns_colour_off_in_a_terminal():
    def listing(no_color):
        terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": no_color}
        return CliRunner().invoke(cli, ["cards", "c1"], env=terminal, color=True).stdout

    assert COLOUR.search(listing(None))
    assert not COLOUR.search(listing("1"))


def test_a_pipe_gets_no_escape_codes_and_no_progress_bar():
    process = spawn("match", "random", "random", "--games", 2, "--jobs", 1)
    output = b"".join(process.communicate()).replace(b"\r\n", b"\n")
    assert process.returncode == 0
    assert not re.search(rb"[\x1b\r]", output)

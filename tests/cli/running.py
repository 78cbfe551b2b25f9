"""Running the command: in this process, or as a user would."""

import os
import subprocess
import sys

from click.testing import CliRunner

from aquatica.cli.main import cli

PROGRAM = (sys.executable, "-m", "aquatica")


def run(*args, typed=None, columns=80):
    words, env = [str(arg) for arg in args], {"COLUMNS": str(columns)}
    return CliRunner().invoke(cli, words, input=typed, env=env, catch_exceptions=False)


def spawn(*args, env=None):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*PROGRAM, *map(str, args)], env=os.environ | (env or {}), **pipes)


def flat(text):
    """The text with its wrapping undone."""
    return " ".join(text.split())

"""Kill `play`, `table` and `train` at random moments, and fill their disk, then open their files.

    python -m benchmarks.crash --kills 200 --full-disks 20

Each file must open, and be at most one step behind what the program had acknowledged: an answer for
`play` and `table`, a checkpoint for `train`. A limit on the size of files stands in for the full
disk, so that writes are really cut short; that part needs POSIX. The exit status is 1 on a failure.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

import click

from aquatica.cli.options import progress_bar
from aquatica.errors import AquaticaError
from aquatica.game import Game
from aquatica.net.weights import load_weights
from aquatica.session.table import Table

_PROMPTS = (b"> ", b"] ")
_RUN = "\nfrom aquatica.cli.main import main\nmain()"
_FILL_DISK = """
def fill_disk(size):
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
"""
# A checkpoint after every round, so that kills land in the middle of writing one.
_WATCH_TRAINING = """
import itertools
from aquatica.net import weights
from aquatica.training import loop
loop.CHECKPOINT_SECONDS, save, saves = 0, weights.Weights.save, itertools.count(1)
def save_and_tell(self, path):
    save(self, path)
    print("saved", self.games, path, flush=True)
    if next(saves) == {full_after}:
        fill_disk(int(path.stat().st_size * {share}))
weights.Weights.save = save_and_tell
"""


class Failure(Exception):
    """A file did not open, or was too far behind."""


class Subject(Protocol):
    def kill(self, rng: random.Random) -> None: ...

    def fill_disk(self, rng: random.Random) -> None: ...


@contextmanager
def _running(arguments: list[str], prelude: str = "") -> Iterator[tuple[subprocess.Popen, Path]]:
    """The program, with a data folder of its own. `FILE` in the arguments is the path yielded."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "saved")
        arguments = [str(path) if word == "FILE" else word for word in arguments]
        with subprocess.Popen(
            [sys.executable, "-c", _FILL_DISK + prelude + _RUN, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            env=os.environ | {"AQUATICA_DATA": folder, "PYTHONDONTWRITEBYTECODE": "1"},
        ) as process:
            try:
                yield process, path
            finally:
                process.kill()


def _send(process: subprocess.Popen, line: str) -> None:
    with suppress(OSError):  # the program may have left already
        process.stdin.write(f"{line}\n".encode())


def _reply(process: subprocess.Popen) -> set[bytes]:
    """The lines up to the next prompt, or to the end, but for notices about compiling."""
    text = b""
    while not text.endswith(_PROMPTS) and (more := process.stdout.read(65536)):
        text += more
    if b"Traceback" in text:
        raise Failure(text.decode(errors="replace"))
    return {line for line in text.splitlines() if b"ompil" not in line and b"minute" not in line}


def _moves_in(path: Path) -> str:
    """A saved game without its scorecard, which holds the time and a random name."""
    lines = path.read_text("utf-8").splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith('#@ note {"scorecard"'))


class Conversation:
    """A program that takes `answers` at a prompt. One undisturbed run gives what to expect."""

    def __init__(self, arguments: list[str], answers: list[str]) -> None:
        self.arguments, self.answers = arguments, []
        self.seconds: list[float] = []
        with _running(arguments) as (process, path):
            self.replies, self.files = [_reply(process)], [_moves_in(path)]
            self.sizes = [path.stat().st_size]
            for answer in answers:
                started = time.perf_counter()
                _send(process, answer)
                self.replies.append(_reply(process))
                self.seconds.append(time.perf_counter() - started)
                self.answers.append(answer)
                self.files.append(_moves_in(path))
                self.sizes.append(path.stat().st_size)
                if self.files[-1] == self.files[-2]:
                    raise Failure(f"the answer {answer!r} was not saved")
                if any(b"Game over" in line for line in self.replies[-1]):
                    break

    def kill(self, rng: random.Random) -> None:
        step = rng.randrange(len(self.answers))
        with _running(self.arguments) as (process, path):
            _reply(process)
            for answer in self.answers[:step]:
                _send(process, answer)
                _reply(process)
            _send(process, self.answers[step])
            time.sleep(rng.uniform(0, self.seconds[step]))
            process.kill()
            process.wait()
            self._check(path, step, step + 1)

    def fill_disk(self, rng: random.Random) -> None:
        size = rng.randrange(self.sizes[0], self.sizes[-2])
        with _running(self.arguments, f"fill_disk({size})") as (process, path):
            _reply(process)
            taken = 0
            for answer, usual in zip(self.answers, self.replies[1:], strict=True):
                _send(process, answer)
                if not usual <= _reply(process):
                    break
                taken += 1
            process.stdin.close()
            if b"Traceback" in (rest := process.stdout.read()):
                raise Failure(rest.decode(errors="replace"))
            self._check(path, max(0, taken - 1), min(taken + 1, len(self.answers)))

    def _check(self, path: Path, least: int, most: int) -> None:
        """The file must be as it was at some moment between these two answers."""
        text = path.read_text("utf-8")
        (Table.from_text if self.arguments[0] == "table" else Game.from_record)(text)
        text = _moves_in(path)
        grown = text.startswith(self.files[least].rstrip())
        on_its_way = grown and self.files[most].startswith(text.rstrip())
        if not on_its_way and text not in self.files[least : most + 1]:
            raise Failure(f"the file is not between answers {least} and {most}:\n{text}")


class Training:
    _ARGUMENTS = ("train", "--out", "FILE", "--jobs", "1", "--seed", "1", "--minutes", "10")

    def kill(self, rng: random.Random) -> None:
        prelude = _WATCH_TRAINING.format(full_after=0, share=1)
        with _running(list(self._ARGUMENTS), prelude) as (process, _path):
            saves = self._saves(process)
            told = [next(saves), next(saves)]
            time.sleep(rng.uniform(0, 0.3))
            process.kill()
            self._check([*told, *saves][-1])

    def fill_disk(self, rng: random.Random) -> None:
        prelude = _WATCH_TRAINING.format(full_after=rng.randint(1, 3), share=rng.uniform(0, 0.5))
        with _running(list(self._ARGUMENTS), prelude) as (process, _path):
            self._check(list(self._saves(process))[-1])
            if process.wait() != 2:
                raise Failure(f"the exit status is {process.returncode}, not 2")

    def _saves(self, process: subprocess.Popen) -> Iterator[tuple[int, Path]]:
        lines = []
        for line in process.stdout:
            lines.append(line)
            if line.startswith(b"saved ") and line.endswith(b"\n"):
                _word, games, path = line.decode().rstrip().split(" ", 2)
                yield int(games), Path(path)
        output = b"".join(lines).decode(errors="replace")
        if "Traceback" in output or "saved " not in output:
            raise Failure(output)

    def _check(self, last_save: tuple[int, Path]) -> None:
        games, path = last_save
        if (found := load_weights(path).games) < games:
            raise Failure(f"the checkpoint has {found} games, and {games} were saved")


def subject(command: str, answers: int = 1000) -> Subject:
    """`answers` cuts the game short."""
    if command == "train":
        return Training()
    if command == "play":
        arguments = ["play", "--bot", "random", "--seed", "1", "--save", "FILE"]
        return Conversation(arguments, ["1"] * answers)
    game, rng = Game(seed=1), random.Random(1)
    while not game.over:
        game.push(rng.choice(game.legal_moves))
    # A line that is already in, since all of it was forced, would not change the file.
    table, lines = Table.new(), []
    for number, line in enumerate(Table.from_text(game.view(1).log()).entries):
        if line not in table.entries[number:]:
            table.enter(line)
            lines.append(line)
    return Conversation(["table", "--no-hints", "--save", "FILE"], lines[:answers])


@click.command(help=__doc__)
@click.argument("commands", nargs=-1, type=click.Choice(["play", "table", "train"]))
@click.option("--kills", default=200, show_default=True, help="For each command.")
@click.option("--full-disks", default=20, show_default=True, help="For each command.")
@click.option("--seed", default=0, show_default=True)
def main(commands: tuple[str, ...], kills: int, full_disks: int, seed: int) -> None:
    rng, failures = random.Random(seed), 0
    for command in commands or ("play", "table", "train"):
        program = subject(command)
        trials = {"killed": (program.kill, kills), "disk full": (program.fill_disk, full_disks)}
        for name, (trial, count) in trials.items():
            passed = 0
            with progress_bar(count, f"{command}, {name}", "run") as bar:
                for _ in range(count):
                    try:
                        trial(rng)
                        passed += 1
                    except (Failure, AquaticaError, OSError) as error:
                        bar.write(f"{command}, {name}: {error}", file=sys.stderr)
                    bar.update()
            click.echo(f"{command}, {name}: {passed} of {count} files were sound")
            failures += count - passed
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()

"""Runs a user's class as a program, so that its crash or endless loop costs it only a game.

`python -m aquatica.bots.external.host module.Class` says `ready` once the class is loaded, and then
speaks the part of the engine protocol that a match uses.
"""

import os
import random
import sys
import traceback
from importlib import import_module
from typing import Any, TextIO

from aquatica.game import Game
from aquatica.game.reader import RecordReader

SEED_COMMENT = "# seed "


def serve(class_path: str, answers: TextIO) -> None:
    player = _load(class_path)
    print("ready", file=answers, flush=True)
    reader, seed = RecordReader(Game), 0
    for line in map(str.strip, sys.stdin):
        if line.startswith(SEED_COMMENT):
            seed = int(line.removeprefix(SEED_COMMENT))
        elif line.partition(" ")[0] == "go":
            random.seed(seed)  # So that a class that just calls `random.choice` is repeatable too.
            move = player.choose(reader.whole_game().view(), seed)
            print("move", *str(move).split(), file=answers, flush=True)
        elif line == "quit":
            return
        else:
            reader.feed(line)


def _load(class_path: str) -> Any:
    module, _dot, name = class_path.rpartition(".")
    player = getattr(import_module(module), name)()
    if not callable(getattr(player, "choose", None)):
        raise TypeError(f"{name} needs a method choose(self, view, seed)")
    return player


def main() -> None:
    # The answers get standard output to themselves: what the class prints goes to standard error.
    with open(os.dup(1), "w", encoding="utf-8", errors="replace") as answers:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        sys.path.insert(0, os.getcwd())
        try:
            serve(sys.argv[1], answers)
        except Exception as error:
            traceback.print_exc()
            last = traceback.extract_tb(error.__traceback__)[-1]
            ours = last.filename == __file__ or last.filename.startswith("<")
            place = "" if ours else f" ({os.path.basename(last.filename)}, line {last.lineno})"
            sys.exit(" ".join(f"{type(error).__name__}: {error}"[:140].split()) + place)


if __name__ == "__main__":
    main()

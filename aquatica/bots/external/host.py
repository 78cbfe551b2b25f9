"""Runs a user's class as a program, so that its crash or endless loop costs it only a game.

`python -m aquatica.bots.external.host module.Class JSON` says `ready` once the class is made with
those parameters, and then speaks the part of the engine protocol that a match uses.
"""

import inspect
import json
import os
import random
import sys
import traceback
from importlib import import_module
from typing import Any, TextIO

from aquatica.game import Game
from aquatica.game.reader import RecordReader
from aquatica.search_path import make_room_for_users_search
from search.run import Budget

SEED_COMMENT = "# seed "


def serve(class_path: str, parameters: dict[str, Any], answers: TextIO) -> None:
    player = _load(class_path, parameters)
    takes_budget = "budget" in inspect.signature(player.choose).parameters
    print("ready", file=answers, flush=True)
    reader, seed = RecordReader(Game), 0
    for line in map(str.strip, sys.stdin):
        word, *limit = line.split() or [""]
        if line.startswith(SEED_COMMENT):
            seed = int(line.removeprefix(SEED_COMMENT))
        elif word == "go":
            random.seed(seed)  # So that a class that just calls `random.choice` is repeatable too.
            budget = Budget(**{limit[0]: int(limit[1])}) if limit else None
            more = {"budget": budget} if takes_budget else {}
            move = player.choose(reader.whole_game().view(), seed, **more)
            print("move", *str(move).split(), file=answers, flush=True)
        elif line == "quit":
            return
        else:
            reader.feed(line)


def _load(class_path: str, parameters: dict[str, Any]) -> Any:
    module, _dot, name = class_path.rpartition(".")
    player = getattr(import_module(module), name)(**parameters)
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
            make_room_for_users_search()
            serve(sys.argv[1], json.loads(sys.argv[2]), answers)
        except Exception as error:
            traceback.print_exc()
            last = traceback.extract_tb(error.__traceback__)[-1]
            ours = last.filename == __file__ or last.filename.startswith("<")
            place = "" if ours else f" ({os.path.basename(last.filename)}, line {last.lineno})"
            sys.exit(" ".join(f"{type(error).__name__}: {error}"[:140].split()) + place)


if __name__ == "__main__":
    main()

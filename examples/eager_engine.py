"""A bot as a program. Try: aquatica-ai match "exec:python examples/eager_engine.py" random"""

import random
import sys

ORDER = ["play", "use", "cast", "recover", "buy"]

legal: list[str] = []
for line in map(str.strip, sys.stdin):
    if line.startswith("# legal "):
        legal = line.removeprefix("# legal ").split(", ")
    elif line.startswith("# seed "):
        random.seed(int(line.split()[2]))
    elif line.split()[:1] == ["go"]:
        liked = [[move for move in legal if move.split()[0] == verb] for verb in ORDER]
        print("move", random.choice(next(filter(None, liked), legal)), flush=True)
    elif line == "quit":
        break
    # Every other line is part of this seat's log, which a stronger bot would follow.

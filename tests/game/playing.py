"""Games for tests to look at."""

import random
from pathlib import Path

from aquatica.game import Game

RECORDS = Path(__file__).parent.parent / "data" / "records"

DEAL = """\
aquatica 1
players 2
hand 1: C02 C07 B01
hand 2: C11 B04 B09
column 1: C01 C05 C13 B02 B07
column 2: C18 C22 C30 B14 B20
column 3: C35 C41 C44 B27 B33
"""
FIRST_TURN = "1: play C02, use, end, draw 2 > C19, draw 1 > C03, draw 3 > C36\n"
LOG = DEAL.replace("players 2", "players 2\nseat 1").replace("C11 B04 B09", "? ? ?")
NAMED_DEAL, NAMED_LOG = (
    text.replace("hand 1", "cards standard-2 ea2264aea997\nhand 1") for text in (DEAL, LOG)
)
"""For a reader that is given no cards."""


def random_game(seed, players=2, cards=None, rules=None, moves=10_000):
    game, rng = Game(players, cards=cards, rules=rules, seed=seed), random.Random(seed)
    while not game.over and len(game.entries) < moves:
        game.push(rng.choice(game.legal_moves))
    return game

"""Training the general net, which `net.card_traits` describes. A maintainer's tool:

    python -m aquatica.training.general PLAYERS GAMES RATE OUT [START]

Each round makes an ordinary net for a new random card set, and trains it briefly. What that changed
in the cards' rows is then credited to their traits.
"""

import random
import sys
from pathlib import Path

from aquatica.cards import HouseRules
from aquatica.engine import Setup
from aquatica.net.card_traits import map_card_rows, trait_fit, trait_table
from aquatica.net.weights import ANY_CARDS, TrainedFor, Weights, load_weights
from aquatica.training.learner import Learner, SelfPlaySettings
from aquatica.training.random_sets import random_set
from aquatica.training.stand_in import blank_net
from search.jit import seed_from

_GAMES_A_SET = 48
_RIDGE = 4.0
_ROUNDS_A_CHECKPOINT = 200


def train_general(players: int, games: int, rate: float, out: Path, start: Weights | None) -> None:
    played = start.games if start else 0
    chance, general = random.Random(played), start.floats() if start else blank_net(0)
    setup = Setup(random_set(chance), HouseRules(), players)
    learner, rounds = Learner(setup, general, SelfPlaySettings()), -(-games // _GAMES_A_SET)
    trained_for = TrainedFor(ANY_CARDS, ANY_CARDS, "", players)
    for number in range(1, rounds + 1):
        learner.setup = Setup(random_set(chance), HouseRules(), players)
        table = trait_table(learner.setup)
        learner.weights[:] = before = map_card_rows(general, table)
        step = rate * max(0.02, 1 - number / rounds)
        learner.run_round(seed_from(played, number), step, _GAMES_A_SET)
        general += map_card_rows(learner.weights - before, trait_fit(table, _RIDGE))
        if number % _ROUNDS_A_CHECKPOINT == 0 or number == rounds:
            Weights(trained_for, played + number * _GAMES_A_SET, general.astype("<f2")).save(out)


if __name__ == "__main__":
    first = load_weights(Path(sys.argv[5])) if sys.argv[5:] else None
    train_general(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), Path(sys.argv[4]), first)

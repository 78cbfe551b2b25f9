"""A bot as a Python class. Try: aquatica-ai match py:examples.builder.Builder random"""

import random

from aquatica import Move, View

LIKING = {"play": 10, "use": 5, "recover": 3, "end": 2, "buy": 1}


class Builder:
    """Plays its best card whenever it can, and draws from the tier that suits its level."""

    def choose(self, view: View, seed: int) -> Move:
        level = view.seats[view.seat - 1].level
        rng = random.Random(seed)

        def worth(move: Move) -> float:
            if move.verb == "draw":
                return -abs((move.tier or 0) - level / 2)
            points = view.cards[move.card].points if move.verb == "play" and move.card else 0
            return LIKING.get(move.verb, 0) + points + rng.random()

        return max(view.legal_moves, key=worth)

"""A net for two players, made into one for more. Most of what it knows of the cards still holds."""

from aquatica.engine import Setup
from aquatica.engine.layout import MAX_SEATS
from aquatica.net.evaluation import NET
from aquatica.net.features import FIRST_SEAT, SEAT_WORDS, TURN, turn_bits
from aquatica.net.weights import Weights


def for_more_seats(weights: Weights, setup: Setup) -> Weights:
    """It sees the mean of its rivals where it saw the one, and rates them all alike."""
    values, seats = weights.floats(), setup.players
    net = values.view(NET)[0]
    rivals = net["w1"][64 * FIRST_SEAT :][: 64 * SEAT_WORDS * seats].reshape(seats, -1)[1:]
    rivals[:] = rivals[0] / len(rivals)
    turn = net["w1"][64 * TURN :]
    for place in range(2, seats):
        turn[turn_bits(place)] = turn[turn_bits(1)]
        for row in (0, MAX_SEATS):
            for name in ("w4", "b4"):
                net[name][..., row + place] = net[name][..., row + 1]
    return Weights.of(setup, weights.games, values)

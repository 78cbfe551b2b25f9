"""The bot `plan`: the net, held to one fixed idea, to probe bots and card sets for holes."""

import numpy as np

from aquatica.bots.net import NetBot
from aquatica.cards import Ability, Card, Habitat, Kind
from aquatica.engine import Position, Setup
from aquatica.engine.layout import BUY, CAST, DRAW, MOVE_CODES, PLAY, TAKE, make_move
from search.net.vectors import Floats

_NEVER = -10.0
_LIKING = 0.15
"""In shares of a win: the goal is pursued unless it is plainly ruinous."""


def _serves(goal: str, verb: int, card: Card) -> bool:
    if goal == "rush":
        levels_up = verb == PLAY and card.kind == Kind.CREATURE
        return levels_up or card.ability == Ability.CREATURE_SLOT
    if goal == "habitat":
        return card.habitat == Habitat.REEF or str(card.bonus_per) == Habitat.REEF
    return goal == "drain" and card.tier == 3 and verb != PLAY


def goal_bias(setup: Setup, goal: str) -> Floats:
    """For each move, how much a bot with that goal likes it."""
    bias = np.zeros(MOVE_CODES, np.float32)
    for code, card in setup.by_code.items():
        for verb in (PLAY, BUY, TAKE, CAST):
            bias[make_move(verb, code)] = _LIKING * _serves(goal, verb, card)
        if goal == "never-buy":
            bias[make_move(BUY, code)] = _NEVER
    bias[make_move(DRAW, 3)] = _LIKING * (goal == "drain")
    return bias


class GoalBot(NetBot):
    """`rush` level 6, `never-buy` unless forced, collect one `habitat`, or `drain` column 3."""

    def __init__(self, goal: str = "rush", weights: str | None = None) -> None:
        super().__init__(weights=weights)
        self.goal = goal
        self._biases: dict[Setup, Floats] = {}

    def bias(self, position: Position, move: int) -> float:
        if position.setup not in self._biases:
            self._biases[position.setup] = goal_bias(position.setup, self.goal)
        return float(self._biases[position.setup][move])

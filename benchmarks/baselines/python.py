"""The search of search/ismcts.py in ordinary Python, over the tests' plain rules."""

import math
import random
from dataclasses import dataclass, field

from aquatica.game import Game
from tests.plain_rules import PlainGame, move_text, parse_move

EXPLORATION = 0.7
MARGIN_WEIGHT = 0.2

PlainMove = tuple[str, str | int | None]


@dataclass(slots=True)
class Node:
    seat: int
    total: float = 0.0
    visits: int = 0
    available: int = 1
    children: dict[tuple[int, PlainMove], "Node"] = field(default_factory=dict)

    def upper_bound(self) -> float:
        spread = math.sqrt(math.log(self.available) / self.visits)
        return self.total / self.visits + EXPLORATION * spread


def plain_copy(game: Game) -> PlainGame:
    start = game.rewound(0)
    hands = [start.view(seat).hand for seat in range(1, game.players + 1)]
    plain = PlainGame(game.cards, game.rules, hands, start.view().columns)
    for step in game.history:
        plain.apply(parse_move(str(step.move)), lambda pile, card=step.revealed: card)
    return plain


def search(root: PlainGame, iterations: int, seed: int) -> dict[str, int]:
    """The visits of each move that was tried at the root."""
    rng, tree = random.Random(seed), Node(root.mover)
    for _ in range(iterations):
        game = root.copy()
        game.redeal(root.mover, rng)
        path = _descend(tree, game, rng)
        while moves := game.legal_moves():
            game.apply(rng.choice(moves), rng.choice)
        utilities = _utilities(game.scores())
        for node in path:
            node.visits += 1
            node.total += utilities[node.seat]
    return {move_text(move): child.visits for (_, move), child in tree.children.items()}


def _descend(node: Node, game: PlainGame, rng: random.Random) -> list[Node]:
    path = []
    while edges := [(game.mover, move) for move in game.legal_moves()]:
        children = node.children
        untried = [edge for edge in edges if edge not in children]
        for edge in edges:
            if edge in children:
                children[edge].available += 1
        if untried:
            edge = rng.choice(untried)
            children[edge] = Node(game.mover)
        else:
            _, edge = max((children[edge].upper_bound(), edge) for edge in edges)
        node = children[edge]
        path.append(node)
        game.apply(edge[1], rng.choice)
        if untried and len(edges) > 1:
            break
    return path


def _utilities(scores: list[int]) -> list[float]:
    utilities = []
    for seat, score in enumerate(scores):
        margin = score - max(scores[:seat] + scores[seat + 1 :])
        win = (margin >= 0) / scores.count(score)
        utilities.append(win + MARGIN_WEIGHT * margin / (abs(margin) + 25))
    return utilities

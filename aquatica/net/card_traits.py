"""What a card does, as 64 numbers, by which a net is carried over to cards that it never saw.

A net has a row of weights for each card in each place. Ridge regression explains those rows by the
cards' traits, and a new card's row is then the sum of its traits' rows.
"""

import math

import numpy as np

from aquatica.cards import Ability, Bonus, Card, Habitat
from aquatica.engine import Setup
from aquatica.net.evaluation import NET
from aquatica.net.features import WORD_KINDS
from search.net.vectors import Floats

TRAITS = 64
_RIDGE = 1.0
_WORDS_OF_KIND = [[word for word, of in enumerate(WORD_KINDS) if of == kind] for kind in range(3)]
_GIVES_POINTS = (Ability.GAIN_POINTS, Ability.DISCARD_FOR_POINTS, Ability.STEAL)


def traits_of(card: Card) -> list[float]:
    """Most lie between 0 and 2. Large numbers are flattened, so that an odd card stays in range."""
    bonus, amount = min(card.bonus, 6) ** 0.8, math.sqrt(min(card.amount, 12))
    counted = {card.bonus_per}
    if card.bonus_per is Bonus.SAME_HABITAT and card.habitat:
        counted.add(Bonus(card.habitat))
    traits = [
        1.0,
        *(0.5 * (card.tier >= tier) for tier in (2, 3)),
        *(card.habitat is habitat for habitat in Habitat),
        *(0.5 * (card.cost >= cost) for cost in (2, 3, 4, 6, 8, 10)),
        *(0.5 * (card.level >= level) for level in (2, 3, 4, 5, 6)),
        *(0.5 * (card.play_cost >= cost) for cost in (1, 2, 3, 4, 6, 8)),
        min(card.points, 12) / 3,
        math.log1p(card.points) / 2,
        *(bonus * (per in counted) for per in Bonus),
        bonus / 2,
        card.discard_symbol,
        *(amount * (card.ability is ability) for ability in Ability if ability),
        min(card.amount, 12) / 3 * (card.ability in _GIVES_POINTS),
        min(card.ability_cost, 6) / 3,
        max(0, min(card.ability_level, 7) - max(1, card.level)) / 3,
        (card.ability is Ability.CREATURE_SLOT) * max(0, 9 - (card.play_cost or card.cost)) / 4,
    ]
    return traits + [0.0] * (TRAITS - len(traits))


def trait_table(setup: Setup) -> Floats:
    """By kind and by card. A place that no card has is all zeros."""
    table = np.zeros((3 * 64, TRAITS), np.float32)
    for code, card in setup.by_code.items():
        table[code] = traits_of(card)
    return table.reshape(3, 64, TRAITS)


def trait_fit(table: Floats) -> Floats:
    """What turns rows for these cards into the rows for traits that explain them best."""
    across = table.transpose(0, 2, 1)
    return np.linalg.solve(across @ table + _RIDGE * np.eye(TRAITS), across).astype(np.float32)


def map_card_rows(net: Floats, matrices: Floats) -> Floats:
    """A copy of a net, with the 64 rows of each place multiplied by the matrix for their kind."""
    mapped = net.copy()
    rows = mapped.view(NET)[0]["w1"].reshape(len(WORD_KINDS), 64, -1)
    for words, matrix in zip(_WORDS_OF_KIND, matrices, strict=True):
        rows[words] = matrix @ rows[words]
    return mapped

"""What each card would add to a seat's score, kept for as long as its zones stay the same.

A net could learn this card by card, but slowly, and anew for each card set. A gain is exact for
flat points and for bonuses by habitat or by kind, and rough for the others.
"""

import numpy as np

from aquatica.engine.layout import Player, Rules, bit_of, kind_of
from aquatica.engine.options import zone_is_full
from aquatica.engine.scoring import card_score
from search.jit import Record, count_bits, inlined, kernel, lowest_bit

PROSPECTS = np.dtype(
    [
        ("pull", np.int64, (2, 4)),  # by kind and habitat: what the zones' bonuses pay for a card
        ("least", np.int64, 2),  # of a full zone, the card that is missed least
        ("loss", np.int64, 2),  # what goes with that card
        ("known", np.int64, 2),  # the cards whose `gains` are worked out
        ("gains", np.int16, (2, 64)),
    ],
    align=True,
)


@inlined
def _pays(rules: Rules, owner: int, card: int) -> int:
    """What `card` adds to the bonus of `owner`."""
    data = rules["cards"][owner]
    return int(data["bonus"]) if data["counted"][kind_of(card)] & bit_of(card) else 0


@inlined
def _pull(rules: Rules, owner: int, kind: int, habitat: int) -> int:
    """What most cards of this kind and habitat add to the bonus of `owner`."""
    data, group = rules["cards"][owner], rules["of_habitat"][habitat, kind]
    most = 2 * count_bits(data["counted"][kind] & group) > count_bits(group)
    return int(data["bonus"]) if most else 0


@inlined
def _worth(prospects: Record, player: Player, rules: Rules, card: int) -> int:
    pull = prospects["pull"][kind_of(card), rules["cards"][card]["habitat"]]
    return card_score(player, rules, card) + int(pull)


@kernel
def survey(prospects: Record, player: Player, rules: Rules) -> None:
    """Start afresh, for zones that have changed."""
    for kind in range(2):
        for habitat in range(4):
            prospects["pull"][kind, habitat] = 0
    for zone in range(3):
        cards = player["zones"][zone]
        while cards:
            owner = 64 * zone + lowest_bit(cards)
            cards &= cards - 1
            for kind in range(2 if rules["cards"][owner]["bonus"] else 0):
                for habitat in range(4):
                    prospects["pull"][kind, habitat] += _pull(rules, owner, kind, habitat)
    for kind in range(2):
        cards, least, loss = player["zones"][kind] if zone_is_full(player, kind) else 0, -1, 0
        while cards:
            card = 64 * kind + lowest_bit(cards)
            own = _pull(rules, card, kind, rules["cards"][card]["habitat"])
            worth = _worth(prospects, player, rules, card) - own
            if least < 0 or worth < loss:
                least, loss = card, worth
            cards &= cards - 1
        prospects["least"][kind], prospects["loss"][kind] = least, loss
        prospects["known"][kind] = 0


@kernel
def _work_out(prospects: Record, player: Player, rules: Rules, kind: int, cards: int) -> None:
    least, full = int(prospects["least"][kind]), zone_is_full(player, kind)
    prospects["known"][kind] |= cards & ~rules["scored_by_coral"][kind]
    while cards:
        card = 64 * kind + lowest_bit(cards)
        gain = _worth(prospects, player, rules, card) + _pays(rules, card, card)
        if full:
            gain -= prospects["loss"][kind] + _pays(rules, card, least) + _pays(rules, least, card)
        prospects["gains"][kind, card & 63] = max(0, min(gain, 255))
        cards &= cards - 1


@inlined
def best_gains(
    prospects: Record, player: Player, rules: Rules, creatures: int, buildings: int
) -> tuple[int, int]:
    """The two largest gains among these cards, from 0 to 255 points."""
    best = second = 0
    for kind in range(2):
        cards = buildings if kind else creatures
        if cards & ~prospects["known"][kind]:
            _work_out(prospects, player, rules, kind, cards & ~prospects["known"][kind])
        while cards:
            gain = int(prospects["gains"][kind, lowest_bit(cards)])
            best, second = max(best, gain), max(second, min(best, gain))
            cards &= cards - 1
    return best, second

"""What each card would add to a seat's score, kept for as long as its zones stay the same.

A net could learn this card by card, but slowly, and anew for each card set. A gain is exact for
flat points and for bonuses by habitat or by kind, and rough for the others.
"""

import numpy as np

from aquatica.engine.layout import HABITATS, PER_CORAL, SPELL, Player, Rules, bit_of, kind_of
from aquatica.engine.options import zone_is_full
from aquatica.engine.scoring import card_score
from search.jit import Record, inlined, kernel, lowest_bit
from search.net.lanes import Bytes, lanes_equal, largest_of

CARD_GAINS = np.dtype(
    [
        ("known", np.int64, 2),  # the cards whose `gains` are worked out
        ("least", np.int64, 2),  # of a full zone, the card that is missed least
        ("loss", np.int64, 2),  # what goes with that card
        ("synergy", np.int16, (2, HABITATS + 1)),  # the sum of that field of the cards in the zones
        ("gains", np.uint8, 128),
        ("spells", np.uint8, 128),  # the gains of those that the level allows
    ],
    align=True,
)


@inlined
def _pays(rules: Rules, owner: int, card: int) -> int:
    """What `card` adds to the bonus of `owner`."""
    data = rules["cards"][owner]
    return int(data["bonus"]) * int(data["counted"][kind_of(card)] >> (card & 63) & 1)


@inlined
def _worth(prospects: Record, player: Player, rules: Rules, card: int) -> int:
    synergy = prospects["synergy"][kind_of(card), rules["cards"][card]["habitat"]]
    return card_score(player, rules, card) + int(synergy)


@inlined
def worth_of(prospects: Record, player: Player, rules: Rules, card: int) -> int:
    """What a creature or building would add if there were room for it."""
    return _worth(prospects, player, rules, card) + _pays(rules, card, card)


_USUAL_CORALS = 2
"""Ready at the end. A spell's gain must hang on the zones alone, since it is kept with them."""


@inlined
def _spell_score(player: Player, rules: Rules, spell: int) -> int:
    data = rules["cards"][spell]
    if data["bonus_per"] == PER_CORAL:
        return int(data["points"] + _USUAL_CORALS * data["bonus"])
    return card_score(player, rules, spell)


@kernel
def _rate_spells(prospects: Record, player: Player, rules: Rules) -> None:
    for index in range(64):
        prospects["spells"][index] = 0
    spells = rules["all_cards"][SPELL] & rules["up_to_level"][player["level"], SPELL]
    if not spells:
        return
    is_full, others = zone_is_full(player, SPELL), 0
    if is_full:
        cards, others = player["zones"][SPELL], -255
        while cards:
            others = max(others, -_spell_score(player, rules, 64 * SPELL + lowest_bit(cards)))
            cards &= cards - 1
    for kind in range(0 if is_full else 3):
        cards = player["zones"][kind]
        while cards:
            others += _pays(rules, 64 * kind + lowest_bit(cards), 64 * SPELL + lowest_bit(spells))
            cards &= cards - 1
    while spells:
        spell = 64 * SPELL + lowest_bit(spells)
        spells &= spells - 1
        gain = _spell_score(player, rules, spell) + (0 if is_full else _pays(rules, spell, spell))
        prospects["spells"][spell & 63] = max(0, min(gain + others, 255))


@kernel
def reset_gains(prospects: Record, player: Player, rules: Rules) -> None:
    """Start afresh, for zones that have changed."""
    _rate_spells(prospects, player, rules)
    for kind in range(2):
        for habitat in range(HABITATS + 1):
            prospects["synergy"][kind, habitat] = 0
    for zone in range(3):
        cards = player["zones"][zone]
        while cards:
            synergy = rules["cards"][64 * zone + lowest_bit(cards)]["synergy"]
            cards &= cards - 1
            for kind in range(2):
                for habitat in range(HABITATS + 1):
                    prospects["synergy"][kind, habitat] += synergy[kind, habitat]
    for kind in range(2):
        cards, least, loss = player["zones"][kind] if zone_is_full(player, kind) else 0, -1, 1 << 30
        while cards:
            card = 64 * kind + lowest_bit(cards)
            own = rules["cards"][card]["synergy"][kind, rules["cards"][card]["habitat"]]
            worth = _worth(prospects, player, rules, card) - int(own)
            least, loss = card if worth < loss else least, min(worth, loss)
            cards &= cards - 1
        prospects["least"][kind], prospects["loss"][kind] = least, loss
        prospects["known"][kind] = 0


@inlined
def gain_of(prospects: Record, player: Player, rules: Rules, card: int) -> int:
    """What a creature or building would add, in place of the least if its zone is full."""
    gain = worth_of(prospects, player, rules, card)
    if zone_is_full(player, kind_of(card)):
        least, loss = int(prospects["least"][kind_of(card)]), int(prospects["loss"][kind_of(card)])
        gain -= loss + _pays(rules, card, least) + _pays(rules, least, card)
    return gain


@kernel
def _compute(prospects: Record, player: Player, rules: Rules, kind: int, cards: int) -> None:
    prospects["known"][kind] |= cards & ~rules["scored_by_coral"][kind]
    while cards:
        index = lowest_bit(cards) & 63
        gain = gain_of(prospects, player, rules, 64 * kind + index)
        prospects["gains"][64 * kind + index] = max(0, min(gain, 255))
        cards &= cards - 1


@inlined
def compute_gains(prospects: Record, player: Player, rules: Rules, kind: int, cards: int) -> None:
    """Work out the `gains` of these cards."""
    if cards & ~prospects["known"][kind]:
        _compute(prospects, player, rules, kind, cards & ~prospects["known"][kind])


@inlined
def best_card(gains: Bytes, creatures: int, buildings: int) -> tuple[int, int]:
    """The largest gain among these cards, and, if that is not 0, a card that has it."""
    gain = largest_of(gains, creatures, buildings)
    creatures &= lanes_equal(gains, 0, gain)
    buildings &= lanes_equal(gains, 1, gain)
    card = lowest_bit((creatures if creatures else buildings) | 1 << 62)
    return gain, card + (0 if creatures else 64)


@inlined
def two_best_gains(gains: Bytes, creatures: int, buildings: int) -> tuple[int, int]:
    gain, card = best_card(gains, creatures, buildings)
    creatures &= ~(bit_of(card) * (kind_of(card) == 0))
    buildings &= ~(bit_of(card) * (kind_of(card) == 1))
    return gain, largest_of(gains, creatures, buildings)

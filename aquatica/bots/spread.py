"""Deals and draws for a series of simulations, spread evenly over the cards that they may be.

Each hidden card, and each place in each pile, steps through the cards by a stride of its own from
a random start. Any one simulation is uniform, as a shuffle is. But a few dozen together meet each
card about equally often, which takes most of the luck out of their mean.
"""

import numpy as np

from aquatica.engine.cardflow import pile_of
from aquatica.engine.dealing import name_card, redeal
from aquatica.engine.layout import UNSEEN, Rules, State
from aquatica.engine.moves import nth_card
from aquatica.engine.turn import apply_move
from search.jit import count_bits, inlined, kernel, mix
from search.tree import SERIES

_WHOLE = 1 << 32
_STRIDES = 64


def _strides() -> np.ndarray[tuple[int], np.dtype[np.int64]]:
    """Shares of _WHOLE whose first multiples all stay far from a whole number."""
    strides, times = (np.sqrt(np.arange(1000) + np.pi) % 1 * _WHOLE).astype(np.int64), np.arange(1, 100)
    turns = strides[:, None] * times % _WHOLE
    gaps = (times * np.minimum(turns, _WHOLE - turns)).min(axis=1)
    return strides[np.argsort(-gaps, kind="stable")[:_STRIDES]]


_STRIDE = _strides()


@inlined
def _pick(state: State, rules: Rules, tier: int, place: int) -> int:
    seed, pool, of_tier = int(state["rng"]), state["pool"], rules["of_tier"][tier]
    creatures, buildings = pool[0] & of_tier[0], pool[1] & of_tier[1]
    start = mix(seed // SERIES ^ place) % _WHOLE
    share = (start + seed % SERIES * int(_STRIDE[place % _STRIDES])) % _WHOLE
    return nth_card(creatures, buildings, share * (count_bits(creatures) + count_bits(buildings)) >> 32)


@kernel
def deal(state: State, rules: Rules, seed: int) -> None:
    """Name the unseen cards. `seed` is from `search.tree.series_seed`."""
    state["rng"], place, has_passed = seed, 1 << 12, 0
    for seat in range(rules["seats"]):
        has_passed |= state["players"][seat]["has_passed"]
    if has_passed:  # then some deals are ruled out
        redeal(state, rules)
        state["rng"] = seed
    for seat in range(rules["seats"]):
        player = state["players"][seat]
        for tier in range(1, 4):
            for _ in range(player["unseen"][tier]):
                place -= 1
                name_card(state, rules, player, _pick(state, rules, tier, place))


@kernel
def step(state: State, rules: Rules, move: int) -> None:
    """Rival moves in one deal meet the same card at the same place in a pile."""
    tier, card = int(pile_of(state, rules, move)), UNSEEN
    if tier:
        card = _pick(state, rules, tier, 3 * int(state["pile_size"][tier]) + tier)
    apply_move(state, rules, move, card)

"""Changes to a position that no move makes: what a real table needs.

Like `Position`, these trust their caller. `aquatica.game` checks the input first.
"""

from collections.abc import Sequence

import numpy as np

from aquatica.engine import dealing, layout
from aquatica.engine.abilities import update_level
from aquatica.engine.layout import bit_of, kind_of
from aquatica.engine.position import Position, cards_in
from aquatica.engine.setup import Setup


def set_counters(position: Position, seat: int, ready: int, spent: int, marker: int) -> None:
    """Set a player's corals and marker. The coral supply makes up the difference."""
    player = position.player(seat)
    position.state["coral_supply"] += player["ready"] + player["spent"] - ready - spent
    player["ready"], player["spent"], player["marker"] = ready, spent, marker


def forget_tier(position: Position, seat: int, tier: int) -> None:
    """Forget all that is known of a hand's cards of one tier, as one of them leaves unseen."""
    state, player = position.state, position.player(seat)
    player["cleared"][tier] = 0
    for card in cards_in(player["hand"] & position.rules["of_tier"][tier]):
        player["hand"][kind_of(card)] ^= bit_of(card)
        player["unseen"][tier] += 1
        state["public"][kind_of(card)] &= ~bit_of(card)
        return_to_pool(position, card)


def return_to_pool(position: Position, card: int) -> None:
    """Count a card among those whose place is not known. No pile grows."""
    position.state["pool"][kind_of(card)] |= bit_of(card)


def bare_table(setup: Setup, mover: int, piles: Sequence[int]) -> Position:
    """The start of `mover`'s turn, with no card placed yet. Follow it with the `put_` functions."""
    position = Position(setup, np.zeros(1, layout.STATE))
    dealing.set_table(position.state, position.rules)
    position.state["seat"] = mover
    position.state["pile_size"][1:] = piles
    return position


def put_in_hand(position: Position, seat: int, card: int, public: bool) -> None:
    put_in_discards(position, card)
    player = position.player(seat)
    player["hand"][kind_of(card)] |= bit_of(card)
    player["hand_size"] += 1
    position.state["public"][kind_of(card)] |= bit_of(card) * public


def put_unseen_in_hand(position: Position, seat: int, tier: int) -> None:
    player = position.player(seat)
    player["unseen"][tier] += 1
    player["hand_size"] += 1


def put_in_zone(position: Position, seat: int, card: int) -> None:
    put_in_discards(position, card)
    position.player(seat)["zones"][kind_of(card)] |= bit_of(card)
    update_level(position.player(seat), position.rules)


def put_in_column(position: Position, card: int) -> None:
    put_in_discards(position, card)
    position.state["face_up"][kind_of(card)] |= bit_of(card)


def put_in_discards(position: Position, card: int) -> None:
    """Take a card out of the pool, or a spell out of the supply."""
    place = "face_up" if kind_of(card) == layout.SPELL else "pool"
    position.state[place][kind_of(card)] ^= bit_of(card)

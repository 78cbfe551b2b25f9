"""Where a game starts: a deal, or a position that was joined midway."""

import hashlib
from dataclasses import dataclass, replace

from aquatica.engine import Position, Setup, edit, layout
from aquatica.game.syntax import UNSEEN

Cards = tuple[str, ...]


@dataclass(frozen=True)
class Midway:
    """What a position has that a deal has not. It is the start of `mover`'s turn, after income."""

    mover: int
    zones: tuple[Cards, ...]
    discards: Cards
    piles: tuple[int, ...]


@dataclass(frozen=True)
class Opening:
    """A hidden hand card is `?` in a deal, and `?1`, `?2` or `?3` midway."""

    hands: tuple[Cards, ...]
    columns: tuple[Cards, ...]
    midway: Midway | None = None

    def seen_by(self, setup: Setup, seat: int) -> "Opening":
        """The opening of a full record, as `seat` saw it."""

        def backs(hand: Cards) -> Cards:
            tiers = sorted(setup.cards[card].tier for card in hand)
            return tuple(f"{UNSEEN}{tier}" if self.midway else UNSEEN for tier in tiers)

        hands = [hand if owner == seat else backs(hand) for owner, hand in enumerate(self.hands, 1)]
        return replace(self, hands=tuple(hands))

    def position(self, setup: Setup, seat: int | None) -> Position:
        """The engine's state for a checked opening. `seat` is whose log it is, if anyone's."""
        if self.midway is None:
            hands = [[setup.codes.get(card, layout.UNSEEN) for card in hand] for hand in self.hands]
            columns = [[setup.codes[card] for card in column] for column in self.columns]
            return Position.dealt(setup, hands, columns)
        position = edit.bare_table(setup, self.midway.mover - 1, self.midway.piles)
        for index, (hand, zones) in enumerate(zip(self.hands, self.midway.zones, strict=True)):
            for card in hand:
                if card.startswith(UNSEEN):
                    edit.put_unseen_in_hand(position, index, int(card[1]))
                else:
                    public = seat not in (None, index + 1)
                    edit.put_in_hand(position, index, setup.codes[card], public)
            for card in zones:
                edit.put_in_zone(position, index, setup.codes[card])
        for column in self.columns:
            for card in column:
                edit.put_in_column(position, setup.codes[card])
        for card in self.midway.discards:
            edit.put_in_discards(position, setup.codes[card])
        return position


def shuffled(setup: Setup, seed: int) -> dict[int, list[int]]:
    """Each tier's cards from the top of its pile down, as the engine's numbers.

    Sorting by a hash gives the same order in every release of Python.
    """

    def rank(code: int) -> bytes:
        return hashlib.sha256(f"{seed} {setup.by_code[code].id}".encode()).digest()

    return {tier: sorted(setup.tier_codes(tier), key=rank) for tier in (1, 2, 3)}


def deal(setup: Setup, piles: dict[int, list[int]]) -> Opening:
    """Turn up the columns from the top of shuffled piles, then deal the hands."""

    def ids(tier: int, start: int, count: int) -> Cards:
        return tuple(setup.by_code[code].id for code in sorted(piles[tier][start : start + count]))

    size = layout.STARTING_HAND
    hands = [ids(1, layout.COLUMN + size * index, size) for index in range(setup.players)]
    return Opening(tuple(hands), tuple(ids(tier, 0, layout.COLUMN) for tier in (1, 2, 3)))

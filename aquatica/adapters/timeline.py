"""A game in which chance is a step of its own: each card that leaves a pile is named from outside.

Seats count from 0, and cards and moves are the engine's numbers.
"""

import copy
import random
from functools import lru_cache
from typing import Any, NamedTuple, Self

from aquatica.engine import Position, Setup, layout
from aquatica.game.codes import decode_move
from aquatica.game.secrets import Gains, Loses, Passes, Secret, name_secrets, usable_cards
from aquatica.game.syntax import UNSEEN
from aquatica.game.writer import header_lines

_FROM_A_PILE = (layout.BUY, layout.TAKE, layout.DRAW)
_FROM_THE_HAND = (layout.PLAY, layout.SWAP, layout.DISCARD)


class MoveEvent(NamedTuple):
    seat: int
    move: int
    proves_absent: frozenset[int] = frozenset()
    """For a `pass`: the cards that would have made it illegal."""


class CardEvent(NamedTuple):
    card: int
    seen_only_by: int | None


class Timeline:
    """It trusts its caller to make only legal moves, and to name only cards of `pile()`."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.events: list[MoveEvent | CardEvent] = []
        self.position: Position | None = None
        """None during the deal. A move that waits for its card is not yet in it."""
        self.tier = 1
        """Of the pile whose card must be named next, or 0 if a seat is to move."""
        self.legal: list[int] = []
        """The moves of `seat`. There are none while a card is awaited, or after the end."""
        self.seat = 0
        self._hand_cards = layout.STARTING_HAND * setup.players
        self._waiting = 0
        self._texts: list[str] = []
        """The record's text for the first events. It is made when it is asked for, and kept."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)
        twin.events, twin.position = list(self.events), self.position and self.position.copy()
        twin._texts = list(self._texts)
        return twin

    def pile(self) -> list[int]:
        """The cards that may be named next, all equally likely."""
        if self.position is not None:
            return self.position.pool(self.tier)
        return sorted(set(self.setup.tier_codes(self.tier)).difference(self._dealt()))

    def choose(self, move: int) -> None:
        position, verb = self.position, layout.verb_of(move)
        assert position is not None
        absent = usable_cards(position) if verb == layout.PASS else frozenset()
        self.events.append(MoveEvent(self.seat, move, absent))
        self.tier, self._waiting = position.pile_of(move) if verb in _FROM_A_PILE else 0, move
        self.legal = []
        if not self.tier:
            position.apply(move)
            self._hand_over(position)

    def name(self, card: int) -> None:
        if self.position is None:
            self._deal(card)
            return
        is_drawn = layout.verb_of(self._waiting) == layout.DRAW
        self.events.append(CardEvent(card, self.seat if is_drawn else None))
        self.position.apply(self._waiting, card)
        self._hand_over(self.position)

    def text(self, seat: int | None = None) -> str:
        """The record, or the log of `seat`. It can be read back whenever a seat is to move."""
        self._texts += map(self._text, range(len(self._texts), len(self.events)))
        lines = list(self._texts)
        for index, event in enumerate(self.events if seat is not None else ()):
            if isinstance(event, CardEvent) and event.seen_only_by not in (None, seat):
                lines[index] = self._label(index) + UNSEEN
        return _header(self.setup, seat) + "".join(lines) + "\n"

    def resampled(self, seat: int, rng: random.Random) -> list[MoveEvent | CardEvent]:
        """Other events that look the same to `seat`, uniformly among all that do."""
        seen: set[int] = set()
        secrets: list[Secret] = []
        for index, event in enumerate(self.events):
            if isinstance(event, CardEvent):
                if event.seen_only_by is None or event.seen_only_by == seat:
                    seen.add(event.card)
                else:
                    secrets.append(Gains(event.seen_only_by, self._tier(event.card), index))
            elif layout.verb_of(event.move) == layout.PASS:
                secrets.append(Passes(event.seat, event.proves_absent))
            elif layout.verb_of(event.move) in _FROM_THE_HAND:
                card = layout.argument_of(event.move)
                if card not in seen:
                    secrets.append(Loses(event.seat, self._tier(card), card))
                seen.add(card)
        named = name_secrets(self.setup, secrets, seen, rng)
        return [
            event._replace(card=named.get(index, event.card))
            if isinstance(event, CardEvent)
            else event
            for index, event in enumerate(self.events)
        ]

    def _tier(self, card: int) -> int:
        return self.setup.by_code[card].tier

    def _deal(self, card: int) -> None:
        count = len(self.events)
        owner = count // layout.STARTING_HAND if count < self._hand_cards else None
        self.events.append(CardEvent(card, owner))
        self.tier = 1 + max(0, count + 1 - self._hand_cards) // layout.COLUMN
        if self.tier > 3:
            dealt = self._dealt()
            hands = _in_groups(dealt[: self._hand_cards], layout.STARTING_HAND)
            columns = _in_groups(dealt[self._hand_cards :], layout.COLUMN)
            self._hand_over(Position.dealt(self.setup, hands, columns))

    def _hand_over(self, position: Position) -> None:
        self.position, self.tier = position, 0
        self.seat, self.legal = position.seat, position.legal_moves()

    def _dealt(self) -> list[int]:
        return [event.card for event in self.events if isinstance(event, CardEvent)]

    def _label(self, index: int) -> str:
        """What a record has before the card of the event at `index`."""
        if index < self._hand_cards:
            seat, place = divmod(index, layout.STARTING_HAND)
            return " " if place else f"\nhand {seat + 1}: "
        column, place = divmod(index - self._hand_cards, layout.COLUMN)
        return " > " if column >= 3 else " " if place else f"\ncolumn {column + 1}: "

    def _text(self, index: int) -> str:
        event = self.events[index]
        if isinstance(event, MoveEvent):
            return f"\n{event.seat + 1}: {decode_move(self.setup, event.move)}"
        return self._label(index) + self.setup.by_code[event.card].id


@lru_cache(maxsize=64)
def _header(setup: Setup, seat: int | None) -> str:
    return "\n".join(header_lines(setup, None if seat is None else seat + 1))


def _in_groups(cards: list[int], size: int) -> list[list[int]]:
    return [cards[start : start + size] for start in range(0, len(cards), size)]

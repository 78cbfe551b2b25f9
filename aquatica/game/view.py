"""A game as one seat knows it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aquatica.engine import Position, layout
from aquatica.game import hidden, legality
from aquatica.game.codes import card_ids, codes_of
from aquatica.game.errors import MoveError
from aquatica.game.move import Entry, Move
from aquatica.game.opening import Cards, Opening
from aquatica.game.refusals import reason_against
from aquatica.game.state import State
from aquatica.game.syntax import UNSEEN
from aquatica.game.writer import write_record

SPECTATOR = 0
"""The `seat` of a view that belongs to no player."""
_PHASES_WITH_A_CARD = (layout.REPLACING, layout.ABILITY, layout.SACRIFICING)


@dataclass(frozen=True)
class SeatView:
    """One player. `known` are the hand cards that the viewer can name; `hidden` counts the rest."""

    seat: int
    ready: int
    spent: int
    level: int
    marker: int
    score: int
    creatures: Cards
    buildings: Cards
    spells: Cards
    known: Cards
    hidden: tuple[int, ...]
    """For tiers 1, 2 and 3."""
    limits: tuple[int, ...]
    """How many creatures, buildings and spells the zones hold."""

    @property
    def hand_size(self) -> int:
        return len(self.known) + sum(self.hidden)


@dataclass(frozen=True, eq=False, repr=False)
class View(State):
    """All that one seat's log holds, and nothing more: no hidden card, and no seed.

    Get one from `Game.view`. It never changes. Cards are ids; `view.cards[id]` is the card.
    """

    seat: int
    _position: Position
    _opening: Opening
    _entries: tuple[Entry, ...]
    _sampler: Callable[["View", int], Any]
    resigned: int | None = None

    @property
    def position(self) -> Position:
        return self._position

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self._entries

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """The mover's moves. In another seat's view, those that are sure to be legal."""
        return super().legal_moves

    @cached_property
    def hand(self) -> Cards:
        if self.seat == SPECTATOR:
            return ()
        return card_ids(self.setup, self._position.player(self.seat - 1)["hand"])

    @cached_property
    def columns(self) -> tuple[Cards, ...]:
        """The face-up cards of tiers 1, 2 and 3."""
        return self._by_tier(self._position.state["face_up"][: layout.SPELL].tolist())

    @cached_property
    def unseen(self) -> tuple[Cards, ...]:
        """For tiers 1, 2 and 3, the cards that are in the pile or hidden in a hand."""
        return self._by_tier(self._position.state["pool"].tolist())

    @property
    def pile_sizes(self) -> tuple[int, ...]:
        return tuple(self._position.state["pile_size"][1:].tolist())

    @property
    def spells(self) -> Cards:
        """The spell supply."""
        return card_ids(self.setup, [self._position.state["face_up"][layout.SPELL]], layout.SPELL)

    @property
    def coral_supply(self) -> int:
        return int(self._position.state["coral_supply"])

    @property
    def pending(self) -> str | None:
        """The card that waits for room in its zone, or whose ability is being settled."""
        if self._position.phase not in _PHASES_WITH_A_CARD:
            return None
        return self.setup.by_code[int(self._position.state["pending"])].id

    @cached_property
    def seats(self) -> tuple[SeatView, ...]:
        """Every player, in seat order: `seats[0]` is seat 1."""
        return tuple(self._seat_view(index) for index in range(self.players))

    def price(self, move: Move | str) -> int:
        """The corals that a move would cost the mover now, whether or not it is legal."""
        code = codes_of(self.setup).numbers.get(self._as_move(move))
        return 0 if code is None else self._position.price(code)

    def why_not(self, move: Move | str) -> str | None:
        """The rule that forbids the mover this move, or None if nothing in this view does."""
        try:
            move = self._as_move(move)
            if move.card == UNSEEN:
                legality.apply_unseen(self._position, move, self.seat)
            else:
                legality.check_move(self._position, move, self.seat)
        except MoveError as error:
            return str(error)
        return None

    def reason_against(self, move: Move) -> str | None:
        """As `why_not`, but the rule alone, for a screen on which the move is plain."""
        if (why := self.why_not(move)) is None or move not in codes_of(self.setup).numbers:
            return why
        ready = hidden.with_card_named(self._position, codes_of(self.setup).numbers[move])
        return reason_against(ready, move, self.seat)

    def sample(self, seed: int = 0) -> Any:
        """A full `Game` with this history, and hidden cards picked at random among those that fit.

        Its piles are shuffled by `seed` too. It is not the true game, and tells nothing of that.
        """
        return self._sampler(self, seed)

    def log(self) -> str:
        """This seat's log, as text."""
        return write_record(
            self.setup, self.seat, self._opening, self._entries, resigned=self.resigned
        )

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} after {len(self.history)} moves>"

    def _as_move(self, move: Move | str) -> Move:
        return self.parse_move(move) if isinstance(move, str) else move

    def _by_tier(self, words: list[int]) -> tuple[Cards, ...]:
        of_tier = self._position.rules["of_tier"]
        return tuple(card_ids(self.setup, of_tier[tier] & words) for tier in (1, 2, 3))

    def _seat_view(self, index: int) -> SeatView:
        position, player = self._position, self._position.player(index)
        zones = [card_ids(self.setup, [word], kind) for kind, word in enumerate(player["zones"])]
        return SeatView(
            seat=index + 1,
            ready=int(player["ready"]),
            spent=int(player["spent"]),
            level=int(player["level"]),
            marker=int(player["marker"]),
            score=position.score(index),
            creatures=zones[layout.CREATURE],
            buildings=zones[layout.BUILDING],
            spells=zones[layout.SPELL],
            known=card_ids(self.setup, player["hand"]),
            hidden=tuple(player["unseen"][1:].tolist()),
            limits=tuple(position.zone_limit(index, kind) for kind in range(3)),
        )

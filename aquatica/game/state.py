"""What a game and a view have in common: all that any player at the table can see."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from aquatica.cards import CardSet, HouseRules
from aquatica.engine import Position, Setup, layout
from aquatica.engine.position import cards_in
from aquatica.game import hidden
from aquatica.game.codes import codes_of
from aquatica.game.errors import SeatError
from aquatica.game.move import Entry, Move, Step
from aquatica.game.notation import parse_move
from aquatica.game.opening import Opening
from aquatica.game.turns import Turn, group_turns, round_of
from aquatica.text.i18n import _


class CardScore(NamedTuple):
    """What a card in a zone scores: its `points`, and a `bonus` for the things `counted`."""

    card: str
    points: int
    bonus: int
    counted: int

    @property
    def total(self) -> int:
        return self.points + self.bonus


@dataclass(frozen=True)
class ScoreSheet:
    """A seat's score, source by source."""

    marker: int
    level: int
    cards: tuple[CardScore, ...]
    total: int


def score_sheet_of(position: Position, index: int) -> ScoreSheet:
    """`index` counts seats from 0."""
    player, lines = position.player(index), []
    for code in cards_in(player["zones"]):
        card = position.setup.by_code[code]
        counted = position.bonus_count(index, code) if card.bonus else 0
        lines.append(CardScore(card.id, card.points, card.bonus * counted, counted))
    marker, level = int(player["marker"]), int(player["level"])
    return ScoreSheet(marker, level, tuple(lines), marker + level + sum(one.total for one in lines))


class State(ABC):
    """Seats count from 1, and a tuple with an item for each seat is in seat order."""

    resigned: int | None
    """The seat that gave up, and so ended the game."""
    _opening: Opening

    @property
    @abstractmethod
    def position(self) -> Position:
        """The engine's state. It is internal, and must not be changed."""

    @property
    @abstractmethod
    def entries(self) -> tuple[Entry, ...]:
        """The steps so far, with any corrections among them."""

    @property
    def opening(self) -> Opening:
        """The deal, or the position that was joined."""
        return self._opening

    @property
    def setup(self) -> Setup:
        return self.position.setup

    @property
    def cards(self) -> CardSet:
        return self.setup.cards

    @property
    def rules(self) -> HouseRules:
        return self.setup.rules

    @property
    def players(self) -> int:
        return self.setup.players

    @property
    def mover(self) -> int:
        """The seat to move. Once the game is over, the one that moved last."""
        return self.position.seat + 1

    @property
    def over(self) -> bool:
        return self.position.over or self.resigned is not None

    @property
    def ending(self) -> str | None:
        """`level`, `tier3`, `spells`, `stalled` or `resigned`; None until the game is over."""
        return "resigned" if self.resigned else self.position.ending

    @property
    def phase(self) -> str:
        """What the mover is choosing.

        `main` and `after` are before and after the main action. Then come `replace`, `ability`
        (use or skip), `sacrifice` (a discard for points), `take`, `trim`, `refill` and `over`.
        """
        return layout.PHASES[layout.OVER if self.resigned else self.position.phase]

    @property
    def history(self) -> tuple[Step, ...]:
        return tuple([entry for entry in self.entries if isinstance(entry, Step)])

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The history, a turn at a time. The last may be unfinished."""
        return group_turns(self.entries)

    def round_at(self, entry: int) -> int:
        """The round that the entry with this index belongs to."""
        return round_of(len(group_turns(self.entries[: entry + 1])), self.players)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The mover's moves. If part of their hand is hidden, those that are sure to be legal."""
        return self._decoded(hidden.proved_moves(self.position))

    @property
    def possible_moves(self) -> tuple[Move, ...]:
        """The legal moves, and those that a hidden card of the mover could make legal."""
        return self._decoded(hidden.possible_moves(self.position))

    @property
    def scores(self) -> tuple[int, ...]:
        """As if the game ended now."""
        return tuple(self.position.score(index) for index in range(self.players))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the highest score; none until the game is over."""
        seats = enumerate(self.scores if self.over else (), 1)
        scores = {seat: score for seat, score in seats if seat != self.resigned}
        return tuple(seat for seat, score in scores.items() if score == max(scores.values()))

    def score_sheet(self, seat: int) -> ScoreSheet:
        return score_sheet_of(self.position, self._checked_seat(seat) - 1)

    def parse_move(self, typed: str) -> Move:
        """Read a move as a player types it: `buy c18`, `Buy Krak`, `b krak`, or just `c18`.

        The move may be illegal: `push` and `why_not` say why.
        """
        return parse_move(typed, self.cards, self.possible_moves, short=True)

    def _decoded(self, codes: list[int]) -> tuple[Move, ...]:
        moves = codes_of(self.setup).moves
        return () if self.resigned else tuple([moves[code] for code in codes])

    def _checked_seat(self, seat: int) -> int:
        if seat not in range(1, self.players + 1):
            message = _("there is no seat {seat}: the seats are 1 to {players}")
            raise SeatError(message.format(seat=seat, players=self.players))
        return int(seat)

"""A move, and a move once it has been made."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from aquatica.game.syntax import UNSEEN, Verb, parse_fields


@dataclass(frozen=True, slots=True)
class Move:
    """One word of a turn: `Move(Verb.BUY, "C18")`, `Move(Verb.DRAW, tier=2)`, `Move(Verb.END)`.

    A discard that nobody saw is `Move(Verb.DISCARD, "?", tier)`.
    """

    verb: Verb
    card: str | None = None
    tier: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read a move that names its card by id. `Game.parse_move` also knows the cards' names."""
        return cls(*parse_fields(text))

    def __str__(self) -> str:
        return f"{self.verb} {self.card or ''}{'' if self.tier is None else self.tier}".rstrip()

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


class Step(NamedTuple):
    """A move that was made, and the card that it took off a pile: `?` if unseen, else its id."""

    seat: int
    move: Move
    revealed: str | None = None

    def __str__(self) -> str:
        return str(self.move) if self.revealed is None else f"{self.move} > {self.revealed}"

    def seen_by(self, seat: int) -> "Step":
        """The step as `seat` saw it: another player's draw is face down."""
        if self.move.verb == Verb.DRAW and seat != self.seat:
            return Step(self.seat, self.move, UNSEEN)
        return self


class Correction(NamedTuple):
    """A seat's corals and marker, set by hand to match a real table."""

    seat: int
    ready: int
    spent: int
    marker: int


Entry: TypeAlias = Step | Correction
"""What a record holds after the deal."""

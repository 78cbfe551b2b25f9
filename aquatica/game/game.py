"""A game, and its record as text or as a file."""

from typing import Self

from aquatica.cards import CardSet
from aquatica.cards.library import as_card_set
from aquatica.files import StrPath, read_text, source_name, write_atomic
from aquatica.game.base_game import BaseGame
from aquatica.game.reader import MAX_RECORD_BYTES, read_game
from aquatica.game.writer import write_record


class Game(BaseGame):
    """A full game, with `seat` None, or what the log of `seat` holds of one.

    Chance comes from `seed`, which fixes the order of each pile. So taking a move back cannot
    reroll a draw. A log has no seed, and a record without one gets one at its first draw.
    """

    @classmethod
    def from_record(
        cls, text: str, *, cards: CardSet | StrPath | None = None, source: str = "record"
    ) -> Self:
        """Replay a record or a seat's log. `cards` is the set for one that names none."""
        return read_game(cls, text, None if cards is None else as_card_set(cards), source)

    @classmethod
    def load(cls, path: StrPath, *, cards: CardSet | StrPath | None = None) -> Self:
        """Open a record or a seat's log; `-` is standard input."""
        text = read_text(path, MAX_RECORD_BYTES)
        return cls.from_record(text, cards=cards, source=source_name(path))

    def record(self) -> str:
        seed = self.seed if self.seat is None else None
        return write_record(
            self.setup, self.seat, self._opening, self._entries, seed, self.notes, self.resigned
        )

    def save(self, path: StrPath) -> None:
        """Write the record, so that a crash leaves either the old file or the new one."""
        write_atomic(path, self.record())

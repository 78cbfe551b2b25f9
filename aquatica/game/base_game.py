"""Making and taking back moves: a game's opening, its entries, and every position on the way."""

import copy
import random
import secrets
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Self

from aquatica.cards import CardSet, HouseRules, standard_cards
from aquatica.cards.library import as_card_set
from aquatica.engine import Position, Setup, layout
from aquatica.files import StrPath
from aquatica.game import legality
from aquatica.game.errors import IllegalMoveError, SeatError
from aquatica.game.move import Correction, Entry, Move, Step
from aquatica.game.opening import Opening, deal, shuffled
from aquatica.game.sampling import filled_in
from aquatica.game.state import State
from aquatica.game.syntax import UNSEEN, Verb
from aquatica.game.view import SPECTATOR, View
from aquatica.text.i18n import _

SEEDED_NOTE = "seed fixes the piles from move"

shared_setup = lru_cache(maxsize=16, typed=True)(Setup)
"""Games with the same cards, rules and players share one Setup, and so its tables."""


class BaseGame(State):
    """All of `Game` but reading and writing records, so that the reader can be built on it."""

    seat: int | None
    seed: int | None
    notes: dict[str, str]
    """Saved with the record, in comments. A view's log never has them."""
    _shuffle: tuple[int, dict[int, list[int]]] | None

    def __init__(
        self,
        players: int = 2,
        *,
        cards: CardSet | StrPath | None = None,
        rules: HouseRules | str | None = None,
        seed: int | None = None,
    ) -> None:
        rules = HouseRules.parse(rules) if isinstance(rules, str) else rules or HouseRules()
        setup = shared_setup(
            standard_cards() if cards is None else as_card_set(cards), rules, players
        )
        seed = _fresh_seed() if seed is None else int(seed)
        piles = shuffled(setup, seed)
        self._begin(setup, deal(setup, piles), None)
        self.seed, self._shuffle = seed, (seed, piles)

    @classmethod
    def _opened(cls, setup: Setup, opening: Opening, seat: int | None) -> Self:
        game = cls.__new__(cls)
        game._begin(setup, opening, seat)
        return game

    @classmethod
    def _replayed(
        cls, setup: Setup, opening: Opening, seat: int | None, entries: Iterable[Entry]
    ) -> Self:
        game = cls._opened(setup, opening, seat)
        for entry in entries:
            if isinstance(entry, Step):
                game.push(entry.move, entry.revealed)
            else:
                game.correct(entry.seat, ready=entry.ready, spent=entry.spent, marker=entry.marker)
        return game

    @classmethod
    def _sampled(cls, view: View, seed: int) -> Self:
        setup, rng = view.setup, random.Random(seed)
        log = cls._replayed(setup, view._opening, view.seat, view.entries)
        opening, entries = filled_in(setup, view._opening, view.entries, log._positions, rng)
        game = cls._replayed(setup, opening, None, entries)
        game.shuffle_the_rest(rng.getrandbits(62))
        return game

    def _begin(self, setup: Setup, opening: Opening, seat: int | None) -> None:
        self.seat, self.seed, self.notes = seat, None, {}
        self._shuffle = self.resigned = None
        self._opening = opening
        self._positions = [opening.position(setup, seat)]
        self._entries: list[Entry] = []
        # What each seat saw is kept up move by move, so that a view is cheap to make.
        viewers = range(1, setup.players + 1) if seat is None else [seat]
        self._seen_opening = {n: opening if seat else opening.seen_by(setup, n) for n in viewers}
        self._seen: dict[int, list[Entry]] = {n: [] for n in viewers}

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self._entries)

    def view(self, seat: int | None = None) -> View:
        """What a seat knows: by default the mover, or in a log the seat whose log it is."""
        seat = self._checked_seat((self.seat or self.mover) if seat is None else seat)
        if seat not in self._seen:
            message = _("this is the log of seat {owner}, which does not hold seat {seat}'s hand")
            raise SeatError(message.format(owner=self.seat, seat=seat))
        position = self.position.concealed(seat - 1)
        return View(
            seat,
            position,
            self._seen_opening[seat],
            tuple(self._seen[seat]),
            self._sampled,
            self.resigned,
        )

    def public_view(self) -> View:
        """What a spectator of a full game knows: no hand, but for the cards taken in sight."""
        entries = (e.seen_by(SPECTATOR) if isinstance(e, Step) else e for e in self._entries)
        opening = self._opening.seen_by(self.setup, SPECTATOR)
        return View(
            SPECTATOR,
            self.position.concealed(SPECTATOR - 1),
            opening,
            tuple(entries),
            self._sampled,
            self.resigned,
        )

    def push(self, move: Move | str, revealed: str | None = None) -> Step:
        """Make a move, or raise a MoveError and change nothing.

        `revealed` names the card that the move takes off a pile. Left out, it is the top card of
        the seeded pile. A log must be told every card that its seat sees.
        """
        if isinstance(move, str):
            move = self.parse_move(move)
        if self.resigned:
            raise IllegalMoveError(_("the game is over"))
        seat = self.mover
        if move.card == UNSEEN:
            after, move = legality.apply_unseen(self.position, move, self.seat)
            revealed = self._revealed(after, move, 0, revealed)
        else:
            after, code = legality.check_move(self.position, move, self.seat or seat)
            revealed = self._revealed(after, move, after.pile_of(code), revealed)
            after.apply(code, self.setup.codes.get(revealed or UNSEEN, layout.UNSEEN))
        step = Step(seat, move, revealed)
        self._append(step, after)
        return step

    def correct(
        self,
        seat: int,
        *,
        ready: int | None = None,
        spent: int | None = None,
        marker: int | None = None,
    ) -> Correction:
        """Set a seat's corals or marker to match a real table. It is noted in the record."""
        seat = self._checked_seat(seat)
        after, correction = legality.apply_correction(self.position, seat, ready, spent, marker)
        self._append(correction, after)
        return correction

    def resign(self, seat: int | None = None) -> None:
        """End the game, by default for the mover. The best of the other scores wins."""
        if self.over:
            raise IllegalMoveError(_("the game is over"))
        self.resigned = self._checked_seat(self.mover if seat is None else seat)

    def shuffle_the_rest(self, seed: int) -> None:
        """Order the piles of a record that has no seed. A note says that its deal is not by it."""
        self.seed, self.notes[SEEDED_NOTE] = seed, str(len(self.history))

    def pop(self) -> Step:
        """Take back the last move, with any corrections or resignation since."""
        for count in reversed(range(len(self._entries))):
            if isinstance(step := self._entries[count], Step):
                self._truncate(count)
                return step
        raise IllegalMoveError(_("there is no move to take back"))

    def copy(self) -> Self:
        other = copy.copy(self)
        other.notes, other._entries = dict(self.notes), list(self._entries)
        other._positions = list(self._positions)
        other._seen = {seat: list(entries) for seat, entries in self._seen.items()}
        return other

    def rewound(self, count: int) -> Self:
        """A copy of the game as it was with only `entries[:count]`."""
        other = self.copy()
        other._truncate(len(self._entries[:count]))
        return other

    def replay(self) -> Iterator[tuple[Self, Step]]:
        """Each step, with a copy of the game as it was just before."""
        for count, entry in enumerate(self.entries):
            if isinstance(entry, Step):
                yield self.rewound(count), entry

    def __repr__(self) -> str:
        return f"<Game of {self.players} players after {len(self.history)} moves>"

    def _revealed(self, position: Position, move: Move, tier: int, typed: str | None) -> str | None:
        if typed is None and not tier:
            return None
        is_seen = move.verb != Verb.DRAW or self.seat in (None, self.mover)
        if typed is not None:
            return legality.check_revealed(position, move, tier, typed, is_seen)
        if self.seat is None:
            return self._top_card(position, tier)
        if is_seen:
            raise legality.missing_card(move, tier)
        return UNSEEN

    def _top_card(self, position: Position, tier: int) -> str:
        if self.seed is None:
            self.shuffle_the_rest(_fresh_seed())
        assert self.seed is not None
        if self._shuffle is None or self._shuffle[0] != self.seed:
            self._shuffle = self.seed, shuffled(self.setup, self.seed)
        pool = position.state["pool"].tolist()
        top = next(code for code in self._shuffle[1][tier] if pool[code >> 6] >> (code & 63) & 1)
        return self.setup.by_code[top].id

    def _append(self, entry: Entry, after: Position) -> None:
        self._positions.append(after)
        self._entries.append(entry)
        for seat, seen in self._seen.items():
            seen.append(entry.seen_by(seat) if isinstance(entry, Step) else entry)

    def _truncate(self, count: int) -> None:
        self.resigned = None
        del self._positions[count + 1 :], self._entries[count:]
        for seen in self._seen.values():
            del seen[count:]


def _fresh_seed() -> int:
    return secrets.randbelow(2**63)

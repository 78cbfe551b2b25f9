"""A game with its players seated: who moves by themselves, who is at the screen, and undo."""

import copy
from collections.abc import Sequence
from typing import Literal, Self

from aquatica.analysis.proofs import can_prove_at_once, prove
from aquatica.bots import Bot, decide, make_bot
from aquatica.bots.background import Preparer
from aquatica.cards import CardSet
from aquatica.engine import Setup
from aquatica.files import FileError, StrPath, source_name
from aquatica.game import Game, Move, Step, Turn, Verb, View
from aquatica.game.effects import tell_effects
from aquatica.game.narrate import tell_turn
from aquatica.session.base import Session
from aquatica.session.seats import PERSON, Seating, SessionError, reseated, seat_names
from aquatica.session.visibility import reviewable
from aquatica.text.i18n import _
from search.jit import seed_from

UNDOS_NOTE, HINTS_NOTE = "undos", "hints"


def move_seed(game: Game) -> int:
    """The seed for a bot's next move. It is a hash, so it tells the bot nothing of the shuffle."""
    return seed_from("move", game.seed or 0, len(game.history))


class GameSession(Session):
    kind = "games"

    def __init__(self, game: Game, seats: Seating | None = None) -> None:
        """Without `seats`, call `seat` before playing."""
        self.game = game
        self.save_error: FileError | None = None
        """While there is one, no move is made."""
        self.viewer: int | None = None
        """The person at the screen. Of several, nobody is until `hand_over`."""
        self.people: tuple[int, ...] = ()
        self.bots: dict[int, Bot] = {}
        if seats is not None:
            self.seat(seats)

    @classmethod
    def start(
        cls, game: Game, seats: Seating, path: StrPath | None = None, force: bool = False
    ) -> Self:
        """Seat a new game and save it: in `path`, or else in a new file in the data folder."""
        session = cls(game, seats)
        session.save_as(path, force)
        return session

    @classmethod
    def from_text(cls, text: str, *, cards: CardSet | None = None, source: str = "record") -> Self:
        """Nobody is seated yet, since the bots that a file names may have to be replaced."""
        return cls(_full(Game.from_record(text, cards=cards, source=source), source))

    def seat(self, seats: Seating | None = None) -> Self:
        """Seat the players: by default, as the game notes them. That alone is no cause to save."""
        is_saved = seats is None and self.text() == self._last_saved
        self.seats = seats = seats or reseated(self.game)
        self.bots = {seat: make_bot(spec) for seat, spec in enumerate(seats, 1) if spec is not None}
        self.people = tuple(seat for seat, spec in enumerate(seats, 1) if spec is None)
        self.viewer = self.people[0] if len(self.people) == 1 else None
        for seat, spec in enumerate(seats, 1):
            self.game.notes[f"seat {seat}"] = PERSON if spec is None else spec
        if is_saved:
            self._last_saved = self.text()
        return self

    def fork(self) -> Self:
        other = copy.copy(self)
        other.game = self.game.copy()
        return other

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def names(self) -> tuple[str, ...]:
        return seat_names(self.game)

    @property
    def is_over(self) -> bool:
        return self.game.over

    @property
    def view(self) -> View:
        """The viewer's; or, with nobody at the screen, a spectator's."""
        return self.game.view(self.viewer) if self.viewer else self.game.public_view()

    @property
    def awaits_person(self) -> bool:
        """Whether a person has a choice to make. If not, and the game is on, call `advance`."""
        return self._is_persons_choice(self.game)

    @property
    def next_person(self) -> int | None:
        """Who must be handed the screen before the game goes on."""
        return self.game.mover if self.awaits_person and self.game.mover != self.viewer else None

    def hand_over(self) -> None:
        if not self.awaits_person:
            raise SessionError(_("nobody is waiting to sit down"))
        self.viewer = self.game.mover

    def text(self) -> str:
        return self.game.record()

    def for_review(self) -> tuple[Game, tuple[int, ...]]:
        if not self.is_over and self.viewer is None:
            raise SessionError(_("there is no position to show yet"))
        return reviewable(self.game, () if self.is_over else [self.view.seat])

    def save(self) -> None:
        """A failure is kept in `save_error`."""
        try:
            super().save()
            self.save_error = None
        except FileError as error:
            self.save_error = error

    def prepare(self, *others: Bot) -> Preparer:
        """Compile or load the bots, and then `others`, in the background."""
        preparer = Preparer(*self.bots.values(), *others)
        preparer.start(self.setup)
        return preparer

    def advance(self, through: Literal["step", "turn", "round"] = "step") -> None:
        """Make the moves that need no person, bots' and forced ones, and stop at a person's choice.

        A `step` is one move that shows on the board, and a `turn` is the rest of the mover's.
        """
        game, seat = self.game, self.game.mover
        if game.over or self.awaits_person:
            raise SessionError(_("it is not a bot's move"))
        while not game.over and not self.awaits_person:
            moves = game.legal_moves
            move = decide(self.bots[game.mover], game, move_seed(game)) if moves[1:] else moves[0]
            self._push(move)
            done = move.verb != Verb.END if through == "step" else game.mover != seat
            if self.save_error or (done and through != "round"):
                break

    def play(self, move: Move | str) -> Step:
        """Make the viewer's move, or raise an AquaticaError and change nothing."""
        if not self.game.over and self.game.mover != self.viewer:
            raise SessionError(_("it is not your move"))
        return self._push(move)

    def play_turn(self, line: Sequence[Move | str]) -> Sequence[Move | str]:
        """Make the viewer's moves until a new card is seen. Returns those that are left."""
        for made, move in enumerate(line, 1):
            if self.play(move).revealed or self.game.over or self.game.mover != self.viewer:
                return () if self.game.over or self.game.mover != self.viewer else line[made:]
        return ()

    @property
    def can_undo(self) -> bool:
        try:
            self._before_last_choice()
        except SessionError:
            return False
        return True

    def undo(self) -> Step:
        """Go back to the viewer's last choice, and return it. The record counts the undos."""
        self.game, step = self._before_last_choice()
        self._count(UNDOS_NOTE)
        return step

    def note_hint(self) -> None:
        """The record counts the coach's help, since such a game is not rated."""
        self._count(HINTS_NOTE)

    def resign(self) -> None:
        if self.viewer is None or (self.game.players > 2 and len(self.people) > 1):
            raise SessionError(_("resigning would end the game for the other people too"))
        self.game.resign(self.viewer)
        self.save()

    @property
    def resignation_offer(self) -> int | None:
        """The seat of a lone bot that can see that the person has a sure win this turn."""
        game = self.game
        if game.players > 2 or not self.bots or not self.awaits_person or not can_prove_at_once():
            return None
        [seat] = self.bots
        position = game.view(seat).position
        wins = any(proof.wins for proof in prove(position, position.legal_moves()).values())
        return seat if wins else None

    def accept_resignation(self) -> None:
        if (seat := self.resignation_offer) is None:
            raise SessionError(_("nobody has offered to resign"))
        self.game.resign(seat)
        self.save()

    def view_at(self, entry: int) -> View:
        """What the screen may show of the game after so many entries."""
        then = self.game.rewound(entry)
        return then.view(self.viewer) if self.viewer else then.public_view()

    def tell(self, turn: Turn) -> str:
        """A turn as the viewer saw it, and what it changed."""
        before = self.view_at(turn.start)
        return " ".join(
            [
                tell_turn(before, turn.steps, self.names[turn.seat - 1]),
                *tell_effects(before, turn.steps),
            ]
        )

    def _before_last_choice(self) -> tuple[Game, Step]:
        game, is_shared = self.game.copy(), len(self.people) > 1
        while game.history:
            step = game.pop()
            if is_shared and step.seat != self.viewer:
                raise SessionError(_("between people, only your own turn can be taken back"))
            if is_shared and step.revealed:
                raise SessionError(_("that move showed a hidden card, so it cannot be taken back"))
            if self._is_persons_choice(game):
                return game, step
        raise SessionError(_("there is no move of yours to take back"))

    def _count(self, note: str) -> None:
        count = self.game.notes.get(note, "")
        self.game.notes[note] = str(int(count[:9]) + 1 if count.isdecimal() else 1)
        self.save()

    def _is_persons_choice(self, game: Game) -> bool:
        return game.mover in self.people and len(game.legal_moves) > 1

    def _push(self, move: Move | str) -> Step:
        if self.save_error:
            self.save()
        if self.save_error:
            raise self.save_error
        step = self.game.push(move)
        if len(self.people) > 1 and self.game.mover != self.viewer:
            self.viewer = None
        self.save()
        return step


def load_full_game(path: StrPath, cards: CardSet | None = None) -> Game:
    return _full(Game.load(path, cards=cards), source_name(path))


def _full(game: Game, source: str) -> Game:
    if game.seat is not None:
        message = _("{file} is one seat's log; this needs a full record, with every hand")
        raise SessionError(message.format(file=source))
    return game

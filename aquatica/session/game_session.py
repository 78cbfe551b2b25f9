"""A game with its players seated: who moves by themselves, who is at the screen, and undo."""

import contextlib
import copy
import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, Self

from aquatica.analysis.proofs import can_prove_at_once, prove
from aquatica.bots import Bot, decide, make_bot
from aquatica.bots.background import Preparer
from aquatica.cards import CardSet
from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.files import FileError, StrPath, read_text, source_name
from aquatica.game import Game, Move, Step, Turn, Verb, View
from aquatica.game.effects import tell_effects
from aquatica.game.narrate import tell_turn
from aquatica.game.reader import MAX_RECORD_BYTES
from aquatica.game.writer import note_line, opening_lines
from aquatica.session import scorebook
from aquatica.session.base import Session
from aquatica.session.saves import SavedFile, saved
from aquatica.session.scorecard import HINTS_NOTE, SCORECARD_NOTE, UNDOS_NOTE, Scorecard
from aquatica.session.seats import (
    DEFAULT_LEVEL,
    PERSON,
    Seating,
    SessionError,
    noted_seating,
    reseated,
    seat_names,
)
from aquatica.session.visibility import reviewable
from aquatica.text.i18n import _
from search.jit import seed_from

_GAME_NOTE = "game"
"""In a downloaded log: the id of the game that it is from."""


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
        self.scorecard = self._as_opened = _scorecard_in(game, time.time())
        self._has_own_screen = False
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

    @classmethod
    def load(cls, path: StrPath, *, cards: CardSet | None = None) -> Self:
        session = super().load(path, cards=cards)
        with contextlib.suppress(OSError):
            saved_at = os.path.getmtime(path)
            session.scorecard = session._as_opened = _scorecard_in(session.game, saved_at)
        return session

    def seat(self, seats: Seating | None = None) -> Self:
        """Seat the players: by default, as the game notes them. That alone is no cause to save.

        In a finished game, people keep their seats, and other bots sit down only after an undo.
        """
        is_saved = seats is None and self.text() == self._last_saved
        seats = seats or reseated(self.game)
        noted = noted_seating(self.game) if self.game.over and self.scorecard else None
        if noted:
            seats = tuple(
                old and (new or DEFAULT_LEVEL) for old, new in zip(noted, seats, strict=True)
            )
        self.bots = {seat: make_bot(spec) for seat, spec in enumerate(seats, 1) if spec is not None}
        self.seats = seats
        self.people = tuple(seat for seat, spec in enumerate(seats, 1) if spec is None)
        self.viewer = self.people[0] if len(self.people) == 1 else None
        if not noted:
            self._note_seats()
        if is_saved:
            self._last_saved, self._as_opened = self.text(), self.scorecard
        return self

    def fork(self) -> Self:
        other = copy.copy(self)
        other.game = self.game.copy()
        return other

    def seen_from(self, seat: int | None) -> Self:
        """A fork for one person's own screen; or with None, for the screen that all share."""
        if seat is not None and seat not in self.people:
            raise SessionError(_("seat {seat} is not a person's").format(seat=seat))
        other = self.fork()
        other._has_own_screen = seat is not None
        other.viewer = self.people[0] if len(self.people) == 1 else seat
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
    def is_viewers_choice(self) -> bool:
        return self.awaits_person and self.game.mover == self.viewer

    @property
    def next_person(self) -> int | None:
        """Who must be handed the screen before the game goes on."""
        is_due = self.awaits_person and self.game.mover != self.viewer
        return self.game.mover if is_due and not self._has_own_screen else None

    @property
    def is_rated(self) -> bool:
        """Whether help would now cost the game its worth for the rating."""
        return bool((card := self._latest_scorecard()) and card.is_rated)

    @property
    def stake(self) -> str:
        """What the game means for the rating, in a sentence. Nothing, between people."""
        card = self._latest_scorecard()
        return card.stake if card and len(self.people) == 1 else ""

    def hand_over(self) -> None:
        if not self.awaits_person or self._has_own_screen:
            raise SessionError(_("nobody is waiting to sit down"))
        self.viewer = self.game.mover

    def text(self) -> str:
        return self.game.record()

    def for_review(self) -> tuple[Game, tuple[int, ...]]:
        if not self.is_over and self.viewer is None:
            raise SessionError(_("there is no position to show yet"))
        if self.is_over:
            return reviewable(self.game, [self.view.seat] if self._has_own_screen else ())
        self.note_help()
        return reviewable(self.game, [self.view.seat])

    def note_help(self) -> None:
        if not self.is_over:
            self._keep(self._helped)
            self._count(HINTS_NOTE)

    def note_hint(self) -> None:
        """As `note_help`, and save."""
        self.note_help()
        self.save()

    def download(self, whole: bool = False) -> str:
        """The viewer's log. The `whole` record has every hand and the seed, so it is help."""
        if self.is_over:
            return self.text()
        if whole and len(self.people) > 1:
            raise SessionError(_("the whole game would show the other people's hands"))
        if whole:
            self.note_help()
            return self.text()
        if self.viewer is None:
            raise SessionError(_("there is no position to show yet"))
        origin = f"{note_line(_GAME_NOTE, self.scorecard.id)}\n" if self.scorecard else ""
        return self.view.log() + origin

    def save(self) -> None:
        """A failure is kept in `save_error`."""
        try:
            super().save()
            self.save_error = None
        except FileError as error:
            self.save_error = error

    def save_as(
        self, chosen: StrPath | None = None, force: bool = False, *, copy: bool = False
    ) -> Path:
        path = super().save_as(chosen, force, copy=copy)
        if self.scorecard != self._as_opened:  # a game that is only looked at leaves no trace
            self._changed()
        return path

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
            self._taken_back()
        except SessionError:
            return False
        return True

    def undo(self) -> Step | None:
        """Go back to the viewer's last choice, and return it; or take back a resignation."""
        game, step = self._taken_back()
        self._keep(self._helped)
        game.notes, self.game = self.game.notes, game
        self._count(UNDOS_NOTE)
        self._note_seats()
        self._changed()
        return step

    def resign(self) -> None:
        if self.viewer is None or (self.game.players > 2 and len(self.people) > 1):
            raise SessionError(_("resigning would end the game for the other people too"))
        self.game.resign(self.viewer)
        self._changed()

    @property
    def resignation_offer(self) -> int | None:
        """The seat of a lone bot, if anyone can see that the person has a sure win this turn."""
        game = self.game
        if game.players > 2 or not self.bots or not self.awaits_person or not can_prove_at_once():
            return None
        [seat] = self.bots
        position = game.public_view().position  # the bot's own hand must not show in its offer
        wins = any(proof.wins for proof in prove(position, position.legal_moves()).values())
        return seat if wins else None

    def accept_resignation(self) -> None:
        if (seat := self.resignation_offer) is None:
            raise SessionError(_("nobody has offered to resign"))
        self.game.resign(seat)
        self._changed()

    @property
    def unread_from(self) -> int:
        """The first entry since the viewer last chose among moves. A forced move is no choice."""
        game = self.game.copy()
        while game.history:
            if game.pop().seat == self.viewer and len(game.legal_moves) > 1:
                return len(game.entries) + 1
        return 0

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

    def _taken_back(self) -> tuple[Game, Step | None]:
        game, is_shared = self.game.copy(), len(self.people) > 1
        if is_shared and game.over:
            raise SessionError(_("the game is over, and its hands are no longer hidden"))
        if game.resigned:
            return game.rewound(len(game.entries)), None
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

    def _is_persons_choice(self, game: Game) -> bool:
        """A main action is asked for even if it is forced, so that no turn goes by unseen."""
        return game.mover in self.people and (game.phase == "main" or len(game.legal_moves) > 1)

    def _push(self, move: Move | str) -> Step:
        if self.save_error:
            self.save()
        if self.save_error:
            raise self.save_error
        step = self.game.push(move)
        if len(self.people) > 1 and self.game.mover != self.viewer and not self._has_own_screen:
            self.viewer = None
        self._changed()
        return step

    def _note_seats(self) -> None:
        game, seats = self.game, self.seats
        for seat, spec in enumerate(seats, 1):
            game.notes[f"seat {seat}"] = PERSON if spec is None else spec
        if self.scorecard is None and self.people:
            self.scorecard = Scorecard.begin(game, seats)
            game.notes[SCORECARD_NOTE] = self.scorecard.as_note()
        elif self.scorecard and self.scorecard.reseated(game, seats) != self.scorecard:
            self._keep(lambda card: card.after(game, time.time()).reseated(game, seats))

    def _helped(self, card: Scorecard) -> Scorecard:
        return card.after(self.game, time.time()).helped()

    def _changed(self) -> None:
        self._keep(lambda card: card.after(self.game, time.time()))
        self.save()

    def _keep(self, change: Callable[[Scorecard], Scorecard]) -> None:
        """Change the scorecard: in the book too, unless this game is not being saved."""
        if card := self.scorecard:
            self.scorecard = scorebook.enter(card, change) if self.path else change(card)
            self.game.notes[SCORECARD_NOTE] = self.scorecard.as_note()

    def _latest_scorecard(self) -> Scorecard | None:
        card = self.scorecard
        first = card and scorebook.first_game(card.deal)
        return first.merged(card) if card and first and first.id == card.id else card


def game_of_log(log: Game) -> SavedFile | None:
    """The saved game that a seat's log was downloaded from, whatever has happened in it since."""
    columns = [line for line in opening_lines(log.opening) if line.startswith("column")]
    wanted, seen = log.notes.get(_GAME_NOTE), log.view().log().rstrip()
    for file in saved("games"):
        with contextlib.suppress(AquaticaError):
            text = read_text(file.name, MAX_RECORD_BYTES)
            if not all(line in text for line in columns):
                continue
            game = Game.from_record(text)
            card, now = _scorecard_in(game, 0), game.view(log.seat).log().rstrip()
            is_named = card is not None and card.id == wanted
            if is_named or (wanted is None and now.startswith(seen)):
                return file
    return None


def _scorecard_in(game: Game, saved_at: float) -> Scorecard | None:
    """A game whose scorecard is damaged can still be played, with a new one."""
    try:
        return Scorecard.of(game, saved_at)
    except SessionError:
        return None


def load_full_game(path: StrPath, cards: CardSet | None = None) -> Game:
    return _full(Game.load(path, cards=cards), source_name(path))


def _full(game: Game, source: str) -> Game:
    if game.seat is not None:
        message = _("{file} is one seat's log; this needs a full record, with every hand")
        raise SessionError(message.format(file=source))
    return game

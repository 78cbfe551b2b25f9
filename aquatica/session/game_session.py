"""A game with its players seated: who moves by themselves, what undo means, and autosave."""

import contextlib
import contextvars
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from aquatica.bots import Bot, decide, make_bot
from aquatica.cards import CardSet
from aquatica.errors import AquaticaError
from aquatica.files import FileError, StrPath, source_name
from aquatica.game import Game, Move, Step, View
from aquatica.session import saves
from aquatica.session.seats import PERSON, Seating, SessionError, reseated
from aquatica.text.i18n import _
from search.jit import seed_from


class Turn(NamedTuple):
    """One seat's steps in a row, and the view just before them: what `tell_turn` takes."""

    before: View
    steps: tuple[Step, ...]


def move_seed(game: Game) -> int:
    """The seed for a bot's next move. It is a hash, so it tells the bot nothing of the shuffle."""
    return seed_from("move", game.seed or 0, len(game.history))


class GameSession:
    """Every change is saved to `path`, if there is one. Not safe for two threads at once."""

    def __init__(self, game: Game, seats: Seating, path: Path | None = None) -> None:
        self.game, self.seats, self.path = game, seats, path
        self.save_error: FileError | None = None
        self.bots = {seat: make_bot(spec) for seat, spec in enumerate(seats, 1) if spec is not None}
        self.people = tuple(seat for seat, spec in enumerate(seats, 1) if spec is None)
        for seat, spec in enumerate(seats, 1):
            game.notes[f"seat {seat}"] = PERSON if spec is None else spec

    @classmethod
    def start(cls, game: Game, seats: Seating, path: StrPath | None = None) -> Self:
        """Seat a new game and save it: in `path`, or else in a new file in the data folder."""
        sitting = cls(game, seats)
        sitting.save_to(saves.claim_path(path))
        return sitting

    @classmethod
    def resume(
        cls, path: StrPath, *, cards: CardSet | None = None, seats: Seating | None = None
    ) -> Self:
        """Go on with the saved game at `path`, in its own seating unless `seats` is given."""
        game = load_full_game(path, cards)
        sitting = cls(game, seats or reseated(game))
        sitting.save_to(Path(path).absolute())
        return sitting

    def save_to(self, path: Path) -> None:
        self.game.save(path)
        self.path, self.save_error = path, None
        saves.remember(path)

    def save(self) -> None:
        """A failure is kept in `save_error`, and no move is made until a save succeeds."""
        try:
            if self.path is not None:
                self.game.save(self.path)
            self.save_error = None
        except FileError as error:
            self.save_error = error

    def prepare(self, *others: Bot) -> threading.Thread:
        """Compile or load the bots, and then `others`, in the background."""
        setup, bots = self.game.setup, [*self.bots.values(), *others]

        def work() -> None:
            for bot in bots:
                with contextlib.suppress(AquaticaError):  # raised again when the bot is asked
                    bot.prepare(setup)

        in_this_language = contextvars.copy_context().run
        thread = threading.Thread(
            target=in_this_language, args=(work,), name="prepare bots", daemon=True
        )
        thread.start()
        return thread

    @property
    def awaits_person(self) -> bool:
        """Whether a person has a choice to make. If not, and the game is on, call `advance`."""
        return self._is_persons_choice(self.game)

    def advance(self) -> Step:
        """Make one move that needs no person: a bot's, or a forced one."""
        game = self.game
        if game.over or self.awaits_person:
            raise SessionError(_("it is not a bot's move"))
        moves = game.legal_moves
        if len(moves) == 1:
            return self._push(moves[0])
        return self._push(decide(self.bots[game.mover], game, move_seed(game)))

    def play(self, move: Move | str) -> Step:
        """Make a person's move, or raise a MoveError and change nothing."""
        if not self.game.over and self.game.mover not in self.people:
            raise SessionError(_("it is not your move"))
        return self._push(move)

    def undo(self) -> Step:
        """Go back to the last choice that a person made, and return it."""
        game = self.game.copy()
        while game.history:
            step = game.pop()
            if self._is_persons_choice(game):
                self.game = game
                self.save()
                return step
        raise SessionError(_("there is no move of yours to take back"))

    def turns(self, viewer: int, since: int = 0) -> list[Turn]:
        """What `viewer` saw happen from entry number `since` on, a turn at a time."""
        turns: list[Turn] = []
        for count, step in _steps_from(self.game, since):
            seen = step.seen_by(viewer)
            if turns and turns[-1].steps[-1].seat == step.seat:
                turns[-1] = Turn(turns[-1].before, (*turns[-1].steps, seen))
            else:
                turns.append(Turn(self.game.rewound(count).view(viewer), (seen,)))
        return turns

    def round_start(self, seat: int) -> int:
        """The entry number at which the last whole turn of `seat` began; 0 if it has had none."""
        steps = list(_steps_from(self.game, 0))
        starts = [
            count
            for index, (count, step) in enumerate(steps)
            if step.seat == seat and (index == 0 or steps[index - 1][1].seat != seat)
        ]
        if starts and steps[-1][1].seat == seat == self.game.mover and not self.game.over:
            starts.pop()
        return starts[-1] if starts else 0

    def _is_persons_choice(self, game: Game) -> bool:
        return game.mover in self.people and len(game.legal_moves) > 1

    def _push(self, move: Move | str) -> Step:
        if self.save_error:
            self.save()
        if self.save_error:
            raise self.save_error
        step = self.game.push(move)
        self.save()
        return step


def load_full_game(path: StrPath, cards: CardSet | None = None) -> Game:
    game = Game.load(path, cards=cards)
    if game.seat is not None:
        message = _("{file} is one seat's log; this needs a full record, with every hand")
        raise SessionError(message.format(file=source_name(path)))
    return game


def _steps_from(game: Game, since: int) -> Iterable[tuple[int, Step]]:
    entries = enumerate(game.entries[since:], since)
    return ((count, entry) for count, entry in entries if isinstance(entry, Step))

"""A game against bots, or between people: on one screen, or on a device each."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct

from aquatica.net.library import has_net, no_net_notice
from aquatica.session import GameSession
from aquatica.text.i18n import _
from aquatica.web import board
from aquatica.web.faces import Json
from aquatica.web.lessons import LESSONS_NOTE, lessons
from aquatica.web.log import GameLog
from aquatica.web.presenter import Presenter, digest
from aquatica.web.request import Body, Refusal


class _Move(Struct):
    move: str


class _Turn(Struct):
    moves: list[str]


class _Advance(Struct):
    whole: bool = False


@dataclass(frozen=True)
class GamePresenter(Presenter):
    actions = ("move", "advance", "undo", "sit", "turn", "resign", "accept")

    session: GameSession
    remaining_moves: tuple[str, ...] = ()
    """The rest of a turn that was chosen whole."""
    log: GameLog = field(default_factory=GameLog)
    """Shared with the presenters that follow this one."""
    on_own_device: bool = False

    @cached_property
    def revision(self) -> str:
        """From the moves alone, which are public."""
        moves = [str(step.move) for step in self.session.game.history]
        return digest(f"{self.session.viewer} {moves}{self.session.game.resigned or ''}")

    def state(self, unasked: bool = False) -> Json:
        session, view = self.session, self.session.view
        if session.next_person or (unasked and session.awaits_person and self._passes_screen):
            return {"hand_over": session.names[view.mover - 1]}
        asked, card = session.is_viewers_choice, session.scorecard
        return {
            **board.position(view, self._names, asked),
            "advances": self._advances,
            "can_undo": session.can_undo,
            "is_shared": self._is_shared,
            "on_own_device": self.on_own_device,
            "stake": session.stake,
            "help_costs": session.is_rated and bool(card and card.is_at_stake),
            **self.log.state(session),
            "remaining_moves": list(self.remaining_moves) if asked else [],
            "resigns": (seat := session.resignation_offer) and session.names[seat - 1],
            "lessons": lessons(view) if LESSONS_NOTE in session.game.notes else None,
            "save_notice": self._save_notice(),
            "net_notice": None if has_net(session.setup) else no_net_notice(session.setup),
        }

    def after(self, action: str, body: Body) -> Self:
        session, remaining_moves = self.session.fork(), list[str]()
        match action:
            case "sit":
                if not session.awaits_person or not self._passes_screen:
                    raise Refusal(409, _("nobody is waiting to sit down"))
                session.hand_over()
            case "move":
                self.own_move()
                session.play(body.read(_Move).move)
            case "turn":
                self.own_move()
                remaining_moves = self._play_turn(session, body.read(_Turn).moves)
            case "undo":
                session.undo()
            case "resign":
                session.resign()
            case "accept":
                session.accept_resignation()
            case _advance:
                if not self._advances:
                    raise Refusal(400, _("it is not a bot's move"))
                whole: Literal["turn", "round"] = "turn" if self.on_own_device else "round"
                session.advance(whole if body.read(_Advance).whole else "step")
        return replace(self, session=session, remaining_moves=tuple(remaining_moves))

    def seen_from(self, seat: int | None) -> Self:
        return replace(self, session=self.session.seen_from(seat), on_own_device=seat is not None)

    @property
    def _names(self) -> list[str]:
        names, seat = list(self.session.names), self.session.viewer
        if self.on_own_device and seat:
            names[seat - 1] = _("Seat {seat} (you)").format(seat=seat)
        return names

    @property
    def _advances(self) -> bool:
        """Whether the page is to ask for the next move, since it needs no choice.

        Another device's forced move is left to that device: that it is forced tells of its hand.
        """
        session, mover = self.session, self.session.game.mover
        is_elsewhere = self.on_own_device and mover != session.viewer and mover in session.people
        return not (session.is_over or session.awaits_person or is_elsewhere)

    @property
    def _passes_screen(self) -> bool:
        return self._is_shared and not self.on_own_device

    @property
    def _is_shared(self) -> bool:
        return len(self.session.people) > 1

    def _play_turn(self, session: GameSession, line: list[str]) -> list[str]:
        """Returns the moves that wait because a new card was seen, less any that are forced."""
        rest = list(map(str, session.play_turn(line)))
        while rest and [str(move) for move in session.game.legal_moves] == rest[:1]:
            rest = [*map(str, session.play_turn(rest[:1])), *rest[1:]]
        return rest if session.game.mover == session.viewer else []

    def _save_notice(self) -> str | None:
        error = self.session.save_error
        return _("The game is not being saved: {cause}").format(cause=error) if error else None

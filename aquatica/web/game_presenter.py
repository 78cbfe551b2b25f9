"""A game against bots, or between people who share the screen."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from aquatica.net.library import has_net, no_net_notice
from aquatica.session import GameSession
from aquatica.text.i18n import _
from aquatica.web import board
from aquatica.web.faces import Json
from aquatica.web.lessons import LESSONS_NOTE, lessons
from aquatica.web.log import GameLog
from aquatica.web.presenter import Presenter, digest
from aquatica.web.request import Body, Refusal


@dataclass(frozen=True)
class GamePresenter(Presenter):
    actions = ("move", "advance", "undo", "sit", "turn", "resign", "accept")

    session: GameSession
    plan: tuple[str, ...] = ()
    """The rest of a turn that was chosen whole."""
    log: GameLog = field(default_factory=GameLog)
    """Shared with the presenters that follow this one."""

    @cached_property
    def revision(self) -> str:
        """From the moves alone, which are public."""
        moves = [str(step.move) for step in self.session.game.history]
        return digest(f"{self.session.viewer} {moves}{self.session.game.resigned or ''}")

    def state(self, unasked: bool = False) -> Json:
        session, view = self.session, self.session.view
        if session.next_person or (unasked and session.awaits_person and self._is_shared):
            return {"hand_over": session.names[view.mover - 1]}
        asked = session.awaits_person
        return {
            **board.position(view, session.names, asked),
            "advances": not asked and not view.over,
            "can_undo": session.can_undo,
            "is_shared": self._is_shared,
            **self.log.state(session),
            "plan": list(self.plan) if asked else [],
            "resigns": (seat := session.resignation_offer) and session.names[seat - 1],
            "lessons": lessons(view) if LESSONS_NOTE in session.game.notes else None,
            "notices": self._notices(),
        }

    def after(self, action: str, body: Body) -> Self:
        session, plan = self.session.fork(), list[str]()
        match action:
            case "sit":
                if not session.awaits_person or not self._is_shared:
                    raise Refusal(409, _("nobody is waiting to sit down"))
                session.hand_over()
            case "move":
                self.own_move()
                session.play(body.get("move", str))
            case "turn":
                self.own_move()
                plan = self._play_turn(session, body.words("moves"))
            case "undo":
                session.undo()
            case "resign":
                session.resign()
            case "accept":
                session.accept_resignation()
            case _advance:
                session.advance("round" if body.optional("whole", bool) else "step")
        return replace(self, session=session, plan=tuple(plan))

    def after_help(self) -> Self:
        session = self.session.fork()
        session.note_hint()
        return replace(self, session=session)

    def record(self, whole: bool = False) -> str:
        """A full record holds every hand, and the seed that orders the piles."""
        if whole and self._is_shared and not self.session.is_over:
            raise Refusal(409, _("the whole game would show the other people's hands"))
        return self.session.text() if whole or self.session.is_over else self.own_view().log()

    @property
    def _is_shared(self) -> bool:
        return len(self.session.people) > 1

    def _play_turn(self, session: GameSession, line: list[str]) -> list[str]:
        """Returns the moves that wait because a new card was seen, less any that are forced."""
        rest = list(map(str, session.play_turn(line)))
        while rest and [str(move) for move in session.game.legal_moves] == rest[:1]:
            rest = [*map(str, session.play_turn(rest[:1])), *rest[1:]]
        return rest if session.game.mover == session.viewer else []

    def _notices(self) -> list[str]:
        notices = []
        if error := self.session.save_error:
            notices.append(_("The game is not being saved: {cause}").format(cause=error))
        if not has_net(self.session.setup):
            notices.append(no_net_notice(self.session.setup))
        return notices

"""A game against bots, or between people who share the screen."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from aquatica.game import UNSEEN, Step, Turn, Verb
from aquatica.net.library import has_net, no_net_notice
from aquatica.session import GameSession
from aquatica.text.i18n import _, language
from aquatica.web import board
from aquatica.web.faces import Json
from aquatica.web.lessons import LESSONS_NOTE, lessons
from aquatica.web.presenter import Presenter, digest
from aquatica.web.request import Body, Refusal


@dataclass(frozen=True)
class GamePresenter(Presenter):
    actions = ("move", "advance", "undo", "sit", "turn", "resign", "accept")

    session: GameSession
    plan: tuple[str, ...] = ()
    """The rest of a turn that was chosen whole."""
    _told: dict[object, str] = field(default_factory=dict)
    """The log's sentences so far, shared with the presenters that follow this one."""

    @cached_property
    def revision(self) -> str:
        """From the moves alone, which are public."""
        moves = [str(step.move) for step in self.session.game.history]
        return digest(f"{self.session.viewer} {moves}{self.session.game.resigned or ''}")

    def state(self, unasked: bool = False) -> Json:
        session, view = self.session, self.session.view
        if session.next_person or (unasked and session.awaits_person and self._is_shared):
            return {"hand_over": session.names[view.mover - 1]}
        asked, turns = session.awaits_person, view.turns
        own = [turn for turn in turns if turn.seat == view.seat]
        is_mid_turn = bool(own) and own[-1] is turns[-1] and view.mover == view.seat
        latest = (
            turns[-1:] if is_mid_turn or not view.seat else turns[own[-1].number if own else 0 :]
        )
        latest = latest or turns[-1:]
        return {
            **board.position(view, session.names, asked),
            "advances": not asked and not view.over,
            "can_undo": session.can_undo,
            "is_shared": self._is_shared,
            "log": self._log(turns),
            "latest": len(latest),
            "changes": board.changes(session.view_at(latest[0].start), view) if latest else None,
            "last": self._last(turns),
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

    def _log(self, turns: tuple[Turn, ...]) -> list[Json]:
        lines, so_far = [], ""
        for turn in turns:
            so_far = digest(f"{so_far} {turn.steps}")
            key = language(), self.session.viewer, so_far
            if key not in self._told:
                self._told[key] = self.session.tell(turn)
            lines.append({"seat": turn.seat, "text": self._told[key]})
        return lines

    def _last(self, turns: tuple[Turn, ...]) -> Json | None:
        """The latest step worth telling, and the card that it moved."""
        for count, step in reversed(list(enumerate(self.session.view.entries))):
            if isinstance(step, Step) and step.move.verb != Verb.END:
                card = step.move.card or step.revealed
                text = self.session.tell(Turn(len(turns), step.seat, count, count + 1, (step,)))
                return {"seat": step.seat, "card": None if card == UNSEEN else card, "text": text}
        return None

    def _notices(self) -> list[str]:
        notices = []
        if error := self.session.save_error:
            notices.append(_("The game is not being saved: {cause}").format(cause=error))
        if not has_net(self.session.setup):
            notices.append(no_net_notice(self.session.setup))
        return notices

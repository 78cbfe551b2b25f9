"""A game against bots, or between people who share the screen."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from aquatica.game import UNSEEN, Step, Turn, Verb
from aquatica.net.library import has_net, train_command
from aquatica.session import GameSession
from aquatica.session.questions import question
from aquatica.text.i18n import _, language
from aquatica.web import board
from aquatica.web.faces import Json, faces
from aquatica.web.lessons import LESSONS_NOTE, lessons
from aquatica.web.presenter import Presenter, digest
from aquatica.web.request import Body, Refusal


@dataclass(frozen=True)
class GamePresenter(Presenter):
    actions = ("move", "advance", "undo", "sit")

    session: GameSession
    _told: dict[object, str] = field(default_factory=dict)
    """The log's sentences so far, shared with the presenters that follow this one."""

    @cached_property
    def revision(self) -> str:
        """From the moves alone, which are public."""
        moves = [str(step.move) for step in self.session.game.history]
        return digest(f"{self.session.viewer} {moves}")

    def state(self) -> Json:
        session, view = self.session, self.session.view
        if seat := session.next_person:
            return {"hand_over": session.names[seat - 1]}
        asked = session.awaits_person
        return {
            "board": board.board(view, session.names),
            "cards": faces(view.cards, board.cards_in_sight(view)),
            "prompt": question(view) if asked else None,
            "moves": board.offers(view, view.legal_moves) if asked else [],
            "objections": board.objections(view) if asked else {},
            "advances": not asked and not view.over,
            "can_undo": session.can_undo,
            "log": self._log(view.turns),
            "last": self._last(view.turns),
            "lessons": lessons(view) if LESSONS_NOTE in session.game.notes else None,
            "notices": self._notices(),
        }

    def after(self, action: str, body: Body) -> Self:
        session = self.session.fork()
        if action == "sit":
            if not session.next_person:
                raise Refusal(409, _("nobody is waiting to sit down"))
            session.hand_over()
        elif action == "move":
            self.own_move()
            session.play(body.get("move", str))
        elif action == "undo":
            session.undo()
        else:
            session.advance("round" if body.optional("whole", bool) else "step")
        return replace(self, session=session)

    def record(self) -> str:
        """A full record holds every hand, and the seed that orders the piles."""
        return self.session.text() if self.session.is_over else self.own_view().log()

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
            message = _(
                "No net is trained for these cards and rules, so the bot uses one that it fits to "
                "them in a few seconds. For its full strength, run: {command}"
            )
            notices.append(message.format(command=train_command(self.session.setup)))
        return notices

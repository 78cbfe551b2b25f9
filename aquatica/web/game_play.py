"""A game against bots, or between people who share the screen."""

import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from aquatica.engine import Setup
from aquatica.game import UNSEEN, Game, Step, Verb, View
from aquatica.game.narrate import tell_turn
from aquatica.net.library import has_net, train_command
from aquatica.session import GameSession, Turn, seat_names
from aquatica.text.i18n import _, language
from aquatica.web import board
from aquatica.web.faces import Json, faces
from aquatica.web.lessons import LESSONS_NOTE, lessons
from aquatica.web.play import Play, digest
from aquatica.web.request import Body, Refusal


@dataclass(frozen=True)
class GamePlay(Play):
    kind = "games"
    actions = ("move", "advance", "undo", "sit")

    sitting: GameSession
    viewer: int | None
    """The person at the screen. Of several, nobody is until one of them sits down."""
    _told: dict[object, str] = field(default_factory=dict)
    """The log's sentences so far, shared with the plays that follow this one."""

    @classmethod
    def of(cls, sitting: GameSession) -> Self:
        return cls(sitting, sitting.people[0] if len(sitting.people) == 1 else None)

    @property
    def setup(self) -> Setup:
        return self.sitting.game.setup

    @cached_property
    def revision(self) -> str:
        """From the moves alone, which are public."""
        return digest(f"{self.viewer} {[str(step.move) for step in self.sitting.game.history]}")

    @cached_property
    def view(self) -> View | None:
        return None if self._next_person else self.sitting.game.view(self.viewer)

    @property
    def names(self) -> tuple[str, ...]:
        return seat_names(self.sitting.game)

    def state(self) -> Json:
        view, sitting = self.view, self.sitting
        if view is None:
            return {"hand_over": self.names[(self._next_person or 1) - 1]}
        asked = sitting.awaits_person
        turns = sitting.turns(view.seat)
        return {
            "board": board.board(view, self.names),
            "cards": faces(view.cards, board.cards_in_sight(view)),
            "prompt": board.prompt(view) if asked else None,
            "moves": board.offers(view, view.legal_moves) if asked else [],
            "objections": board.objections(view) if asked else {},
            "advances": not asked and not view.over,
            "can_undo": any(step.seat in sitting.people for step in view.history),
            "log": self._log(turns),
            "last": self._last(view.seat),
            "lessons": lessons(view) if LESSONS_NOTE in sitting.game.notes else None,
            "notices": self._notices(),
        }

    def after(self, action: str, body: Body) -> Self:
        if action == "sit":
            if not self._next_person:
                raise Refusal(409, _("nobody is waiting to sit down"))
            return replace(self, viewer=self._next_person)
        sitting = copy.copy(self.sitting)
        sitting.game = sitting.game.copy()
        if action == "move":
            self.own_move()
            sitting.play(body.get("move", str))
        elif action == "undo":
            sitting.undo()
        else:
            _advance(sitting, whole=bool(body.optional("whole", bool)))
        return replace(self, sitting=sitting)

    def record(self) -> str:
        """A full record holds every hand, and the seed that orders the piles."""
        game = self.sitting.game
        return game.record() if game.over else self.open_view().log()

    def for_review(self) -> tuple[Game, tuple[int, ...]]:
        """Even the numbers of a full review depend on hidden cards, so it waits for the end."""
        game = self.sitting.game
        if game.over:
            return game, self.sitting.people
        view = self.open_view()
        return Game.from_record(view.log(), cards=view.cards), (view.seat,)

    @property
    def _next_person(self) -> int | None:
        """Who must sit down before the board is shown again."""
        sitting = self.sitting
        if sitting.awaits_person:
            return None if sitting.game.mover == self.viewer else sitting.game.mover
        return None if self.viewer else sitting.people[0]

    def _log(self, turns: list[Turn]) -> list[Json]:
        lines, so_far = [], ""
        for before, steps in turns:
            so_far = digest(f"{so_far} {steps}")
            key = language(), before.seat, so_far
            if key not in self._told:
                self._told[key] = tell_turn(before, steps, self.names[before.mover - 1])
            lines.append({"seat": before.mover, "text": self._told[key]})
        return lines

    def _last(self, viewer: int) -> Json | None:
        """The latest step worth telling, and the card that it moved."""
        game = self.sitting.game
        for count, step in reversed(list(enumerate(game.entries))):
            if isinstance(step, Step) and step.move.verb != Verb.END:
                before = game.rewound(count).view(viewer)
                card = step.move.card or step.seen_by(viewer).revealed
                return {
                    "seat": step.seat,
                    "card": None if card == UNSEEN else card,
                    "text": tell_turn(before, [step], self.names[step.seat - 1]),
                }
        return None

    def _notices(self) -> list[str]:
        notices = []
        if error := self.sitting.save_error:
            notices.append(_("The game is not being saved: {cause}").format(cause=error))
        if not has_net(self.setup):
            message = _(
                "No net is trained for these cards and rules, so the bot uses one that it fits to "
                "them in a few seconds. For its full strength, run: {command}"
            )
            notices.append(message.format(command=train_command(self.setup)))
        return notices


def _advance(sitting: GameSession, whole: bool) -> None:
    """One step that shows on the board, or with `whole` all of them up to a person's choice."""
    step = sitting.advance()
    while not sitting.game.over and not sitting.awaits_person:
        if not whole and step.move.verb != Verb.END:
            break
        step = sitting.advance()

"""A review, worked out in the background, and the positions that its graph leads to."""

import contextvars
import threading

from aquatica.bots import Bot
from aquatica.coach import report
from aquatica.coach.luck import ChanceEvent
from aquatica.coach.review import Decision, Review, review
from aquatica.coach.wording import percent
from aquatica.game import Verb
from aquatica.game.narrate import tell_turn
from aquatica.game.turns import round_of
from aquatica.text.i18n import _
from aquatica.web import board
from aquatica.web.faces import Json, faces
from aquatica.web.presenter import Presenter
from aquatica.web.request import Refusal

_SWINGS = 4
_one_at_a_time = threading.Lock()


class ReviewJob:
    """Starts at once. The page asks for `state` until that holds the review."""

    def __init__(self, presenter: Presenter, reviewer: Bot) -> None:
        self.presenter = presenter
        if not presenter.session.is_over:
            presenter.own_view()
        self._game, self._seats = presenter.session.for_review()
        self._progress = (0, 1)
        self._outcome: Review | Exception | None = None
        self._wanted = True
        run = contextvars.copy_context().run
        threading.Thread(
            target=run, args=(self._work, reviewer), name="review", daemon=True
        ).start()

    def abandon(self) -> None:
        self._wanted = False

    def state(self) -> Json:
        found, names = self._outcome, self.presenter.session.names
        if found is None:
            return {"done": self._progress[0], "total": self._progress[1]}
        if isinstance(found, Exception):
            raise found
        swings = [
            event for event in found.swings(len(found.chance_events)) if self._was_seen(event)
        ]
        return {
            "names": names,
            "summary": report.summary_rows(found),
            "legend": report.legend(),
            "graph": [
                {
                    "entry": at.entry,
                    "round": round_of(at.turn, found.game.players),
                    "win": at.win,
                    "chances": [percent(win) for win in at.win],
                }
                for at in found.graph
            ],
            "decisions": [self._decision(one) for one in found.marked(self._seats)],
            "swings": [report.luck_text(found, event, names) for event in swings[:_SWINGS]],
        }

    def position(self, entry: int) -> Json:
        """The board after that many entries, as a person at this screen saw it then."""
        game, names = self._game, self.presenter.session.names
        if not 0 <= entry <= len(game.entries):
            message = _("there is no entry {number}; the log has {count}")
            raise Refusal(404, message.format(number=entry, count=len(game.entries)))
        then = game.rewound(entry)
        view = then.view(then.mover if then.mover in self._seats else self._seats[0])
        told = [
            tell_turn(game.rewound(turn.start).view(view.seat), turn.steps, names[turn.seat - 1])
            for turn in then.turns[-1:]
        ]
        return {
            "board": board.board(view, names),
            "cards": faces(view.cards, board.cards_in_sight(view)),
            "told": "".join(told),
        }

    def _work(self, reviewer: Bot) -> None:
        try:
            with _one_at_a_time:
                self._outcome = review(self._game, reviewer, progress=self._hear)
        except Exception as error:  # raised again in the request that asks for the outcome
            self._outcome = error

    def _hear(self, done: int, total: int) -> None:
        if not self._wanted:
            raise Refusal(409, _("the game has moved on since this page last saw it"))
        self._progress = done, total

    def _was_seen(self, event: ChanceEvent) -> bool:
        face_up = event.step is not None and event.step.move.verb != Verb.DRAW
        return face_up or event.seat in self._seats

    def _decision(self, decision: Decision) -> Json:
        assert decision.mark and decision.comparison
        return {
            "entry": decision.entry,
            "turn": decision.turn,
            "seat": decision.seat,
            "mark": decision.mark,
            "sign": report.SIGNS[decision.mark],
            "headline": report.headline(decision, self.presenter.session.names),
            "better": report.better_turn(decision),
            "played": decision.move.card,
            "best": decision.comparison.best.move.card,
        }

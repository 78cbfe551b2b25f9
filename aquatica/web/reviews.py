"""A review, worked out in the background, and the positions that its graph leads to."""

from aquatica.analysis.games import ChanceEvent
from aquatica.bots import Bot
from aquatica.coach import report
from aquatica.coach.review import Decision, Review, review
from aquatica.coach.wording import percent
from aquatica.game import Verb
from aquatica.game.narrate import tell_turn
from aquatica.game.turns import round_of
from aquatica.progress.puzzles import Puzzle
from aquatica.text.i18n import _
from aquatica.web import board
from aquatica.web.faces import Json
from aquatica.web.jobs import Job
from aquatica.web.practice import puzzle_state
from aquatica.web.presenter import Presenter
from aquatica.web.request import Refusal

_SWINGS = 4


class ReviewJob:
    """Starts at once. The page asks for `state` until that holds the review."""

    def __init__(self, presenter: Presenter, coach: Bot) -> None:
        self.presenter, self._coach = presenter, coach
        if not presenter.session.is_over:
            presenter.own_view()
        self._game, self._seats = presenter.session.for_review()
        self.job = Job(lambda progress: review(self._game, coach, progress=progress, keep=True))

    def state(self) -> Json:
        found, names = self.job.result(), self.presenter.session.names
        if found is None:
            return self.job.progress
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
            "decisions": [self._decision(found, one) for one in found.marked(self._seats)],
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
        return {**board.position(view, names), "told": "".join(told)}

    def retry(self, entry: int, moves: list[str]) -> Json:
        """A marked decision as a puzzle. The saved game is left alone."""
        found = self.job.result()
        for decision in found.marked(self._seats) if found else ():
            if decision.entry == entry:
                return puzzle_state(Puzzle.from_decision(decision), moves, self._coach)
        raise Refusal(404, _("there is nothing like that at this address"))

    def _was_seen(self, event: ChanceEvent) -> bool:
        face_up = event.step is not None and event.step.move.verb != Verb.DRAW
        return face_up or event.seat in self._seats

    def _decision(self, found: Review, decision: Decision) -> Json:
        """`win` is at the moment of the choice: the coach's figure, and the rest shared out."""
        assert decision.mark and decision.comparison
        own, guesses = decision.comparison.best.value.win, found.graph[decision.turn - 1].win
        others = sum(guesses) - guesses[decision.seat - 1] or 1
        win = [
            own if seat == decision.seat else (1 - own) * guess / others
            for seat, guess in enumerate(guesses, 1)
        ]
        return {
            "entry": decision.entry,
            "turn": decision.turn,
            "round": decision.round,
            "seat": decision.seat,
            "win": win,
            "chances": [percent(one) for one in win],
            "mark": decision.mark,
            "sign": report.SIGNS[decision.mark],
            "headline": report.headline(decision, self.presenter.session.names),
            "better": report.better_turn(decision),
            "played": decision.move.card,
            "best": decision.comparison.best.move.card,
        }

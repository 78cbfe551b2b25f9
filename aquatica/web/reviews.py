"""A review that fills in while the page shows it, and the positions that its graph leads to."""

import re
from xml.etree import ElementTree

from msgspec import Struct

from aquatica.analysis.games import ChanceEvent
from aquatica.bots import Bot
from aquatica.coach import report
from aquatica.coach.graph import chance_graph
from aquatica.coach.review import Decision, Progress, Review, review
from aquatica.coach.story import story
from aquatica.coach.wording import percent
from aquatica.game import Game, Verb, View
from aquatica.game.narrate import tell_turn
from aquatica.text.i18n import _
from aquatica.web import board
from aquatica.web.advice import comparison_json
from aquatica.web.exploring import Exploration, can_move, explore
from aquatica.web.faces import Json
from aquatica.web.jobs import Job
from aquatica.web.presenter import Presenter
from aquatica.web.request import Body, Refusal

_SWINGS = 4
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Asked(Struct):
    entry: int | None = None
    explore: Exploration | None = None


class ReviewJob:
    def __init__(self, presenter: Presenter, coach: Bot) -> None:
        self.presenter, self._coach = presenter, coach
        if not presenter.session.is_over:
            presenter.own_view()
        self._game, self._seats = presenter.session.for_review()
        self._so_far: Review | None = None
        self._job = Job(self._work)

    def answer(self, body: Body) -> Json:
        """The review so far; or the board after `entry` entries; or a look ahead from there."""
        asked = body.read(_Asked)
        if asked.entry is None:
            return self._state()
        if asked.explore is None:
            return self._position(asked.entry)
        start = self._view(self._own_move_from(asked.entry))
        return explore(start, self.presenter.session.names, self._coach, asked.explore)

    def _work(self, progress: Progress) -> Review:
        def show(so_far: Review) -> None:
            self._so_far = so_far

        return review(
            self._game, self._coach, seats=self._seats, progress=progress, keep=True, on_update=show
        )

    def _state(self) -> Json:
        """It has `progress` until it is whole."""
        whole, names = self._job.result(), self.presenter.session.names
        state: Json = {"progress": None if whole else self._job.progress}
        if found := whole or self._so_far:
            figure = chance_graph(found, names, self._seats)
            state |= {
                "figure": _tree(ElementTree.fromstring(_NOT_XML.sub("", figure))),
                "graph": [
                    {"entry": at.entry, "turn": at.turn, "chances": list(map(percent, at.win))}
                    for at in found.graph
                ],
                "decisions": [self._decision(one) for one in found.notable(self._seats)],
            }
        if whole:
            swings = filter(self._was_seen, whole.swings(len(whole.chance_events)))
            state |= {
                "story": story(whole, self._seats[0], names),
                "names": names,
                "summary": report.summary_rows(whole),
                "legend": report.legend(),
                "swings": [report.luck_text(whole, one, names) for one in list(swings)[:_SWINGS]],
            }
        return state

    def _position(self, entry: int) -> Json:
        view, names = self._view(entry), self.presenter.session.names
        notable = self._so_far.notable(self._seats) if self._so_far else []
        found = next((one.comparison for one in notable if one.entry == entry), None)
        better = found and {"better": _("Better: {turn}").format(turn=found.best.turn)}
        return board.position(view, names) | {
            "entry": entry,
            "told": "".join(last_turns(self._game.rewound(entry), view.seat, names, 1)),
            "can_try": can_move(self._view(self._own_move_from(entry))),
            "judgement": found and better and comparison_json(found) | better,
        }

    def _view(self, entry: int) -> View:
        """The game after that many entries, as a person at this screen saw it then."""
        if not 0 <= entry <= len(self._game.entries):
            message = _("there is no entry {number}; the log has {count}")
            raise Refusal(404, message.format(number=entry, count=len(self._game.entries)))
        then = self._game.rewound(entry)
        return then.view(then.mover if then.mover in self._seats else self._seats[0])

    def _own_move_from(self, entry: int) -> int:
        """`entry`, or if another seat is to move there, the start of a person's next turn."""
        if self._view(entry).mover in self._seats:
            return entry
        own = (turn.start for turn in self._game.turns if turn.seat in self._seats)
        return next((start for start in own if start > entry), len(self._game.entries))

    def _was_seen(self, event: ChanceEvent) -> bool:
        face_up = event.step is not None and event.step.move.verb != Verb.DRAW
        return face_up or event.seat in self._seats

    def _decision(self, decision: Decision) -> Json:
        return {
            "entry": decision.entry,
            "turn": decision.turn - 1,
            "mark": decision.mark or "sound",
            "sign": report.SIGNS[decision.mark] if decision.mark else "",
            "headline": report.headline(decision, self.presenter.session.names),
        }


def _tree(element: ElementTree.Element) -> list[object]:
    """As the page builds it, which never parses markup: the tag, its attributes, its children."""
    return [element.tag, element.attrib, (element.text or "").strip(), *map(_tree, element)]


def last_turns(game: Game, seat: int, names: tuple[str, ...], count: int) -> list[str]:
    """As that seat saw them."""
    return [
        tell_turn(game.rewound(turn.start).view(seat), turn.steps, names[turn.seat - 1])
        for turn in game.turns[-count:]
    ]

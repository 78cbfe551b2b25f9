"""The companion of a game with physical cards."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from aquatica.game import UNSEEN
from aquatica.session.table import Table
from aquatica.web import board
from aquatica.web.faces import Json, faces
from aquatica.web.presenter import Presenter, digest
from aquatica.web.request import Body


@dataclass(frozen=True)
class TablePresenter(Presenter):
    actions = ("enter", "undo", "fix", "drop", "correct")

    session: Table
    news: tuple[str, ...] = ()
    """What the last action did."""

    @cached_property
    def revision(self) -> str:
        return digest(self.session.text())

    def state(self) -> Json:
        table, view, question = self.session, self.view, self.session.question
        shown = [choice.card for choice in question.choices if choice.card]
        shown += [card for card in question.chosen if not card.startswith(UNSEEN)]
        moves, objections = [], {}
        if view is not None:
            shown += board.cards_in_sight(view)
            if question.kind == "move":
                moves = board.offers(view, (view.parse_move(one.text) for one in question.choices))
                objections = board.objections(view) if view.mover == view.seat else {}
        return {
            "board": None if view is None else board.board(view, table.names),
            "cards": faces(table.setup.cards, shown),
            "prompt": question.text,
            "moves": moves,
            "objections": objections,
            "can_undo": True,
            "question": {
                "kind": question.kind,
                "seat": question.seat,
                "choices": [vars(choice) for choice in question.choices],
                "chosen": question.chosen,
            },
            "entries": table.entries,
            "open_entry": table.open_entry,
            "waiting": table.waiting,
            "news": self.news,
        }

    def after(self, action: str, body: Body) -> Self:
        table = self.session.fork()
        match action:
            case "enter":
                news = table.enter(body.get("text", str))
            case "fix":
                news = table.fix(body.get("number", int))
            case "drop":
                news = table.drop(everything=bool(body.optional("everything", bool)))
            case "correct":
                counters = {name: body.get(name, int) for name in ("ready", "spent", "marker")}
                news = table.correct(body.get("seat", int), **counters)
            case _undo:
                news = table.undo()
        return replace(self, session=table, news=tuple(news))

    def record(self) -> str:
        return self.session.text()

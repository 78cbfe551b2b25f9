"""The companion of a game with physical cards."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from aquatica.coach.lookahead import after
from aquatica.game import Move, Verb, View
from aquatica.game.readable import entry_in_words, in_words
from aquatica.session.table import Table
from aquatica.text.i18n import language
from aquatica.web import board
from aquatica.web.faces import Json, faces
from aquatica.web.presenter import Presenter, digest
from aquatica.web.request import Body


@dataclass(frozen=True)
class TablePresenter(Presenter):
    actions = ("enter", "undo", "fix", "drop", "correct", "cancel", "change")

    session: Table
    news: tuple[str, ...] = ()
    """What the last action did."""

    @cached_property
    def revision(self) -> str:
        return digest(self.session.text())

    def state(self, unasked: bool = False) -> Json:
        table, view, question = self.session, self.view, self.session.question
        cards = table.setup.cards
        moves, objections = [], {}
        if view is not None and question.kind == "move":
            moves = board.offers(view, (view.parse_move(one.text) for one in question.choices))
            moves += _after_the_end(view)
            objections = board.objections(view) if view.mover == view.seat else {}
        return {
            "board": None if view is None else board.board(view, table.names),
            "cards": faces(cards, (card.id for card in cards)),
            "prompt": question.text,
            "moves": moves,
            "objections": objections,
            "can_undo": True,
            "question": {
                "kind": question.kind,
                "seat": question.seat,
                "choices": [vars(choice) for choice in question.choices],
                "chosen": question.chosen,
                "needed": question.needed,
            },
            "in_words": [
                entry_in_words(line, cards)
                for line in (*table.entries, *filter(None, [table.open_entry]), *table.waiting)
            ],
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
            case "cancel":
                news = table.cancel()
            case "change":
                news = table.change_card(body.get("wrong", str), body.optional("right", str))
            case _undo:
                news = table.undo()
        return replace(
            self,
            session=table,
            news=tuple(
                in_words(line, table.setup.cards) if language() == "fa" else line for line in news
            ),
        )

    def record(self, whole: bool = False) -> str:
        return self.session.text()


def _after_the_end(view: View) -> list[Json]:
    """The draws that may follow `end`, since at a table nobody says it."""
    if Move(Verb.END) not in view.legal_moves:
        return []
    ended = after(view, Move(Verb.END))
    return board.offers(ended, (move for move in ended.legal_moves if move.verb == Verb.DRAW))

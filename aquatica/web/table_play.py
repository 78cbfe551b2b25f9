"""The companion of a game with physical cards."""

import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from aquatica.engine import Setup
from aquatica.game import UNSEEN, Game, View
from aquatica.session.table import Table
from aquatica.text.i18n import _
from aquatica.web import board
from aquatica.web.faces import Json, faces
from aquatica.web.play import Play, digest
from aquatica.web.request import Body


@dataclass(frozen=True)
class TablePlay(Play):
    kind = "tables"
    actions = ("enter", "undo", "fix", "drop", "correct")

    table: Table
    news: tuple[str, ...] = ()
    """What the last action did."""

    @property
    def setup(self) -> Setup:
        return self.table.setup

    @cached_property
    def revision(self) -> str:
        return digest(self.table.text())

    @cached_property
    def view(self) -> View | None:
        return self.table.view

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(
            (_("Seat {seat} (you)") if seat == self.table.seat else _("Seat {seat}")).format(
                seat=seat
            )
            for seat in range(1, self.setup.players + 1)
        )

    def state(self) -> Json:
        table, view, question = self.table, self.view, self.table.question
        shown = [choice.card for choice in question.choices if choice.card]
        shown += [card for card in question.chosen if not card.startswith(UNSEEN)]
        moves, objections = [], {}
        if view is not None:
            shown += board.cards_in_sight(view)
            if question.kind == "move":
                moves = board.offers(view, (view.parse_move(one.text) for one in question.choices))
                objections = board.objections(view) if view.mover == view.seat else {}
        return {
            "board": None if view is None else board.board(view, self.names),
            "cards": faces(self.setup.cards, shown),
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
        table = copy.copy(self.table)  # an action replaces a table's sheet, and never edits it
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
        return replace(self, table=table, news=tuple(news))

    def record(self) -> str:
        return self.table.text()

    def for_review(self) -> tuple[Game, tuple[int, ...]]:
        seat, game = self.open_view().seat, self.table.game
        assert game is not None
        return game, (seat,)

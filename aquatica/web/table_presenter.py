"""The companion of a game with physical cards."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import zip_longest
from typing import Literal, Self

from msgspec import Struct

from aquatica.analysis.lookahead import after
from aquatica.game import Move, Verb, View
from aquatica.game.readable import card_or_back, entry_in_words
from aquatica.game.refusals import reason_against, whereabouts
from aquatica.session.table import Table
from aquatica.text.i18n import N_, _
from aquatica.web import board
from aquatica.web.faces import Json, faces
from aquatica.web.presenter import Presenter, digest
from aquatica.web.request import Body

_PLACES = {
    "hand": N_("it is in the hand of seat {seat}"),
    "column": N_("it is face up in column {tier}"),
    "zones": N_("seat {seat} has it in play"),
    "discards": N_("it has been discarded"),
}


class _Enter(Struct):
    text: str


class _Fix(Struct):
    number: int


class _Drop(Struct):
    everything: bool = False


class _Correct(Struct):
    seat: int
    ready: int
    spent: int
    marker: int


class _Change(Struct):
    wrong: str
    right: str | None = None
    entry: int | None = None


class _Preview(Struct):
    action: Literal["change", "drop"]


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
            "why_not": self._why_not(),
            "can_undo": True,
            "question": {
                "kind": question.kind,
                "seat": question.seat,
                "choices": [vars(choice) for choice in question.choices],
                "chosen": [
                    {"text": one, "name": card_or_back(one, cards)} for one in question.chosen
                ],
                "needed": question.needed,
            },
            "in_words": [entry_in_words(line, cards) for line in _all_entries(table)],
            "entries": table.entries,
            "open_entry": table.open_entry,
            "waiting": table.waiting,
            "news": self.news,
        }

    def after(self, action: str, body: Body) -> Self:
        table = self.session.fork()
        return replace(self, session=table, news=tuple(_act(table, action, body)))

    def preview(self, body: Body) -> Json:
        """What an action would do to the entries and the scores. Nothing is saved."""
        now, then = self.session, self.session.fork()
        then.path = None
        news = _act(then, body.read(_Preview).action, body)
        old, new = now.view, None if then.open_entry or then.waiting else then.view
        scores = zip(now.names, old.scores, new.scores, strict=True) if old and new else ()
        return {
            "changes": _changes(now, then),
            "warnings": news[-1:] if then.open_entry else [],
            "scores": [
                {"name": name, "before": before, "after": after}
                for name, before, after in scores
                if before != after and not now.waiting
            ],
        }

    def _why_not(self) -> dict[str, str]:
        """For each card that is not on offer: where it is, or why it is out of reach."""
        table, view = self.session, self.view
        if view is None:
            listed = dict.fromkeys(table.question.chosen, _("it is on this list already"))
            return _places_so_far(table) | listed
        unseen = {card for tier in view.unseen for card in tier}
        reasons = {
            card.id: whereabouts(view.position, card.id)
            for card in view.cards
            if card.id not in unseen
        }
        reasons |= dict.fromkeys(view.hand, _("it is in your hand"))
        if table.question.kind == "move" and view.mover != view.seat:
            for card in (*unseen, *view.seats[view.mover - 1].known):
                if view.why_not(play := Move(Verb.PLAY, card)):
                    reasons[card] = reason_against(view.position, play)
        return reasons


def _places_so_far(table: Table) -> dict[str, str]:
    """Where each card is that was entered, before there is a whole position to ask."""
    places: dict[str, str] = {}
    for line in table.entries:
        place, _colon, cards = line.partition(":")
        name, _space, number = place.partition(" ")
        if name in _PLACES:
            where = _(_PLACES[name]).format(seat=number, tier=number)
            is_own = place == f"hand {table.seat}"
            places |= dict.fromkeys(cards.split(), _("it is in your hand") if is_own else where)
    return places


def _act(table: Table, action: str, body: Body) -> list[str]:
    match action:
        case "enter":
            return table.enter(body.read(_Enter).text)
        case "fix":
            return table.fix(body.read(_Fix).number)
        case "drop":
            return table.drop(body.read(_Drop).everything)
        case "correct":
            to = body.read(_Correct)
            return table.correct(to.seat, ready=to.ready, spent=to.spent, marker=to.marker)
        case "change":
            change = body.read(_Change)
            return table.change_card(change.wrong, change.right, change.entry)
        case "cancel":
            return table.cancel()
        case _undo:
            return table.undo()


def _all_entries(table: Table) -> list[str]:
    return [*table.entries, *filter(None, [table.open_entry]), *table.waiting]


def _changes(now: Table, then: Table) -> list[Json]:
    old, new = (
        [entry_in_words(line, now.setup.cards) for line in _all_entries(one)] for one in (now, then)
    )
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        {"number": number, "before": before, "after": after}
        for kind, start, end, new_start, new_end in blocks
        if kind != "equal"
        for number, (before, after) in enumerate(
            zip_longest(old[start:end], new[new_start:new_end]), start + 1
        )
    ]


def _after_the_end(view: View) -> list[Json]:
    """The draws that may follow `end`, since at a table nobody says it."""
    if Move(Verb.END) not in view.legal_moves:
        return []
    ended = after(view, Move(Verb.END))
    return board.offers(ended, (move for move in ended.legal_moves if move.verb == Verb.DRAW))

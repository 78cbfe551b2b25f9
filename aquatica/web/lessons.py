"""A first game's lessons: each rule, at the moment when it first matters.

The page shows each once. Whether a rule matters now is read from the view and its legal moves,
and what a house rule can change is quoted from the rulebook.
"""

from collections.abc import Iterator

from aquatica.coach.endings import endings
from aquatica.coach.rulebook import rulebook
from aquatica.game import Verb, View
from aquatica.text.i18n import _
from aquatica.web.faces import Json

LESSONS_NOTE = "lessons"
_NEAR_THE_END = 1 / 3


def lessons(view: View) -> list[Json]:
    """Those that fit the viewer's choice, the most basic first. `about` is a part of the page."""
    if view.over or view.mover != view.seat or len(view.legal_moves) < 2:
        return []
    book = {
        point.term.partition(" ")[0] or f"{chapter.key} {number}": point.text
        for chapter in rulebook(view.rules)
        for number, point in enumerate(chapter.points, 1)
    }
    found = _at_turn_start(view, book) if view.phase == "main" else _within_turn(view, book)
    return [
        {"key": key, "about": about, "title": title, "text": " ".join(sentences)}
        for key, about, title, *sentences in found
    ]


def _at_turn_start(view: View, book: dict[str, str]) -> Iterator[tuple[str, ...]]:
    own, verbs = view.seats[view.seat - 1], {move.verb for move in view.legal_moves}
    yield "goal", "own", _("The goal"), book["goal 1"], book["goal 2"]
    yield (
        "card",
        "hand",
        _("Reading a card"),
        _(
            "Top left is its price to buy, and top right its points. At the foot are the level "
            "that it needs and its price to play. Choose any card to read it in full."
        ),
    )
    if Verb.PLAY in verbs:
        yield (
            "play",
            "hand",
            _("One main action a turn"),
            book["play"],
            _("The cards that you can use now are lit. A creature is a good start."),
        )
    if not any(step.seat == view.seat for step in view.history):
        return
    if Verb.BUY in verbs:
        yield "buy", "market", _("Buying"), book["buy"], book["goal 4"]
    if own.creatures:
        yield "level", "own", _("Your level"), book["goal 3"], book["cards 1"]
    if Verb.RECOVER in verbs and own.spent >= own.ready:
        yield "recover", "own", _("Running low on corals"), book["recover"], _spending_a_turn(view)
    if Verb.SWAP in verbs:
        yield "swap", "hand", _("The discard symbol"), book["swap"]
    if Verb.CAST in verbs:
        yield _spells()
    if Verb.PASS in verbs:
        yield "pass", "hand", _("Passing"), book["pass"]
    if any(near.left <= near.out_of * _NEAR_THE_END for near in endings(view)):
        yield "ending", "endings", _("The end is near"), book["ending 1"], book["ending 2"]


def _within_turn(view: View, book: dict[str, str]) -> Iterator[tuple[str, ...]]:
    match view.phase:
        case "after" if any(move.verb == Verb.CAST for move in view.legal_moves):
            yield _spells()
        case "ability":
            choice = _("One that has a price or a choice in it is yours to use or to skip.")
            yield "ability", "own", _("Abilities"), book["cards 3"], choice
        case "replace":
            yield "replace", "own", _("A full zone"), book["replace"]
        case "trim":
            yield "trim", "hand", _("Too many cards"), book["discard"]
        case "refill":
            how = book.get("draw") or book["take"]
            yield "refill", "market", _("Filling your hand"), how, book["goal 4"]


def _spells() -> tuple[str, ...]:
    text = _(
        "A spell is not your main action: cast as many as you can pay for, before or after it. "
        "It works for you from then on, and scores at the end."
    )
    return "cast", "spells", _("Spells"), text


def _spending_a_turn(view: View) -> str:
    if view.rules.recover == "free":
        return ""
    return _("It is your main action for the turn, so it pays to spend them first.")

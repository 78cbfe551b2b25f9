"""A record's notation for people who do not type it: cards by name, and words in their language."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from aquatica.cards import CardSet, card_name
from aquatica.game.move import Move
from aquatica.game.syntax import PERSIAN_VERBS, UNSEEN, Verb
from aquatica.text.i18n import N_, _, language

CLAUSES: dict[str, tuple[str, str]] = {
    Verb.PLAY: (N_("play {card}{paid}"), N_("plays {card}{paid}")),
    Verb.BUY: (N_("buy {card}{paid}"), N_("buys {card}{paid}")),
    Verb.CAST: (N_("cast {card}{paid}"), N_("casts {card}{paid}")),
    Verb.SWAP: (N_("swap away {card}"), N_("swaps away {card}")),
    Verb.TAKE: (N_("take {card}"), N_("takes {card}")),
    Verb.DISCARD: (N_("discard {card}{paid}"), N_("discards {card}{paid}")),
    Verb.REPLACE: (N_("give up {card} to make room"), N_("gives up {card} to make room")),
    Verb.RECOVER: (N_("recover the spent corals"), N_("recovers the spent corals")),
    Verb.PASS: (N_("pass"), N_("passes")),
    Verb.END: (N_("end the turn"), N_("ends the turn")),
    Verb.USE: (N_("use the ability of {card}{paid}"), N_("uses the ability of {card}{paid}")),
    Verb.SKIP: (N_("skip the ability of {card}"), N_("skips the ability of {card}")),
    Verb.DRAW: (N_("draw from pile {tier}"), N_("draws from pile {tier}")),
    "drawn": (N_("draw {card} from pile {tier}"), N_("draws {card} from pile {tier}")),
}
"""Each move as advice, and as news."""

_PERSIAN_WORDS = {str(verb): words[0] for verb, words in PERSIAN_VERBS.items()} | {
    "take": "برداشتن",
    "draw": "کشیدن از دستهٔ",
    "discard": "دور انداختن",
    "cast": "اجرای",
    "hand": "دست بازیکن",
    "column": "ستون",
    "zones": "کارت‌های بازی‌شدهٔ بازیکن",
    "discards": "کارت‌های دورریخته",
    "piles": "دسته‌ها",
    "correct": "اصلاح بازیکن",
    "ready": "آماده",
    "spent": "خرج‌شده",
    "marker": "نشانگر",
    "CARD": "کارت",
}
_WORD = re.compile(r"(?<![\w./-])([A-Za-z][A-Za-z0-9]*)(?![\w/-]|\.\w)")
_shows_notation = ContextVar("shows_notation", default=True)


@contextmanager
def without_notation() -> Iterator[None]:
    """Word everything for a screen with no card ids and no typed moves, in this thread or task."""
    token = _shows_notation.set(False)
    try:
        yield
    finally:
        _shows_notation.reset(token)


def shows_notation() -> bool:
    return _shows_notation.get()


def shown(text: str, cards: CardSet) -> str:
    """A message as it is, or `in_words` where no notation is shown."""
    return text if shows_notation() else in_words(text, cards)


def in_words(text: str, cards: CardSet) -> str:
    """Any text, such as a message, with the ids and the notation in it replaced."""
    words = _PERSIAN_WORDS if language() == "fa" else {}
    return _WORD.sub(
        lambda found: (
            card_name(cards[found[0]]) if found[0] in cards else words.get(found[0], found[0])
        ),
        text,
    )


def entry_in_words(line: str, cards: CardSet) -> str:
    """One line of a record."""
    label, _colon, rest = line.partition(":")
    if label.isdecimal():
        name, clauses = _("Seat {seat}").format(seat=label), _clauses_of_turn(rest, cards)
        return _("{name} {clauses}.").format(name=name, clauses=_(", ").join(clauses))
    if label.startswith("correct") and len(numbers := re.findall("[0-9]+", line)) == 4:
        message = _("Seat {seat} is now at {ready} ready, {spent} spent, and marker {marker}.")
        seat, ready, spent, marker = numbers
        return message.format(seat=seat, ready=ready, spent=spent, marker=marker)
    label = in_words(label, cards)
    listed = _(", ").join(card_or_back(card, cards) for card in rest.split()) or _("none")
    return f"{label[:1].upper()}{label[1:]}: {listed}"


def card_or_back(card: str, cards: CardSet) -> str:
    """A card's name; or for `?2`, what its back shows."""
    if card.startswith(UNSEEN):
        return _("a card of tier {tier}").format(tier=card[1:] or 1)
    return card_name(cards[card]) if card in cards else card


def _clauses_of_turn(text: str, cards: CardSet) -> list[str]:
    clauses, played = [], ""
    for step in text.strip().split(", "):
        typed, _arrow, revealed = step.removesuffix(f" > {UNSEEN}").partition(" > ")
        move, card = Move.parse(typed), typed.partition(" ")[2]
        key: str = move.verb
        if move.verb == Verb.PLAY:
            played = card
        elif move.verb in (Verb.USE, Verb.SKIP):
            card = played or _("that card")
        elif move.verb == Verb.DRAW and revealed:
            key, card, revealed = "drawn", revealed, ""
        clause = _(CLAUSES[key][1]).format(card=card_or_back(card, cards), tier=move.tier, paid="")
        if revealed:
            message = _("{clause} ({card} turns up)")
            clause = message.format(clause=clause, card=card_or_back(revealed, cards))
        if move.verb != Verb.END or step == text.strip():
            clauses.append(clause)
    return clauses

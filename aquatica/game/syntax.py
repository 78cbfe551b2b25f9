"""The words of a move: its verb in either language, and the card or tier that follows it."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum

from aquatica.game.errors import InvalidMoveError
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold, nearest

MAX_MOVE_LENGTH = 200

UNSEEN = "?"
"""Stands for a card that the seat did not see."""


class Verb(StrEnum):
    PLAY = "play"
    BUY = "buy"
    RECOVER = "recover"
    SWAP = "swap"
    PASS = "pass"
    CAST = "cast"
    END = "end"
    TAKE = "take"
    DRAW = "draw"
    DISCARD = "discard"
    REPLACE = "replace"
    USE = "use"
    SKIP = "skip"

    @property
    def takes_card(self) -> bool:
        return self in _WITH_A_CARD


_WITH_A_CARD = frozenset(
    {Verb.PLAY, Verb.BUY, Verb.SWAP, Verb.CAST, Verb.TAKE, Verb.DISCARD, Verb.REPLACE}
)


MoveFields = tuple[Verb, str | None, int | None]
"""A move's verb, card and tier."""

PERSIAN_VERBS = {
    Verb.PLAY: ("بازی", "بازی کن", "بازی کردن"),
    Verb.BUY: ("خرید", "بخر", "خریدن"),
    Verb.RECOVER: ("بازیابی", "بازیابی کن"),
    Verb.SWAP: ("تعویض", "عوض کن"),
    Verb.PASS: ("پاس", "گذر"),
    Verb.CAST: ("طلسم", "اجرا"),
    Verb.END: ("پایان", "پایان نوبت", "تمام"),
    Verb.TAKE: ("بردار", "برداشتن", "برداشت"),
    Verb.DRAW: ("بکش", "کشیدن"),
    Verb.DISCARD: ("دور بینداز", "دور انداختن", "دور بریز", "دور ریختن"),
    Verb.REPLACE: ("جایگزین", "جایگزینی", "جایگزین کن"),
    Verb.USE: ("استفاده", "استفاده کن"),
    Verb.SKIP: ("صرف نظر", "رد", "رد کن"),
}
"""The usual word first. A space inside a verb may be left out, or be a non-joiner."""

VERB_WORDS = {str(verb): verb for verb in Verb} | {
    word.replace(" ", ""): verb for verb, words in PERSIAN_VERBS.items() for word in words
}
_ID = re.compile(r"[a-z][a-z0-9]{0,7}")
TIER = re.compile(r"(?:tier|pile|سطح|رده)? ?([0-9]{1,9})")
UNSEEN_CARD = re.compile(r"\? ?([123])?")
_VERB_THEN_SIGN = re.compile(r"^([^\W\d]{3,})(?=[0-9]$|\?)")


def parse_id(text: str) -> str:
    """A card's id in its usual spelling, where there is no card set to look it up in."""
    if len(text) > MAX_MOVE_LENGTH or not _ID.fullmatch(fold(text)):
        raise InvalidMoveError(_("'{typed}' is not a card's id").format(typed=excerpt(text)))
    return re.sub(r"^([A-Z]{1,6})([0-9])$", r"\g<1>0\2", fold(text).upper())


def parse_fields(text: str) -> MoveFields:
    """Read a move that has its whole verb, and names its card by id."""
    verb, rest = split_verb(move_words(text))
    if verb is None:
        raise not_a_move(text)
    return parse_argument(verb, " ".join(rest), parse_id)


def move_words(text: str) -> list[str]:
    """The folded words of one move. `draw2` and `discard?2` are two words each."""
    if len(text) > MAX_MOVE_LENGTH:
        raise not_a_move(text)
    if not (words := _VERB_THEN_SIGN.sub(r"\1 ", fold(text)).split()):
        raise InvalidMoveError(_("there is no move here"))
    return words


def split_verb(words: Sequence[str]) -> tuple[Verb | None, Sequence[str]]:
    """The whole verb that folded `words` start with, if any, and the words after it."""
    for count in (2, 1):
        # Only Persian has verbs of two words.
        if (count == 1 or not words[0].isascii()) and (
            verb := VERB_WORDS.get("".join(words[:count]))
        ):
            return verb, words[count:]
    return None, words


def parse_argument(verb: Verb, rest: str, parse_card: Callable[[str], str]) -> MoveFields:
    if verb == Verb.DRAW:
        tier = TIER.fullmatch(rest)
        if not tier or not 1 <= int(tier[1]) <= 3:
            raise InvalidMoveError(_("'draw' needs a tier: draw 1, draw 2 or draw 3"))
        return verb, None, int(tier[1])
    if not verb.takes_card:
        if rest:
            message = _("'{verb}' stands alone, but '{typed}' follows it")
            raise InvalidMoveError(message.format(verb=verb, typed=excerpt(rest)))
        return verb, None, None
    if not rest:
        raise InvalidMoveError(_("'{verb}' needs a card, by id or by name").format(verb=verb))
    if verb in (Verb.DISCARD, Verb.SWAP) and (unseen := UNSEEN_CARD.fullmatch(rest)):
        return verb, UNSEEN, int(unseen[1]) if unseen[1] else None
    return verb, parse_card(rest), None


def not_a_move(text: str) -> InvalidMoveError:
    typed = excerpt(text.strip())
    if close := nearest(typed.partition(" ")[0], VERB_WORDS):
        message = _("'{typed}' is not a move; did you mean {nearest}?")
        return InvalidMoveError(message.format(typed=typed, nearest=close))
    message = _("'{typed}' is not a move; a move starts with one of: {verbs}")
    return InvalidMoveError(message.format(typed=typed, verbs=", ".join(Verb)))

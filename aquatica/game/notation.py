"""Moves and lists of cards, read as people type them."""

import re
from collections.abc import Collection, Sequence

from aquatica.cards import AmbiguousCardError, CardSet, UnknownCardError, find_card
from aquatica.cards.lookup import id_key
from aquatica.game.errors import AmbiguousMoveError, InvalidMoveError
from aquatica.game.move import UNSEEN, Move, Verb
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold, nearest

MAX_MOVE_LENGTH = 200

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

_VERBS = {str(verb): verb for verb in Verb} | {
    word.replace(" ", ""): verb for verb, words in PERSIAN_VERBS.items() for word in words
}
_ID = re.compile(r"[a-z][a-z0-9]{0,7}")
_TIER = re.compile(r"(?:tier|pile|سطح|رده)? ?([0-9]{1,9})")
_UNSEEN_CARD = re.compile(r"\? ?([123])?")
_VERB_THEN_SIGN = re.compile(r"^([^\W\d]{3,})(?=[0-9]$|\?)")


def parse_move(
    text: str, cards: CardSet | None = None, likely: Collection[Move] = (), short: bool = False
) -> Move:
    """Read one move. Without `cards`, a card can only be named by its id.

    The `likely` moves settle which card the start of a name means. With `short`, they also let a
    verb be cut short, or left out where the card or the tier says it all.
    """
    if len(text) > MAX_MOVE_LENGTH:
        raise _not_a_move(text)
    words = _VERB_THEN_SIGN.sub(r"\1 ", fold(text)).split()
    if not words:
        raise InvalidMoveError(_("there is no move here"))
    verb, rest = split_verb(words)
    if verb is not None:
        return _with_argument(verb, " ".join(rest), cards, likely)
    if short and (move := _parse_short(words, cards, likely)):
        return move
    raise _not_a_move(text)


def parse_step(
    text: str, cards: CardSet, likely: Collection[Move] = (), short: bool = False
) -> tuple[Move, str | None]:
    """Read `buy C18 > B15`. The second part comes back as typed, or as None if there is none."""
    move, arrow, revealed = text.replace("->", ">").replace("→", ">").partition(">")
    return parse_move(move, cards, likely, short), revealed.strip() if arrow else None


def split_moves(text: str) -> list[str]:
    """The moves of a line, still as text."""
    return [part.strip() for part in re.split("[,;]", fold(text)) if part.strip()]


def split_verb(words: Sequence[str]) -> tuple[Verb | None, Sequence[str]]:
    """The whole verb that folded `words` start with, if any, and the words after it."""
    for count in (2, 1):
        # Only Persian has verbs of two words.
        if (count == 1 or not words[0].isascii()) and (verb := _VERBS.get("".join(words[:count]))):
            return verb, words[count:]
    return None, words


def parse_card(text: str, cards: CardSet | None, among: Collection[str] = ()) -> str:
    """The id of the card that `text` names."""
    if len(text) > MAX_MOVE_LENGTH or (cards is None and not _ID.fullmatch(fold(text))):
        raise InvalidMoveError(_("'{typed}' is not a card's id").format(typed=excerpt(text)))
    if cards is None:
        return re.sub(r"^([A-Z]{1,6})([0-9])$", r"\g<1>0\2", fold(text).upper())
    try:
        return find_card(cards, text.upper() if text.upper() in cards else text, among).id
    except AmbiguousCardError as error:
        raise AmbiguousMoveError(str(error)) from None
    except UnknownCardError as error:
        raise InvalidMoveError(str(error)) from None


def parse_card_list(text: str, cards: CardSet, among: Collection[str] = ()) -> list[str]:
    """The ids in a list of ids and names, with spaces or commas between. `?` and `?2` stay."""
    ids = {id_key(card.id): card.id for card in cards}
    found = []
    for part in fold(text).replace(";", ",").replace("?", " ?").split(","):
        words = part.split()
        while words:
            count = 1
            if _UNSEEN_CARD.fullmatch(words[0]):
                found.append(words[0])
            elif card := ids.get(id_key(words[0])):
                found.append(card)
            else:
                while count < len(words) and _starts_a_name(words[: count + 1], cards):
                    count += 1
                found.append(parse_card(" ".join(words[:count]), cards, among))
            del words[:count]
            if len(found) > len(cards):
                raise InvalidMoveError(_("this lists more cards than the set has"))
    return found


def _starts_a_name(words: Sequence[str], cards: CardSet) -> bool:
    try:
        parse_card(" ".join(words), cards)
    except AmbiguousMoveError:
        return True
    except InvalidMoveError:
        return False
    return True


def _with_argument(verb: Verb, rest: str, cards: CardSet | None, likely: Collection[Move]) -> Move:
    if verb == Verb.DRAW:
        tier = _TIER.fullmatch(rest)
        if not tier or not 1 <= int(tier[1]) <= 3:
            raise InvalidMoveError(_("'draw' needs a tier: draw 1, draw 2 or draw 3"))
        return Move(verb, tier=int(tier[1]))
    if not verb.takes_card:
        if rest:
            message = _("'{verb}' stands alone, but '{typed}' follows it")
            raise InvalidMoveError(message.format(verb=verb, typed=excerpt(rest)))
        return Move(verb)
    if not rest:
        raise InvalidMoveError(_("'{verb}' needs a card, by id or by name").format(verb=verb))
    if verb in (Verb.DISCARD, Verb.SWAP) and (unseen := _UNSEEN_CARD.fullmatch(rest)):
        return Move(verb, UNSEEN, int(unseen[1]) if unseen[1] else None)
    among = [move.card for move in likely if move.verb == verb and move.card]
    return Move(verb, parse_card(rest, cards, among))


def _parse_short(words: list[str], cards: CardSet | None, likely: Collection[Move]) -> Move | None:
    text = " ".join(words)
    if _TIER.fullmatch(text) and any(move.verb == Verb.DRAW for move in likely):
        return _with_argument(Verb.DRAW, text, cards, likely)
    started = {verb for word, verb in _VERBS.items() if word.startswith(words[0])}
    fitting = {
        verb for verb in started if (verb.takes_card or verb == Verb.DRAW) == bool(words[1:])
    }
    verbs = sorted(fitting & {move.verb for move in likely} or fitting)
    refusal = None
    if len(verbs) > 1:
        raise _ambiguous(text, verbs)
    if verbs:
        try:
            return _with_argument(verbs[0], " ".join(words[1:]), cards, likely)
        except InvalidMoveError as error:
            refusal = error  # the words may yet be the start of a card's name
    try:
        card = parse_card(text, cards, [move.card for move in likely if move.card])
    except InvalidMoveError:
        if refusal:
            raise refusal from None
        return None
    moves = [move for move in likely if move.card == card]
    if len(moves) > 1:
        raise _ambiguous(text, moves)
    if not moves and cards is not None:
        message = _("no legal move uses {card}; put a verb before it to learn why")
        raise InvalidMoveError(message.format(card=card))
    return moves[0] if moves else None


def _ambiguous(text: str, choices: Sequence[Move] | Sequence[Verb]) -> AmbiguousMoveError:
    message = _("'{typed}' could be several moves: {choices}")
    return AmbiguousMoveError(
        message.format(typed=excerpt(text), choices=", ".join(map(str, choices)))
    )


def _not_a_move(text: str) -> InvalidMoveError:
    typed = excerpt(text.strip())
    if close := nearest(typed.partition(" ")[0], _VERBS):
        message = _("'{typed}' is not a move; did you mean {nearest}?")
        return InvalidMoveError(message.format(typed=typed, nearest=close))
    message = _("'{typed}' is not a move; a move starts with one of: {verbs}")
    return InvalidMoveError(message.format(typed=typed, verbs=", ".join(Verb)))

"""Moves and lists of cards, read as people type them."""

import re
from collections.abc import Collection, Sequence

from aquatica.cards import AmbiguousCardError, CardSet, UnknownCardError, find_card
from aquatica.cards.lookup import id_key
from aquatica.game.errors import AmbiguousMoveError, InvalidMoveError
from aquatica.game.move import Move
from aquatica.game.syntax import (
    MAX_MOVE_LENGTH,
    TIER,
    UNSEEN_CARD,
    VERB_WORDS,
    Verb,
    move_words,
    not_a_move,
    parse_argument,
    split_verb,
)
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold


def parse_move(
    text: str, cards: CardSet, likely: Collection[Move] = (), short: bool = False
) -> Move:
    """Read one move, whose card is given by id or by name.

    The `likely` moves settle which card the start of a name means. With `short`, they also let a
    verb be cut short, or left out where the card or the tier says it all.
    """
    words = move_words(text)
    verb, rest = split_verb(words)
    if verb is not None:
        return _with_argument(verb, " ".join(rest), cards, likely)
    if short and (move := _parse_short(words, cards, likely)):
        return move
    raise not_a_move(text)


def parse_step(
    text: str, cards: CardSet, likely: Collection[Move] = (), short: bool = False
) -> tuple[Move, str | None]:
    """Read `buy C18 > B15`. The second part comes back as typed, or as None if there is none."""
    move, arrow, revealed = text.replace("->", ">").replace("→", ">").partition(">")
    return parse_move(move, cards, likely, short), revealed.strip() if arrow else None


def split_moves(text: str) -> list[str]:
    """The moves of a line, still as text."""
    return [part.strip() for part in re.split("[,;]", fold(text)) if part.strip()]


def parse_card(text: str, cards: CardSet, among: Collection[str] = ()) -> str:
    """The id of the card that `text` names."""
    if len(text) > MAX_MOVE_LENGTH:
        raise InvalidMoveError(_("'{typed}' is not a card's id").format(typed=excerpt(text)))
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
            if UNSEEN_CARD.fullmatch(words[0]):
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


def _with_argument(verb: Verb, rest: str, cards: CardSet, likely: Collection[Move]) -> Move:
    among = [move.card for move in likely if move.verb == verb and move.card]
    return Move(*parse_argument(verb, rest, lambda typed: parse_card(typed, cards, among)))


def _parse_short(words: list[str], cards: CardSet, likely: Collection[Move]) -> Move | None:
    text = " ".join(words)
    if TIER.fullmatch(text) and any(move.verb == Verb.DRAW for move in likely):
        return _with_argument(Verb.DRAW, text, cards, likely)
    started = {verb for word, verb in VERB_WORDS.items() if word.startswith(words[0])}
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
    if not moves:
        message = _("no legal move uses {card}; put a verb before it to learn why")
        raise InvalidMoveError(message.format(card=card))
    return moves[0]


def _ambiguous(text: str, choices: Sequence[Move] | Sequence[Verb]) -> AmbiguousMoveError:
    message = _("'{typed}' could be several moves: {choices}")
    return AmbiguousMoveError(
        message.format(typed=excerpt(text), choices=", ".join(map(str, choices)))
    )

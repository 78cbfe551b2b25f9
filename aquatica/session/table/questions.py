"""What the table asks next, the answers that it offers, and completion of a typed one."""

import re
from dataclasses import dataclass
from typing import Literal

from aquatica.cards import CardSet
from aquatica.cards.lookup import id_key
from aquatica.game import UNSEEN, Game, Move, Verb
from aquatica.game.narrate import card_label, describe_move
from aquatica.game.opening_reader import PILES, TIERS, Place
from aquatica.game.readable import shows_notation
from aquatica.game.syntax import split_verb
from aquatica.session.questions import question
from aquatica.session.table.sheet import Sheet
from aquatica.session.table.turns import cards_that_may_show
from aquatica.text.i18n import N_, _
from aquatica.text.typed import fold

DONE = "done"

_PLACE_QUESTIONS = {
    "dealt": N_("Which 3 cards were you dealt?"),
    "own hand": N_("Which cards are in your hand?"),
    "hand": N_(
        "What is in the hand of seat {number}? Name the cards that you know, "
        "and give the others by their backs: ?1, ?2 or ?3."
    ),
    "hand, in words": N_(
        "What is in the hand of seat {number}? Pick the cards that you know, "
        "and for each of the others, the tier on its back."
    ),
    "column": N_("Which cards are face up in column {number}?"),
    "zones": N_("Which creatures, buildings and spells has seat {number} in play?"),
    "discards": N_("Which cards have been discarded? Name every spell, and any others you know."),
}


@dataclass(frozen=True)
class Choice:
    """`Table.enter(choice.text)` gives this answer. `card` is the card that it names, if any."""

    text: str
    label: str
    card: str | None = None


@dataclass(frozen=True)
class Question:
    """`cards` builds a list, of which `chosen` are in. `card` asks what came off a pile.

    `piles` and `counters` each take three numbers, and only come up in a game joined midway.
    """

    kind: Literal["cards", "piles", "counters", "move", "card", "over"]
    text: str
    seat: int | None = None
    choices: tuple[Choice, ...] = ()
    chosen: tuple[str, ...] = ()
    needed: int | None = None
    """How many cards make the list whole, where that is known."""


def ask(sheet: Sheet) -> Question:
    if sheet.place == PILES:
        sizes = " ".join(str(sheet.opening.largest_pile(tier)) for tier in TIERS)
        text = _("How many cards are in piles 1, 2 and 3? With every discard named: {sizes}.")
        return Question("piles", text.format(sizes=sizes), None, (Choice(sizes, sizes),))
    if sheet.place:
        return _ask_for_cards(sheet, sheet.place)
    if seat := sheet.uncounted_seat:
        text = _("Give the ready corals, spent corals and marker of seat {seat}, such as: 4 3 0")
        if not shows_notation():
            text = _("What corals has seat {seat}, and where is its marker?")
        return Question("counters", text.format(seat=seat), seat)
    game = sheet.game
    if game.over:
        return Question("over", _("The game is over."))
    if sheet.draft:
        return _ask_what_showed(game, Move.parse(sheet.draft[0]))
    return _ask_for_move(game)


def complete(sheet: Sheet, typed: str) -> tuple[int, list[Choice]]:
    """Ways to finish the end of a typed line, and how many of its last characters they replace."""
    asked, cards = ask(sheet), sheet.opening.setup.cards
    tail = re.split(r"[,،;:>]", typed)[-1].lstrip()
    if asked.kind == "cards":
        # Earlier words may be other cards, or the start of this one's name.
        for word in re.finditer(r"\S+", tail):
            if found := _matching(cards, asked.choices, tail[word.start() :]):
                return len(tail) - word.start(), found
        return 0, [] if tail[-1:].strip() else list(asked.choices)
    if asked.kind not in ("move", "card"):
        return 0, []
    game = sheet.game
    if typed.removesuffix(tail).rstrip().endswith(">"):
        return len(tail), _matching(cards, _card_choices(cards, _revealable(game, typed)), tail)
    starts_line = not re.search("[,،;]", typed)
    if asked.kind == "card" and starts_line:
        return len(tail), _matching(cards, asked.choices, tail)
    verb, rest = split_verb(fold(tail).split() or [""])
    if verb and (rest or tail.endswith(" ")):
        argument = tail.split(maxsplit=len(tail.split()) - len(rest))[-1] if rest else ""
        return len(argument), _matching(cards, _arguments(game, verb, starts_line), argument)
    verbs = {move.verb for move in game.possible_moves} if starts_line else set(Verb)
    words = [
        Choice(str(verb), "") for verb in Verb if verb in verbs and verb.startswith(fold(tail))
    ]
    moves = _matching(cards, asked.choices, tail) if starts_line and tail else []
    return len(tail), words + [move for move in moves if move.card]


def _ask_for_cards(sheet: Sheet, place: Place) -> Question:
    opening, key = sheet.opening, place.name
    if place == Place("hand", sheet.seat):
        key = "dealt" if opening.mover is None else "own hand"
    left = [card for card in opening.candidates(place) if card not in sheet.draft]
    choices = _card_choices(opening.setup.cards, left)
    if key == "hand":
        backs = [(f"{UNSEEN}{n}", _("a card of tier {tier}").format(tier=n)) for n in TIERS]
        choices = (*(Choice(text, label) for text, label in backs), *choices)
        key = "hand" if shows_notation() else "hand, in words"
    if opening.mover is not None:
        choices += (Choice(DONE, _("no more cards")),)
    seat = place.number if place.name in ("hand", "zones") else None
    text = _(_PLACE_QUESTIONS[key]).format(number=place.number)
    return Question("cards", text, seat, choices, sheet.draft, opening.size(place))


def _ask_what_showed(game: Game, move: Move) -> Question:
    if move.card:
        text = _("Which card turned up in place of {card}?")
        text = text.format(card=card_label(game.cards, move.card))
    else:
        text = _("Which card did you draw from pile {tier}?").format(tier=move.tier)
    choices = _card_choices(game.cards, cards_that_may_show(game, move))
    return Question("card", text, game.mover, choices)


def _ask_for_move(game: Game) -> Question:
    view, moves = game.view(), list(game.possible_moves)
    if game.mover == game.seat:
        text = question(view)
    else:
        text = _("What did seat {seat} do?").format(seat=game.mover)
        unseen = [Move(verb, UNSEEN, tier) for verb in (Verb.SWAP, Verb.DISCARD) for tier in TIERS]
        moves += [move for move in unseen if not view.why_not(move)]
    choices = tuple(
        Choice(str(move), describe_move(view, move), None if move.card == UNSEEN else move.card)
        for move in moves
    )
    return Question("move", text, game.mover, choices)


def _card_choices(cards: CardSet, ids: list[str] | tuple[str, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(card, card_label(cards, card), card) for card in ids)


def _arguments(game: Game, verb: Verb, is_next_move: bool) -> tuple[Choice, ...]:
    """The cards that a verb can take now; for a later move of the line, any that it might."""
    if verb == Verb.DRAW:
        return tuple(Choice(str(tier), "") for tier in TIERS)
    ids = [move.card for move in game.possible_moves if move.verb == verb and move.card]
    if verb.takes_card and not (ids and is_next_move):
        spells = {Verb.CAST: (True,), Verb.REPLACE: (True, False)}.get(verb, (False,))
        ids = [card.id for card in game.cards if (card.tier == 0) in spells]
    return _card_choices(game.cards, ids)


def _revealable(game: Game, typed: str) -> list[str]:
    """The unseen cards of the tier that the move before the last `>` takes from."""
    unseen = game.view().unseen
    try:
        move = game.parse_move(re.split(r"[,،;:]", typed.rpartition(">")[0])[-1])
    except ValueError:
        return [card for tier in unseen for card in tier]
    tier = game.cards[move.card].tier if move.card and move.card in game.cards else move.tier
    return list(unseen[tier - 1]) if tier else []


def _matching(cards: CardSet, choices: tuple[Choice, ...], typed: str) -> list[Choice]:
    """Those whose text or id starts as typed, or whose name has a word that does."""
    start = fold(typed)

    def matches(choice: Choice) -> bool:
        if choice.card is None:
            return fold(choice.text).startswith(start)
        card = cards[choice.card]
        names = f" {fold(card.name)} {fold(card.name_fa)}"
        by_id = fold(card.id).startswith(start) or id_key(card.id) == id_key(start)
        return by_id or f" {start}" in names

    return [choice for choice in choices if matches(choice)]

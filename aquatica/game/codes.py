"""Between the ids and moves of this package and the engine's integers."""

from collections.abc import Iterable
from functools import lru_cache

from aquatica.engine import Setup, layout
from aquatica.engine.position import cards_in
from aquatica.game.move import Move
from aquatica.game.syntax import Verb


class Codes:
    """Every move that a card set can spell, legal or not, by the engine's number and back."""

    def __init__(self, setup: Setup) -> None:
        self.moves: dict[int, Move] = {}
        for number, verb in enumerate(map(Verb, layout.VERBS)):
            if verb.takes_card:
                moves = {code: Move(verb, card.id) for code, card in setup.by_code.items()}
            elif verb == Verb.DRAW:
                moves = {tier: Move(verb, tier=tier) for tier in (1, 2, 3)}
            else:
                moves = {0: Move(verb)}
            for argument, move in moves.items():
                self.moves[layout.make_move(number, argument)] = move
        self.numbers: dict[Move, int] = {move: code for code, move in self.moves.items()}


@lru_cache(maxsize=16)
def codes_of(setup: Setup) -> Codes:
    return Codes(setup)


def encode_move(setup: Setup, move: Move) -> int:
    return codes_of(setup).numbers[move]


def decode_move(setup: Setup, code: int) -> Move:
    return codes_of(setup).moves[code]


def card_ids(setup: Setup, words: Iterable[int], first_kind: int = 0) -> tuple[str, ...]:
    """The ids in one of the engine's sets of cards."""
    return tuple(setup.by_code[code].id for code in cards_in(words, first_kind))

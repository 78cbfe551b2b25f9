"""The games that endgames are taken from, and their last turns."""

import sys
from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from aquatica.bots.library import find_weights
from aquatica.bots.rollouts import informed_move
from aquatica.bots.sparring import Bout, spar
from aquatica.engine import Position, Setup
from aquatica.engine.cardflow import pile_of
from aquatica.engine.dealing import deal_at_random
from aquatica.engine.layout import AT_RANDOM, NO_CARD, OVER, SPELL, STATE
from aquatica.engine.scoring import outcome
from aquatica.engine.turn import apply_move
from aquatica.game import Game
from aquatica.game.codes import card_ids, decode_move
from aquatica.game.opening import Opening
from search.ismcts import Array
from search.jit import entry, seed_from
from search.tree import MARGIN, WIN

_LONGEST = 1000


def strong_games(setup: Setup, seed: int) -> Iterator[Bout]:
    """The bot `net` against itself, endlessly."""
    return spar(setup, find_weights(setup), range(sys.maxsize), seed)


def plain_games(setup: Setup, seed: int) -> Iterator[Bout]:
    """Games by the rules of thumb of `ismcts`'s playouts, endlessly. No net has a part in them."""
    steps, result = np.zeros((_LONGEST, 3), np.int16), np.zeros((2, setup.players))
    for number in count():
        states = np.zeros(2, STATE)
        length = _play_plainly(states, setup.tables, steps, result, seed_from(seed, number))
        deal, end = Position(setup, states[1:]), Position(setup, states[:1])
        if end.over:
            wins, margins = tuple(result[WIN]), tuple(result[MARGIN])
            yield Bout(deal, end, steps[:length].copy(), wins, margins, None)


@entry
def _play_plainly(
    states: Array, tables: Array, steps: NDArray[np.int16], result: NDArray[np.float64], seed: int
) -> int:
    state, rules, length = states[0], tables[0], 0
    state["rng"] = seed
    deal_at_random(state, rules)
    states[1] = state
    while state["phase"] != OVER and length < len(steps):
        move = informed_move(state, rules)
        steps[length, 0], steps[length, 1] = state["seat"], move
        tier = pile_of(state, rules, move)
        apply_move(state, rules, move, AT_RANDOM)
        steps[length, 2] = state["revealed"] if tier else NO_CARD
        length += 1
    outcome(state, rules, result)
    return length


def last_turns_of(bout: Bout, turns: int) -> Iterator[tuple[int, Position]]:
    """Each position of the last turns, as its mover sees it, with the number of moves before it."""
    steps, position = bout.steps.tolist(), bout.deal.copy()
    starts = [n for n, step in enumerate(steps) if n == 0 or step[0] != steps[n - 1][0]]
    first = starts[-turns:][0]
    for number, (seat, move, card) in enumerate(steps):
        if number >= first:
            yield number, position.concealed(seat)
        position.apply(move, card)


def as_game(bout: Bout, moves: int) -> Game:
    """The bout after so many moves."""
    setup, deal = bout.deal.setup, bout.deal
    hands = tuple(card_ids(setup, deal.player(seat)["hand"]) for seat in range(setup.players))
    face_up, of_tier = deal.state["face_up"][:SPELL], deal.rules["of_tier"]
    columns = tuple(card_ids(setup, face_up & of_tier[tier]) for tier in (1, 2, 3))
    game = Game._opened(setup, Opening(hands, columns), None)
    for _, move, card in bout.steps[:moves].tolist():
        game.push(decode_move(setup, move), None if card == NO_CARD else setup.by_code[card].id)
    return game

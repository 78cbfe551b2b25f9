"""What the policy head sees of a move: a row for the move, and one for each fact about its card."""

import numpy as np

from aquatica.engine.layout import (
    CAST,
    MOVE_CODES,
    NO_HABITAT,
    REPLACE,
    SPELL,
    SWAP,
    TAKE,
    VERBS,
    Moves,
    Rules,
    State,
    argument_of,
    kind_of,
    mover,
    verb_of,
)
from aquatica.engine.options import price_of
from aquatica.engine.scoring import card_score, habitat_count
from aquatica.net.builds import build_for
from aquatica.net.gains import worth_of
from search.jit import Record, kernel

(
    _GAIN,  # what the card adds now; for `replace`, what it is worth
    _LATER_GAIN,  # what it adds to the finished board
    _BUILD_ORDER,  # its place in the build
    _WAIT,  # levels until it can be played
    _CORALS_LEFT,
    _HABITAT,  # the mover's cards of its habitat
    _RIVALS_GAIN,  # what it would add to the next seat
) = range(7)
_FACTS, _VALUES = 7, 16
ROWS_A_MOVE = _FACTS + 1
MOVE_ROWS = MOVE_CODES + len(VERBS) * _FACTS * _VALUES

_STEP = np.searchsorted(
    [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 25, 35, 50], np.arange(256), "right"
)


@kernel
def describe_moves(state: State, rules: Rules, workspace: Record, moves: Moves, count: int) -> None:
    """Fill `move_rows`, just after the position was evaluated in the mover's view."""
    player, seat = mover(state), int(state["seat"])
    after = seat + 1 if seat + 1 < rules["seats"] else 0
    gains = workspace["zone_caches"][seat, workspace["in_use"][seat]]["prospects"]
    rivals = workspace["zone_caches"][after, workspace["in_use"][after]]["prospects"]
    build = build_for(workspace, player, rules, (player["hand"][0], player["hand"][1]))
    for index in range(count):
        move, rows = int(moves[index]), workspace["move_rows"][index]
        verb, card = verb_of(move), argument_of(move)
        for fact in range(_FACTS):
            rows[fact] = 0
        rows[_CORALS_LEFT] = min(player["ready"] - price_of(state, rules, move), _VALUES - 1)
        if kind_of(card) == SPELL:
            gain = gains["spells"][card & 63] if verb == CAST else card_score(player, rules, card)
            rows[_GAIN], rows[_WAIT] = _STEP[min(gain, 255)], _VALUES - 1
        elif verb <= SWAP or REPLACE <= verb <= TAKE:
            data = rules["cards"][card]
            gain = worth_of(gains, player, rules, card) if verb == REPLACE else gains["gains"][card]
            rows[_GAIN], rows[_LATER_GAIN] = _STEP[min(gain, 255)], _STEP[build["gains"][card]]
            for place in range(build["length"]):
                rows[_BUILD_ORDER] += (place + 1) * (build["cards"][place] == card)
            rows[_WAIT] = min(max(0, data["level"] - player["level"] + 4), _VALUES - 2)
            if data["habitat"] != NO_HABITAT:
                rows[_HABITAT] = min(habitat_count(player, rules, data["habitat"]), _VALUES - 1)
            if state["face_up"][kind_of(card)] >> (card & 63) & 1:
                rows[_RIVALS_GAIN] = _STEP[rivals["gains"][card]]
        for fact in range(_FACTS):
            rows[fact] += MOVE_CODES + (verb * _FACTS + fact) * _VALUES
        rows[_FACTS] = move

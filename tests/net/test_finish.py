"""The clock to the last level, against what the engine lets a seat do."""

import pytest

from aquatica.engine.layout import FINAL_LEVEL, MAIN, NO_ACTION, PLAY, RECOVER, make_move, verb_of
from aquatica.net.evaluation import WORKSPACE, evaluate
from aquatica.net.finish import HAS_ROOM
from search.jit import entry
from search.net.model import allocate
from tests.net.net_positions import net_positions, shipped
from tests.sizes import INTERPRETED

pytestmark = pytest.mark.skipif(INTERPRETED, reason="needs hundreds of games")


@entry
def set_clocks(states, tables, nets, workspaces):
    state, workspace = states[0], workspaces[0]
    evaluate(state, tables[0], nets[0], workspace, state["seat"], workspace["result"])


def can_reach_the_last_level(position):
    def levels_up(move):
        after = position.copy()
        after.apply(move)
        return after.player(position.seat)["level"] == FINAL_LEVEL

    return any(levels_up(move) for move in position.legal_moves() if verb_of(move) == PLAY)


def test_a_seat_with_room_and_its_last_creature_is_one_play_or_one_recover_away():
    workspaces, seen = allocate(WORKSPACE), {1: 0, 2: 0}
    for position in net_positions(2, 150):
        if position.phase != MAIN or position.state["action"] != NO_ACTION:
            continue
        set_clocks(position.states, position.setup.tables, shipped(2).nets, workspaces)
        clock = workspaces[0]["clocks"][position.seat]
        is_sure = clock["is_sure"] and clock["room"] == HAS_ROOM
        assert can_reach_the_last_level(position) == (is_sure and clock["turns"] == 1)
        if is_sure and clock["turns"] == 2:
            assert make_move(RECOVER, 0) in position.legal_moves()
            player = position.player(position.seat)
            player["ready"], player["spent"] = player["ready"] + player["spent"], 0
            assert can_reach_the_last_level(position)
        if is_sure and clock["turns"] in seen:
            seen[clock["turns"]] += 1
    assert min(seen.values()) > 10

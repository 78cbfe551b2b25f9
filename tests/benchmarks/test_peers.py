import random
from collections import Counter

import pytest

pyspiel = pytest.importorskip("pyspiel")

from benchmarks.games import oh_hell  # noqa: E402
from benchmarks.games.toy import NO_RULES  # noqa: E402
from benchmarks.peer_matches import Deal, play_deal  # noqa: E402
from benchmarks.peers import PEERS, Disagreement, Table, check_rules  # noqa: E402
from search.run import Budget  # noqa: E402


@pytest.mark.parametrize("name", PEERS)
def test_the_compiled_game_is_openspiels_move_by_move(name):
    assert check_rules(PEERS[name], games=60, seed=0) > 600


def test_a_difference_from_openspiel_is_noticed():
    table = Table(PEERS["oh_hell"], random.Random(0))
    table.position["hands"] = table.position["hands"][:, ::-1]
    with pytest.raises(Disagreement):
        while True:
            table.push(table.state.legal_actions()[0])


def test_oh_hell_is_dealt_afresh_as_openspiel_deals_it():
    table, rng = Table(PEERS["oh_hell"], random.Random(3)), random.Random(0)
    while not table.position["lacks"][0, (table.state.current_player() + 1) % 3]:
        table.push(rng.choice(table.state.legal_actions()))
    seat = table.state.current_player()
    sampler, ours, theirs = pyspiel.UniformProbabilitySampler(1, 0, 1), Counter(), Counter()
    for seed in range(600):
        world = table.position.copy()
        oh_hell.deal(world[0], NO_RULES[0], seed)
        ours[world["hands"].tobytes()] += 1
        history = table.state.resample_from_infostate(seat, sampler).history()
        world = oh_hell.start(history[:18])
        for move in history[18:]:
            oh_hell.OH_HELL.step(world, move)
        theirs[world["hands"].tobytes()] += 1
    assert len(ours) > 1
    assert ours.keys() == theirs.keys()
    expected = 600 / len(ours)
    assert all(abs(count - expected) < 4 * expected**0.5 for count in ours.values())


def test_a_match_credits_the_side_that_wins(monkeypatch):
    monkeypatch.setattr(Table, "their_move", lambda table, bot: table.state.legal_actions()[0])
    played = play_deal(Deal("connect_four", Budget(iterations=200), seed=0))
    assert (played.lead, played.win_share) == (2, 1)

"""The suites that ship. Their turns are rated once and for all, so no test here hangs on a net."""

import json
from itertools import pairwise

import pytest

from aquatica.analysis.kinds import DecisionKind, Stage
from aquatica.arena.moves.lines import after_line, read_line
from aquatica.arena.moves.suite import SHIPPED, load_suite, shipped_suite
from aquatica.cards import HouseRules, standard_cards
from aquatica.engine import Setup
from tests.cli.running import run
from tests.sizes import INTERPRETED, size


def test_the_suites_take_under_3_mb():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 3_000_000


@pytest.mark.parametrize(("players", "turns"), [(2, 3000), (4, 1000)])
def test_a_suite_of_rated_turns_ships_for_the_default_game(players, turns):
    suite = load_suite(shipped_suite(players))
    games = suite.rated_games()
    assert suite.setup == Setup(standard_cards(), HouseRules(), players)
    assert sum(game.turn_count for game in games) >= turns
    assert 0 < len(suite.rated_games("tuning")) < len(suite.rated_games("test"))
    assert {"greedy", "casual", "net"} <= {spec for game in games for spec in game.played_by}
    positions = [position for game in games for position in game.positions]
    assert {position.stage for position in positions} == set(Stage)
    assert {position.kind for position in positions} >= set(DecisionKind) - {DecisionKind.ABILITY}
    assert any(turn.proven is not None for position in positions for turn in position.turns)
    for game in games[:: size(40, 400)]:
        for log, position in game.replay():
            assert log.seat == log.mover and log.seed is None
            for turn in position.turns:
                after_line(log.position, read_line(log.setup, turn.moves))


@pytest.mark.parametrize("players", [2, 4])
def test_a_higher_level_loses_less(players):
    losses = [game.losses() for game in load_suite(shipped_suite(players)).rated_games()]
    totals = [sum(one[level] for one in losses) for level in ("novice", "strong", "expert")]
    assert all(weaker > stronger for weaker, stronger in pairwise(totals))


@pytest.mark.skipif(INTERPRETED, reason="it needs thousands of rollouts")
def test_bench_moves_needs_no_suite_of_the_user_s():
    line = ["--bot", "random", "--bot", "net", "--turns", 20, "--jobs", 1, "--json"]
    weak, strong = json.loads(run("bench", "moves", *line).stdout)["bots"]
    assert weak["mean_loss"] > strong["mean_loss"] and weak["level"].endswith("novice")

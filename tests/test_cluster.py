import json
import socket
import sys
from dataclasses import replace
from functools import partial
from operator import getitem
from pathlib import Path

import pytest
from click.testing import CliRunner

from aquatica import workers as workers_module
from aquatica.arena.match.games import Match
from aquatica.arena.match.run import MatchRun
from aquatica.cards import HouseRules, standard_cards
from aquatica.cli.main import cli
from aquatica.engine import Setup
from aquatica.net import library
from aquatica.net.weights import Weights
from aquatica.training import stand_in
from aquatica.training.loop import TrainingJob, train
from aquatica.training.net_games import play_net_games
from aquatica.workers import WorkerError, Workers, open_workers
from tests.local_cluster import local_cluster
from tests.sizes import INTERPRETED, size

pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    with local_cluster() as started:
        yield started


def report(*words):
    result = CliRunner().invoke(cli, [*words, "--seed", "1", "--json"])
    assert result.exit_code == 0, result.output
    untimed = ("ms_per_move", "seconds", "seconds_a_move", "per_second")
    return json.loads(
        result.stdout,
        object_hook=lambda fields: {k: v for k, v in fields.items() if not k.endswith(untimed)},
    )


@pytest.mark.parametrize(
    "command",
    [
        f"match ismcts:iterations={size(20, 2)} random --games {size(8, 2)}",
        "bench strength --field none --bot random --bot net --games 2",
        "bench endgames --bot net --positions endgames-version-1.txt",
        f"balance --players 2 --games {size(250, 2)} --skill-games 0",
    ],
)
def test_a_cluster_gives_the_same_report_as_this_machine(cluster, command, monkeypatch):
    monkeypatch.chdir(Path(__file__).with_name("data"))
    words = command.split()
    assert report(*words, "--cluster", cluster.address) == report(*words, "--jobs", "1")


def test_a_net_that_only_this_machine_has_travels_to_the_workers(cluster):
    setup = Setup(standard_cards(), HouseRules(), 2)
    Weights.of(setup, 0, stand_in.blank_net(5)).save(library.trained_path(setup))
    words = ["match", "net", "random", "--games", "2"]
    assert report(*words, "--cluster", cluster.address) == report(*words, "--jobs", "1")


def test_a_bulky_function_reaches_every_worker(cluster):
    squares = partial(getitem, [n * n for n in range(5000)])
    with open_workers(cluster=cluster.address) as workers:
        assert list(workers.map(squares, range(30))) == [n * n for n in range(30)]


@pytest.mark.skipif(INTERPRETED, reason="a cluster's smallest round is over a thousand games")
def test_training_on_a_cluster_improves_a_blank_net(cluster, draft):
    setup = Setup(draft, HouseRules(), 2)
    blank = Weights.of(setup, 0, stand_in.blank_net(0))
    with open_workers(cluster=cluster.address) as workers:
        net = train(TrainingJob(setup, blank, games=6000, rate=0.003), cluster=workers)
    assert net.games > 0
    assert (
        sum(
            net_game.wins[net_game.challenger]
            for net_game in play_net_games(setup, blank, range(60), 1, net)
        )
        > 45
    )


def test_killing_a_worker_midway_changes_no_game(cluster, draft):
    """It comes last of those that use the cluster, which it leaves with one worker."""

    def games(workers, midway=lambda: None):
        match = Match(("random", "random"), Setup(draft, HouseRules(), 2), seed=3)
        results = []
        for result in MatchRun(match, size(40, 8)).play(workers):
            results.append(replace(result, seconds=()))
            if len(results) == 2:
                midway()
        return sorted(results, key=lambda result: result.number)

    with open_workers(cluster=cluster.address) as workers:
        assert workers.slots == 2
        assert games(workers, cluster.workers[0].kill) == games(Workers())
    assert cluster.workers[0].wait() != 0


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(workers_module, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(WorkerError, match="no Dask scheduler"), open_workers(cluster=address):
            pass


@pytest.mark.parametrize("address", ["", "foo://127.0.0.1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(WorkerError, match="such as tcp://"), open_workers(cluster=address):
        pass


def test_without_dask_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = CliRunner().invoke(cli, ["match", "random", "random", "--cluster", "unused"])
    assert result.exit_code == 2 and "pip install distributed" in result.stderr

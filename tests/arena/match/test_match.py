import json
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from aquatica.arena.match.games import GameResult, Match, MatchError, play_game, ready_bot
from aquatica.arena.match.run import MatchRun
from aquatica.arena.match.standings import standings, whole_deals
from aquatica.cards import HouseRules, standard_cards
from aquatica.engine import Setup
from aquatica.game import Game
from aquatica.workers import Workers, open_workers
from tests.sizes import size

SEARCH = f"ismcts:iterations={size(20, 2)}"


@pytest.fixture
def make():
    def make(*specs, players=2, seed=1):
        return Match(
            specs or ("net", "random"), Setup(standard_cards(), HouseRules(), players), seed
        )

    return make


def untimed(results):
    return {number: replace(game, seconds=(), record=None) for number, game in results.items()}


def finish(run, workers=None):
    return [game.number for game in run.play(workers or Workers())]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_deal_is_played_from_every_seat(make, players):
    match = make(players=players)
    for first in (0, players):
        numbers = range(first, first + players)
        assert sorted(match.seating(n).index(0) for n in numbers) == list(range(players))
        assert len({match.deal(n).record() for n in numbers}) == 1
    assert match.deal(0).record() != match.deal(players).record()


def test_the_last_bot_fills_spare_seats(make):
    assert Counter(make("a", "b", "c", players=4).seating(5)) == {0: 1, 1: 1, 2: 2}


def test_no_bot_always_follows_the_same_rival(make):
    match = make("a", "b", "c", players=3)
    assert len({match.seating(number) for number in range(6)}) == 6


@pytest.mark.parametrize(("specs", "cause"), [("a", "at least two"), ("abc", "do not fit")])
def test_the_bots_must_fit_the_table(make, specs, cause):
    with pytest.raises(MatchError, match=cause):
        make(*specs)


def test_a_bot_gets_one_thread_unless_its_spec_names_more(make):
    setup = make().setup
    assert ready_bot(SEARCH, setup).threads == 1
    assert ready_bot(SEARCH + ",threads=3", setup).threads == 3


def test_a_saved_record_replays_to_the_result(make):
    result = play_game(make(), 1, keep_record=True)
    game = Game.from_record(result.record)
    assert (game.scores, game.ending) == (result.scores, result.ending)
    assert game.notes == {"bot 1": "random", "bot 2": "net"}


def test_the_games_depend_on_the_seed_and_not_on_the_jobs(make):
    runs = [MatchRun(make(SEARCH, "random", seed=seed), size(8, 2)) for seed in (1, 1, 2)]
    finish(runs[0])
    with open_workers(2) as workers:
        finish(runs[1], workers)
    finish(runs[2])
    assert untimed(runs[0].results) == untimed(runs[1].results) != untimed(runs[2].results)


def test_standings_count_whole_deals_only(make):
    def game(number, bots, scores, wins):
        return GameResult(number, bots, scores, wins, "level", (10, 10), (1.0, 3.0))

    games = [
        game(0, (0, 1), (30, 20), (1, 0)),
        game(1, (1, 0), (25, 25), (0.5, 0.5)),
        game(2, (0, 1), (0, 99), (0, 1)),
    ]
    first, second = standings(make(), whole_deals(games, 2))
    assert (first.win_share.value, second.win_share.value) == (0.75, 0.25)
    assert (first.margin.value, second.margin.value) == (5, -5)
    assert first.elo.value == pytest.approx(190.85, abs=0.01)
    assert first.seconds_a_move == 0.2


@pytest.mark.parametrize(("cut", "kept"), [(0, 3), (1, 3), (20, 2)])
def test_a_resumed_match_neither_loses_nor_repeats_a_game(make, tmp_path, cut, kept):
    match, path = make("random", "random"), tmp_path / "results.jsonl"
    list(islice(MatchRun(match, 6, results=path).play(Workers()), 3))
    path.write_bytes(path.read_bytes()[: -cut or None])

    assert finish(MatchRun(match, 6, results=path)) == list(range(kept, 6))
    lines = path.read_text().splitlines()[1:]
    assert [json.loads(line)["game"] for line in lines] == [1, 2, 3, 4, 5, 6]
    unbroken = MatchRun(match, 6)
    finish(unbroken)
    assert untimed(MatchRun(match, 6, results=path).results) == untimed(unbroken.results)


def test_a_results_file_of_another_match_is_refused(make, tmp_path):
    MatchRun(make(seed=1), 2, results=tmp_path / "r")
    with pytest.raises(MatchError, match="it has seed 1, not 2"):
        MatchRun(make(seed=2), 2, results=tmp_path / "r")


def test_a_file_that_holds_something_else_is_left_alone(make, tmp_path):
    (tmp_path / "r").write_text("my notes")
    with pytest.raises(MatchError, match="not a match's results file"):
        MatchRun(make(), 2, results=tmp_path / "r")
    assert (tmp_path / "r").read_text() == "my notes"


@pytest.mark.parametrize("damage", [{"wins": [1, 1]}, {"scores": [3]}, {"bots": [1, 9]}])
def test_a_damaged_result_is_named_by_its_line(make, tmp_path, damage):
    path = tmp_path / "r"
    finish(MatchRun(make("random", "random"), 2, results=path))
    header, first, second = path.read_text().splitlines()
    path.write_text("\n".join([header, json.dumps(json.loads(first) | damage), second]))
    with pytest.raises(MatchError, match="line 2"):
        MatchRun(make("random", "random"), 2, results=path)


class Backwards(Workers):
    """Ends each run of six tasks in reverse."""

    def completed(self, function, tasks):
        results = super().completed(function, tasks)
        while batch := list(islice(results, 6)):
            yield from reversed(batch)


def test_a_sequential_test_stops_at_the_same_deal_in_whatever_order_games_end(make):
    reports = []
    for workers in (Workers(), Backwards()):
        run = MatchRun(make(), 200, elo_bounds=(0, 600))
        finish(run, workers)
        reports.append((run.to_json()["games"], run.to_json()["sprt"]))
    assert reports[0] == reports[1]
    assert reports[0][0] < 40 and reports[0][1]["verdict"] == "gain"

"""Training, and how the bots find what it made."""

import dataclasses
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from aquatica.arena.training_run import TrainingRun
from aquatica.bots import analyse, make_bot
from aquatica.bots.net import evaluate_view
from aquatica.cards import (
    CardSet,
    HouseRules,
    builtin_sets,
    load_cards,
    parse_cards,
    standard_cards,
)
from aquatica.cli.main import cli
from aquatica.engine import Setup
from aquatica.game import Game
from aquatica.net import library
from aquatica.net.card_traits import trait_table
from aquatica.net.evaluation import NET
from aquatica.net.library import has_net
from aquatica.net.weights import Weights, WeightsError, load_weights
from aquatica.training import stand_in
from aquatica.training.learner import SelfPlaySettings
from aquatica.training.loop import TrainingJob, train
from aquatica.training.net_games import play_net_games
from aquatica.training.stand_in import set_notifier
from tests.game.playing import DEAL, random_game
from tests.sizes import INTERPRETED, size

SAMPLES = Path(__file__).parent.parent / "data" / "nets"
SAMPLE = SAMPLES / "version-1.net"
QUICK = ["--games", str(size(20, 1)), "--match", "2", "--jobs", "1", "--seed", "1"]
compiled_only = pytest.mark.skipif(INTERPRETED, reason="needs hundreds of games")


def template_cards():
    return parse_cards(CliRunner().invoke(cli, ["cards", "--template"]).output, "own")


def blank_course(cards, **settings):
    setup = Setup(cards, HouseRules(), 2)
    return TrainingJob(setup, Weights.of(setup, 0, stand_in.blank_net(0)), **settings)


@compiled_only
def test_a_little_self_play_beats_the_net_that_it_began_as(draft):
    job = blank_course(draft, games=6000, rate=0.003)
    net_games = play_net_games(job.setup, job.start, range(100), 1, train(job, threads=2))
    assert sum(net_game.wins[net_game.challenger] for net_game in net_games) >= 85


def test_the_same_seed_games_and_threads_give_the_same_net(draft):
    job = blank_course(draft, games=size(40, 1))
    first = train(job, threads=size(2, 1)).values
    assert np.array_equal(first, train(job, threads=size(2, 1)).values)
    assert not np.array_equal(first, job.start.values)


@compiled_only
def test_a_trained_net_goes_on_learning_from_races_played_as_in_playouts(tmp_path):
    setup = Game(2).setup
    run = TrainingRun.prepare(
        setup, 1, out=tmp_path / "my.net", start=None, fresh=False, against=None, force=False
    )
    further = run.train(None, 40, 0.001, 1, None, lambda done, games: None).values
    for looks_ahead in (True, False):
        settings = SelfPlaySettings(looks_ahead=looks_ahead)
        job = TrainingJob(setup, run.start, games=40, seed=1, rate=0.001, settings=settings)
        assert np.array_equal(further, train(job, threads=1).values) == looks_ahead


def test_ctrl_c_leaves_a_checkpoint_of_the_last_round(draft, tmp_path):
    def interrupt(done, games):
        played.append(games)
        raise KeyboardInterrupt

    played, path = [], tmp_path / "my.net"
    with pytest.raises(KeyboardInterrupt):
        train(blank_course(draft, seconds=600), path, threads=1, progress=interrupt)
    assert load_weights(path).games == played[0] > 0


def test_a_net_ships_for_every_number_of_players_in_under_6_mb():
    assert all(has_net(Setup(standard_cards(), HouseRules(), players)) for players in (2, 3, 4))
    assert all(has_net(Setup(cards, HouseRules(), 2)) for cards in builtin_sets().values())
    assert sum(path.stat().st_size for path in library.SHIPPED.iterdir()) < 6_000_000


@pytest.mark.parametrize(
    ("version", "move", "win"),
    [
        (1, "C07", 0.5553),
        (2, "C02", 0.5816),
        (3, "C07", 0.5839),
        (4, "C07", 0.5386),
        (5, "C02", 0.4673),
    ],
)
def test_a_net_of_each_format_still_means_what_it_meant(draft, version, move, win):
    bot = make_bot(f"net:weights={SAMPLES / f'version-{version}.net'}")
    best = analyse(bot, Game.from_record(DEAL, cards=draft)).moves[0]
    assert (str(best.move), best.win) == (f"play {move}", pytest.approx(win, abs=1e-3))


@pytest.mark.parametrize(("players", "win"), [(3, 0.04394), (4, 0.08095)])
def test_the_nets_of_format_1_for_more_seats_judge_as_they_did(players, win):
    game = random_game(1, players, load_cards("standard-1"), moves=120)
    assert evaluate_view(game.view()).win[0] == pytest.approx(win, abs=1e-4)


@compiled_only
@pytest.mark.parametrize("players", [3, 4])
def test_a_net_for_two_players_is_a_good_start_for_more(players, tmp_path):
    setup, two = Game(players).setup, library.SHIPPED / library.file_name(Game().setup)
    start = TrainingRun.prepare(setup, 0, out=tmp_path / "new.net", start=two).start
    games = play_net_games(setup, stand_in.find_weights(setup), range(300), 1, start)
    assert sum(game.wins[game.challenger] for game in games) > 0.5 * 300 / players


def test_training_for_more_players_goes_on_from_ones_net_for_two(tmp_path):
    two, three = (Game(players, rules=HouseRules(refill="face-up")).setup for players in (2, 3))
    library.trained_path(two).parent.mkdir(parents=True)
    Weights.of(two, 1234, stand_in.blank_net(0)).save(library.trained_path(two))
    start = TrainingRun.prepare(three, 0, out=tmp_path / "new.net").start
    assert start.games == 1234 and start.trained_for.fits(three)


def test_the_start_for_a_light_edit_changes_only_the_rows_of_the_edited_card():
    cards = list(standard_cards())
    cards[5] = dataclasses.replace(cards[5], points=9)
    start = stand_in.starting_point(Setup(CardSet("new", tuple(cards)), HouseRules(), 2))
    shipped = stand_in.find_weights(Game().setup).floats()
    moved = np.abs(start - shipped).view(NET)[0]["w1"].reshape(-1, 64, 128).max(axis=(0, 2))
    assert moved[5] > 0.01 and np.flatnonzero(moved[:48] > 1e-4).tolist() == [5]


@compiled_only
def test_the_start_for_a_new_set_knows_its_cards_by_what_they_do(monkeypatch):
    """A net with muddled traits may play well by luck, so there are several."""

    def wins_against_muddled(shift):
        def muddled_traits(one):
            return np.roll(trait_table(one), shift * (one == setup), axis=1)

        monkeypatch.setattr(stand_in, "trait_table", muddled_traits)
        muddled = Weights.of(setup, 0, stand_in.starting_point(setup))
        games = play_net_games(setup, muddled, range(240), 1, start)
        return np.mean([game.wins[game.challenger] for game in games])

    setup = Setup(template_cards(), HouseRules(), 2)
    start = Weights.of(setup, 0, stand_in.starting_point(setup))
    assert np.mean([wins_against_muddled(shift) for shift in (3, 7, 11, 20, 31)]) > 0.6


@compiled_only
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_stand_in_for_a_set_written_from_nothing_beats_greedy(players, monkeypatch):
    monkeypatch.setattr(stand_in, "_STAND_IN_GAMES", 12_000)
    cards, wins = template_cards(), 0
    for seed in range(60):
        game, seat = Game(players, cards=cards, seed=seed), seed % players + 1
        bots = {True: make_bot("net"), False: make_bot("greedy")}
        while not game.over:
            game.push(bots[game.mover == seat].choose(game.view(), seed=seed))
        wins += (seat in game.winners) / len(game.winners)
    assert wins > 1.25 * 60 / players


def test_a_stand_in_learns_in_larger_steps_the_more_has_changed():
    def rate(edits, **rules):
        cards = [
            dataclasses.replace(card, points=card.points + 20 * (place < edits))
            for place, card in enumerate(standard_cards())
        ]
        return stand_in._rate(Setup(CardSet("new", tuple(cards)), HouseRules(**rules), 2))

    assert rate(1) < rate(1, refill="face-up") < rate(15) < rate(50) == rate(100)


@pytest.mark.parametrize("change", [{"players": 3}, {"rules": HouseRules(refill="face-up")}])
def test_a_net_is_refused_for_another_game(draft, change):
    setup = dataclasses.replace(Setup(draft, HouseRules(), 2), **change)
    with pytest.raises(WeightsError, match=r"not for this game.*aquatica-ai train --cards draft"):
        make_bot(f"net:weights={SAMPLE}").prepare(setup)


@compiled_only
def test_with_no_net_that_fits_the_bot_says_so_once_and_still_plays_well(monkeypatch):
    monkeypatch.setattr(stand_in, "_STAND_IN_GAMES", 600)
    notices, rules = [], HouseRules(full_zone="blocked", recover="free")
    set_notifier(notices.append)
    try:
        wins = 0
        for seed in range(6):
            game, bots = Game(rules=rules, seed=seed), [make_bot("greedy"), make_bot("net")]
            while not game.over:
                game.push(bots[game.mover - 1].choose(game.view()))
            wins += 2 in game.winners
    finally:
        set_notifier(None)
    assert wins >= 4
    (notice,) = notices
    assert "aquatica-ai train --rule full-zone=blocked --rule recover=free --players 2" in notice


@compiled_only
def test_train_makes_a_net_that_the_bots_then_find(monkeypatch):
    monkeypatch.setattr(stand_in, "_STAND_IN_GAMES", 0)
    setup = Setup(standard_cards(), HouseRules(level="creatures+1"), 2)
    assert not has_net(setup)
    options = ["--games", "5760", "--match", "2000", "--jobs", "1", "--seed", "1"]
    result = CliRunner().invoke(cli, ["train", "--rule", "level=creatures+1", *options])
    assert "over 2,000 games, it wins" in result.output
    assert stand_in.find_weights(setup).games == 5760


@compiled_only
def test_a_net_that_loses_the_closing_match_does_not_replace_the_old_one():
    result = CliRunner().invoke(cli, ["train", "--fresh", *QUICK, "--match", "20"])
    assert "The bots keep their net" in result.output
    assert not library.trained_path(Game().setup).exists()


def test_train_never_overwrites_a_file_that_is_not_a_net(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    for extra in ([], ["--fresh"]):
        result = CliRunner().invoke(cli, ["train", "--out", str(path), *QUICK, *extra])
        assert (result.exit_code, path.read_text()) == (2, "mine")
        assert "already exists" in result.output


@pytest.mark.parametrize("more", [["--fresh"], []])
def test_a_damaged_net_is_set_aside_and_does_not_block_training(more):
    path = library.trained_path(Game().setup)
    path.parent.mkdir(parents=True)
    for damaged in (path, path.with_suffix(".checkpoint")):
        damaged.write_bytes(SAMPLE.read_bytes()[:500])
    result = CliRunner().invoke(cli, ["train", *QUICK, *more])
    assert result.exit_code == 0 and "cannot be opened as a net" in result.output
    assert path.with_suffix(".net.damaged").read_bytes() == SAMPLE.read_bytes()[:500]
    make_bot("net").prepare(Game().setup)

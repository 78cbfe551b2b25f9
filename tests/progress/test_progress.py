"""Resigning, statistics and the even opponent."""

import json
import random
import shutil

import pytest

from aquatica.bots import make_bot
from aquatica.bots.levels import LADDER, LEVELS
from aquatica.game import Game, IllegalMoveError
from aquatica.progress.rating import FIRST_SEAT_EDGE, RatedGame, even_opponent, rating_after
from aquatica.session import GameSession, noted_seating
from aquatica.session.history import Worth, results
from aquatica.session.seats import bot_name, first_bot
from tests.cli.running import flat, run
from tests.game.playing import random_game
from tests.session.saving import saved_games
from tests.sizes import INTERPRETED

compiled_only = pytest.mark.skipif(INTERPRETED, reason="they review games")


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    monkeypatch.setattr("aquatica.coach.advice.COACH_BOT", "net")


def lose_to(level, seed, helped=False):
    session = GameSession.start(Game(seed=seed), (None, level))
    if helped:
        session.note_hint()
    for step in random_game(seed, moves=30).history:
        session.game.push(step.move)
    session.resign()
    return session.path


def test_a_resignation_ends_the_game_is_in_the_record_and_can_be_reviewed():
    output = run("play", "--cards", "draft", "--bot", "random", typed="1\nresign\ny\n").output
    game = Game.load(saved_games()[0])
    assert "Seat 1 has resigned" in output
    assert (game.over, game.ending, game.winners, game.legal_moves) == (True, "resigned", (2,), ())
    assert Game.from_record(game.view(2).log()).winners == (2,)
    with pytest.raises(IllegalMoveError):
        game.push("recover")
    assert run("review").exit_code == 0
    game.pop()
    assert not game.over


@compiled_only
def test_a_bot_offers_to_resign_only_a_proven_loss():
    game = Game(seed=0)
    make_bot("guided").prepare(game.setup)
    seats = (None, "net")
    assert GameSession(game, seats).resignation_offer is None
    net, late = make_bot("net"), None
    for seed in range(100):
        late = GameSession(Game(seed=seed), seats)
        while not late.game.over and not late.resignation_offer:
            late.game.push(net.choose(late.game.view()))
        if late.resignation_offer:
            break
    late.accept_resignation()
    assert late.game.winners == late.people


@compiled_only
def test_stats_follow_the_saved_games_and_do_not_rate_a_game_with_help():
    first, second = lose_to("casual", 1), lose_to("casual", 2, helped=True)
    shutil.copy(first, first.with_name("copy.txt"))
    found = json.loads(run("stats", "--json").stdout)
    assert [(row["name"], row["games"], row["wins"], row["helped"]) for row in found["levels"]] == [
        ("casual", 2, 0, 1)
    ]
    assert found["rating"]["games"] == 1 and found["rating"]["value"] < LADDER["casual"]
    assert sorted(game["rated"] for game in found["games"]) == [False, True]
    assert found["mistakes"][0]["loss"] >= found["mistakes"][-1]["loss"] > 0
    assert "aquatica-ai review" in run("stats").output
    second.unlink()
    assert len(results()) == 1


def test_a_hint_or_an_undo_is_noted_in_the_record():
    run("play", "--cards", "draft", "--bot", "random", typed="hint\nok\nundo\n")
    notes = Game.load(saved_games()[0]).notes
    assert (notes["hints"], notes["undos"]) == ("1", "1")


def test_ok_plays_the_hints_turn_and_pauses_at_a_new_card():
    options = "--cards", "draft", "--bot", "random", "--seed", 5
    output = run("play", *options, typed="hint\nok\n").output
    [turn] = Game.load(saved_games()[0]).turns
    assert [bool(step.revealed) for step in turn.steps].count(True) == 1
    assert "A new card was seen" in flat(output)
    run("play", *options, typed="hint\nok\nok\nok\n")
    assert Game.load(saved_games()[0]).turns[1].seat == 2


def test_the_ladder_holds_every_level_in_order():
    assert [spec for spec in LADDER if spec in LEVELS] == list(LEVELS)
    assert list(LADDER.values()) == sorted(set(LADDER.values()))
    assert len({bot_name(spec) for spec in LADDER}) == len(LADDER)
    assert all(make_bot(spec) for spec in LADDER)


def test_the_ratings_interval_holds_the_truth_and_the_opponent_follows_it():
    rng, held = random.Random(1), 0
    for _ in range(40):
        truth, games = rng.uniform(LADDER["novice"], LADDER["expert"]), []
        for _ in range(15):
            rival = LADDER[even_opponent(rating_after(games))]
            seat = len(games) % 2 + 1
            lead = truth - rival + (FIRST_SEAT_EDGE if seat == 1 else -FIRST_SEAT_EDGE)
            won = rng.random() < 1 / (1 + 10 ** (-lead / 400))
            games.append(RatedGame(rival, seat, Worth(won, not won)))
        rating = rating_after(games)
        held += rating.low <= truth <= rating.high and rating.high - rating.low < 500
    assert held >= 35


def test_the_level_auto_gets_easier_after_losses():
    def opponent():
        run("play", "--level", "auto", typed="")
        return LADDER[first_bot(noted_seating(Game.load(saved_games()[0])))]

    before = opponent()
    for seed in range(3):
        lose_to("beginner", seed)
    assert opponent() < before

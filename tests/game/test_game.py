import pickle
import random

import numpy as np
import pytest

from aquatica.cards import HouseRules
from aquatica.errors import AquaticaError
from aquatica.game import Game, IllegalMoveError, InvalidMoveError, Move, Verb
from aquatica.game.codes import codes_of
from aquatica.game.narrate import describe_turn, tell_turn
from tests.game.playing import DEAL, FIRST_TURN, LOG, random_game
from tests.random_games import random_setup


def test_the_seed_fixes_the_deal_and_every_draw(draft):
    assert random_game(3, 3, draft).record() == random_game(3, 3, draft).record()
    assert Game(cards=draft, seed=1).view().columns == (
        ("C06", "C15", "B06", "B08", "B11"),
        ("C18", "C31", "C32", "B13", "B23"),
        ("C36", "C43", "C44", "B26", "B33"),
    )


def test_the_number_of_players_may_be_a_numpy_integer():
    assert Game(np.int64(2), seed=1).record() == Game(2, seed=1).record()
    with pytest.raises(AquaticaError, match="not '2'"):
        Game("2")


def test_taking_a_move_back_cannot_reroll_a_card(draft):
    game = Game(cards=draft, seed=1)
    first = game.push("buy C18")
    assert game.pop() == first
    assert Game.from_record(game.record()).push("buy C31").revealed == first.revealed


def test_popping_every_move_returns_to_the_deal(draft):
    game = random_game(2, 2, draft)
    finished = game.copy()
    for step in reversed(game.history):
        assert game.pop() == step
    assert game.view(2).log() == Game(cards=draft, seed=2).view(2).log()
    assert finished.over
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        game.pop()


def test_the_score_sheet_adds_up_to_the_score(draft):
    game = random_game(4, 4, draft)
    for seat, score in enumerate(game.scores, 1):
        sheet = game.score_sheet(seat)
        assert sheet.marker + sheet.level + sum(card.total for card in sheet.cards) == score
        assert (seat in game.winners) == (score == max(game.scores))


def test_a_game_survives_pickling(draft):
    game = random_game(1, 2, draft, moves=20)
    assert pickle.loads(pickle.dumps(game)).record() == game.record()


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "end", "seat 1 must first make a main action"),
        ("", "pass", "only when no other main action is legal"),
        ("", "recover", "seat 1 has no spent coral"),
        ("", "play C11", "not in the hand of seat 1"),
        ("", "buy C19", "not face up in column 2"),
        ("", "swap C02", "does not bear the discard symbol"),
        ("", "buy S01", "a spell can only be cast"),
        ("", "cast C01", "it is not a spell"),
        ("correct 1: ready 1", "buy C18", "it costs 2 corals, and seat 1 has 1 ready"),
        ("1: play C02", "end", "must first use or skip the ability of C02"),
        ("1: play C02, use", "buy C18", "has made this turn's main action"),
        ("1: play C02, use", "recover", "it is a main action"),
        ("1: play C02, use, end", "take C18", "pile 2 is not empty"),
        (
            FIRST_TURN + "2: buy C18 > B15, end, draw 2 > C25",
            "play C36",
            r"it needs level \d, and seat 1 has level 1",
        ),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(draft, moves, move, reason):
    game = Game.from_record(DEAL + moves, cards=draft)
    before = game.record()
    with pytest.raises(IllegalMoveError, match=f"cannot {move}: .*{reason}") as refusal:
        game.push(move)
    assert game.view().why_not(move) == str(refusal.value)
    assert game.record() == before


@pytest.mark.parametrize("seed", range(6))
def test_exactly_the_illegal_moves_have_a_reason_and_a_price_given_is_too_high(seed):
    rng = random.Random(seed)
    setup = random_setup(rng)
    game = random_game(seed, setup.players, setup.cards, setup.rules)
    for count in rng.sample(range(len(game.entries) + 1), min(4, len(game.entries))):
        view = game.rewound(count).view()
        for move in codes_of(setup).numbers:
            reason = view.why_not(move)
            assert (reason is None) == (move in view.legal_moves)
            if reason and "it costs" in reason:
                assert view.price(move) > view.seats[view.mover - 1].ready


@pytest.mark.parametrize(
    "move", [Move(Verb.BUY), Move(Verb.DRAW, tier=9), Move(Verb.BUY, "X1"), Move(Verb.BUY, "?")]
)
def test_a_malformed_move_never_reaches_the_engine(draft, move):
    with pytest.raises(InvalidMoveError):
        Game(cards=draft, seed=1).push(move)


@pytest.mark.parametrize("players", [1, 5, 2.0, "2"])
def test_a_game_has_two_to_four_players(players):
    with pytest.raises(AquaticaError, match="2 to 4 players"):
        Game(players)


@pytest.mark.parametrize(
    ("counters", "cause"),
    [
        ({"ready": 2, "spent": 2}, "from 7 to 23 corals"),
        ({"ready": 24}, "from 7 to 23 corals"),
        ({"marker": -1}, "whole numbers"),
        ({"marker": 10**12}, "whole numbers"),
        ({"ready": 0}, "could then not pay"),
    ],
)
def test_a_correction_keeps_the_position_sound(draft, counters, cause):
    game = Game.from_record(DEAL + "1: play C02", cards=draft)
    with pytest.raises(AquaticaError, match=cause):
        game.correct(1, **counters)
    game.correct(1, ready=9, spent=3)
    assert game.view().coral_supply == 11
    assert game.position.fault() is None


def test_a_turn_is_told_with_its_prices_and_without_the_hidden_draw(draft):
    game = Game.from_record(DEAL + FIRST_TURN, cards=draft)
    watcher, mover = game.view(1), game.view(2)
    steps = [game.push("buy C18"), game.push("end"), game.push("draw 2")]
    assert tell_turn(watcher, steps) == (
        "Seat 2 buys Yeti Crab (C18) for 2 corals, then draws from pile 2."
    )
    assert steps[-1].revealed in tell_turn(mover, steps)
    assert describe_turn(mover, [step.move for step in steps]) == (
        "Buy Yeti Crab (C18) for 2 corals, end the turn, then draw from pile 2."
    )


def test_a_log_must_be_told_the_cards_that_its_seat_sees(draft):
    game = Game.from_record(LOG, cards=draft)
    with pytest.raises(IllegalMoveError, match="name it"):
        game.push("buy C18")


def test_house_rules_are_named_in_a_refusal(draft):
    game = Game(cards=draft, rules=HouseRules(refill="face-up"), seed=1)
    game.push("buy C18")
    game.push("end")
    assert "refill=face-up" in game.view().why_not("draw 1")

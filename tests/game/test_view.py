import dataclasses
import pickle
import random

import pytest

from aquatica.game import Game, IllegalMoveError, Move, SeatError, Verb
from tests.game.playing import DEAL, FIRST_TURN, LOG, random_game
from tests.random_games import random_setup


def test_a_view_does_not_change_with_hidden_cards_the_seed_or_the_notes(draft):
    one = Game.from_record(DEAL + FIRST_TURN + "#@ seed 1", cards=draft)
    text = (DEAL + FIRST_TURN).replace("C07", "C08").replace("C19", "C20")
    other = Game.from_record(text + '#@ seed 2\n#@ note {"a": "b"}', cards=draft)
    assert pickle.dumps(one.view(2)) == pickle.dumps(other.view(2))
    assert pickle.dumps(one.view(1)) != pickle.dumps(other.view(1))
    assert "#" not in other.view(2).log()


def test_a_view_stays_as_it_was(draft):
    game = Game.from_record(DEAL, cards=draft)
    view = game.view()
    game.push("buy C18")
    assert (view.history, view.hand) == ((), ("C02", "C07", "B01"))
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.seat = 2


def test_others_see_the_tiers_of_a_hand_and_the_cards_that_entered_it_face_up(draft):
    game = Game.from_record(DEAL + FIRST_TURN + "2: buy C18 > B15, end, draw 3 > C45", cards=draft)
    other = game.view(1).seats[1]
    assert (other.known, other.hidden, other.hand_size) == (("C18",), (3, 0, 1), 5)
    assert "C45" in game.view(1).unseen[2]


@pytest.mark.parametrize("seed", range(8))
def test_a_log_gives_the_same_view_and_proves_only_legal_moves(seed):
    rng = random.Random(seed)
    setup = random_setup(rng)
    game = random_game(seed, setup.players, setup.cards, setup.rules)
    seat = rng.randint(1, game.players)
    log = Game.from_record(game.view(seat).log())
    for count in range(0, len(game.entries) + 1, 5):
        truth, known = game.rewound(count), log.rewound(count)
        assert known.view().position.states.tobytes() == truth.view(seat).position.states.tobytes()
        assert set(known.legal_moves) <= set(truth.legal_moves) <= set(known.possible_moves)
        if truth.mover == seat:
            assert known.legal_moves == truth.legal_moves


def test_a_log_has_only_its_own_view(draft):
    log = Game.from_record(LOG + FIRST_TURN, cards=draft)
    assert log.view().seat == 1
    with pytest.raises(SeatError, match="log of seat 1"):
        log.view(2)


def midway(draft, hand, piles, discards=""):
    return Game.from_record(
        "aquatica 1\nplayers 2\nseat 1\nmidway 2\nhand 1: C02\n"
        f"hand 2: {hand}\ncolumn 1: C01 C05 C13 B02 B07\ncolumn 2: C18 C22 C30 B14 B20\n"
        f"column 3: C35 C41 C44 B27 B33\nzones 1:\nzones 2:\ndiscards: {discards}\n"
        f"piles: {piles}",
        cards=draft,
    )


def test_a_hidden_card_is_proved_when_it_can_be_no_other(draft):
    placed = {"C01", "C02", "C05", "C13", "B02", "B07", "C07"}
    others = [card.id for card in draft if card.tier == 1 and card.id not in placed]
    assert Move.parse("play C07") in midway(draft, "?1", "0 9 9", " ".join(others)).legal_moves
    assert Move.parse("play C07") not in midway(draft, "?1", "0 9 9").legal_moves


def test_a_pass_is_possible_but_not_proved_while_a_hidden_card_may_be_playable(draft):
    text = midway(draft, "?1", "9 9 9").record().replace("seat 1", "seat 1\nrules recover=free")
    game = Game.from_record(text + "correct 2: ready 0")
    assert Move(Verb.PASS) in game.possible_moves
    assert Move(Verb.PASS) not in game.legal_moves
    game.push("pass")


def test_only_another_seats_discard_can_go_unseen(draft):
    turns = FIRST_TURN + "2: buy C18 > B15, end, draw 2 > ?\n1: buy C01 > C04, end"
    with pytest.raises(IllegalMoveError, match="name the card"):
        Game.from_record(LOG + turns, cards=draft).push("discard ?1")

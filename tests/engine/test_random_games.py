import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aquatica.cards import HouseRules
from aquatica.engine import Position, Setup, layout, position
from aquatica.engine.position import cards_in
from tests.engine.lockstep import Lockstep, decode
from tests.plain_rules import TIERS, PlainGame
from tests.random_games import FAILURES, LONGEST_GAME, play_checked, random_setup
from tests.sizes import size

seeds = st.integers(0, 2**32)


def assert_conserved(game):
    """The engine's cards and corals equal these, which `Lockstep.compare` has checked."""
    places = [game.spells, game.discarded, *game.columns.values(), *game.piles.values()]
    for player in game.players:
        places += [player.hand, *player.zones.values()]
    if game.awaiting == "replace":
        places.append([game.pending.id])
    assert sorted(card for place in places for card in place) == sorted(game.cards)
    assert game.coral_supply + sum(player.ready + player.spent for player in game.players) == 30


def play_in_lockstep(seed):
    rng = random.Random(seed)
    table = Lockstep.dealt(random_setup(rng), rng)
    for _ in range(LONGEST_GAME):
        if table.plain.ending:
            return
        # A verb first, so that rare moves such as `play` are not drowned out by fifteen buys.
        legal = table.plain.legal_moves()
        verb = rng.choice(sorted({verb for verb, _ in legal}))
        table.apply(rng.choice([move for move in legal if move[0] == verb]), rng.choice)
        assert_conserved(table.plain)
        assert table.position.fault() is None
    pytest.fail("the game does not end")


@settings(max_examples=size(30, 10))
@given(seeds)
def test_compiled_engine_agrees_with_plain_rules_after_every_move(seed):
    position.load_compiled()
    play_in_lockstep(seed)


@settings(max_examples=15)
@given(seeds)
def test_interpreted_engine_agrees_with_plain_rules_after_every_move(seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(position, "is_loaded", lambda entry: False)
        play_in_lockstep(-1 - seed)


def replay_in_plain_rules(setup, deal, trace):
    def ids(words):
        return [setup.by_code[code].id for code in cards_in(words)]

    hands = [ids(deal.player(seat)["hand"]) for seat in range(setup.players)]
    columns = [ids(deal.state["face_up"][:2] & deal.rules["of_tier"][tier]) for tier in TIERS]
    plain = PlainGame(setup.cards, setup.rules, hands, columns)
    for code, revealed in trace.tolist():
        move = decode(setup, code)
        assert move in plain.legal_moves()
        plain.apply(move, lambda pile, revealed=revealed: setup.by_code[revealed].id)
    return plain


@settings(max_examples=size(100, 8))
@given(seeds)
def test_compiled_playouts_are_legal_end_and_score_as_plain_rules_do(seed):
    setup = random_setup(random.Random(seed))
    states, result = np.zeros(3, layout.STATE), np.zeros((2, layout.MAX_SEATS))
    moves, trace = np.zeros(layout.MAX_MOVES, np.int16), np.zeros((LONGEST_GAME, 2), np.int16)
    states[0]["rng"] = seed
    length = play_checked(states, setup.tables, moves, trace, result)
    assert length > 0, FAILURES[-length]

    plain = replay_in_plain_rules(setup, Position(setup, states[1:2]), trace[:length])
    assert plain.ending == Position(setup, states[:1]).ending
    scores, winners = plain.scores(), plain.winners()
    for seat, score in enumerate(scores):
        assert result[0, seat] == (seat in winners) / len(winners)
        assert result[1, seat] == score - max(scores[:seat] + scores[seat + 1 :])


def perft(node, depth):
    """The number of move sequences of this length, with piles dealt in the order of the ids."""
    moves = node.legal_moves()
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        child = node.copy()
        if isinstance(child, PlainGame):
            child.apply(move, min)
        else:
            pool = child.pool(child.pile_of(move))
            child.apply(
                move, min(pool, key=lambda c: node.setup.by_code[c].id, default=layout.UNSEEN)
            )
        total += perft(child, depth - 1)
    return total


OTHER_RULES = (
    "refill=face-up refill-when=after-play full-zone=blocked level=creatures+1 recover=free"
)


@pytest.mark.parametrize(
    ("rules", "counts"),
    [("", [19, 36, 70, 920, 1725, 6210]), (OTHER_RULES, [19, 51, 348, 1555, 9487])],
)
def test_perft_counts_are_pinned(draft, rules, counts):
    position.load_compiled()
    hands = [["C02", "C07", "C09"], ["C11", "B04", "B12"]]
    columns = ["C01 C05 C13 B02 B07", "C18 C22 C30 B14 B20", "C35 C41 C44 B27 B33"]
    table = Lockstep(Setup(draft, HouseRules.parse(rules), 2), hands, [c.split() for c in columns])
    for depth, count in enumerate(counts[: size(6, 4)], 1):
        assert perft(table.position, depth) == perft(table.plain, depth) == count


def test_a_state_is_one_flat_record_of_at_most_512_bytes():
    assert layout.STATE.itemsize <= 512
    assert not layout.STATE.hasobject


@pytest.mark.parametrize(
    ("field", "index", "change", "fault"),
    [
        ("ready", (), 1, "corals"),
        ("hand_size", (), 1, "hand"),
        ("level", (), 1, "level"),
        ("ongoing", (0,), 1, "ongoing"),
    ],
)
def test_the_invariants_notice_a_damaged_player(draft, field, index, change, fault):
    table = Lockstep.dealt(Setup(draft, HouseRules(), 2), random.Random(1))
    table.position.states["players"][field][0, 1, *index] += change
    assert fault in table.position.fault()


def test_the_invariants_notice_a_card_in_two_places(draft):
    table = Lockstep.dealt(Setup(draft, HouseRules(), 2), random.Random(1))
    table.position.state["pool"] |= table.position.player(0)["hand"]
    assert "two places" in table.position.fault()

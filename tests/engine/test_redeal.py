"""A fresh deal of the hidden cards is uniform over what the seat knows."""

import random
from collections import Counter
from itertools import combinations, permutations
from statistics import NormalDist

from aquatica.cards import CardSet, HouseRules
from aquatica.engine import Setup
from aquatica.engine.position import cards_in
from tests.engine.lockstep import Lockstep, building, creature, spell
from tests.plain_rules import parse_move
from tests.random_games import random_setup


def assert_uniform(counts, outcomes):
    """Pearson's chi-squared test at p = 0.001, by the Wilson-Hilferty approximation."""
    assert set(counts) == set(outcomes)
    expected = counts.total() / len(outcomes)
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    freedom = len(outcomes) - 1
    spread = 2 / (9 * freedom)
    assert statistic < freedom * (1 - spread + NormalDist().inv_cdf(0.999) * spread**0.5) ** 3


def small_table(hidden, hands):
    """Seat 0 holds `M`. Of tier 1, it cannot see `hidden`. No face-up card can be bought."""
    columns = [[creature(f"{tier}{n}", tier=tier, cost=9) for n in "abcde"] for tier in (1, 2, 3)]
    mine = [creature(f"M{n}") for n in range(5)]
    cards = (*hidden, *mine, *(card for column in columns for card in column), spell("S", cost=9))
    setup = Setup(CardSet("small", cards), HouseRules(refill_when="after-play"), len(hands) + 1)
    ids = [[card.id for card in column] for column in columns]
    return Lockstep(setup, [[card.id for card in mine], *hands], ids)


def hands_dealt(table, times):
    view = table.position.concealed(0)
    worlds = (view.redealt(seed) for seed in range(times))
    return Counter(
        tuple(
            "".join(sorted(table.setup.by_code[c].id for c in cards_in(world.player(seat)["hand"])))
            for seat in range(1, table.setup.players)
        )
        for world in worlds
    )


def let_pass(table, seat):
    table.plain.mover = table.position.state["seat"] = seat
    for move in ("pass", "end"):
        assert parse_move(move) in table.plain.legal_moves()
        table.apply(parse_move(move))


def test_every_deal_of_the_hidden_cards_is_equally_likely():
    table = small_table([*map(creature, "AB"), *map(building, "CDE")], [["A", "C"], ["B"]])
    deals = [(a + b, c) for a, b in combinations("ABCDE", 2) for c in "ABCDE" if c not in (a, b)]
    assert_uniform(hands_dealt(table, 3000), deals)


def test_a_seat_that_passed_is_dealt_no_card_that_it_could_have_used():
    stuck = [creature(name, level=3) for name in "ABCD"]
    table = small_table(
        [*stuck, creature("E"), creature("F", level=3, discard_symbol=True)], [["A", "B"]]
    )
    let_pass(table, 1)
    assert_uniform(hands_dealt(table, 1200), [(a + b,) for a, b in combinations("ABCD", 2)])


def test_deals_stay_uniform_when_two_passes_rule_out_different_cards():
    hidden = [*map(creature, "YZ"), *(creature(n, level=3 if n in "AB" else 2) for n in "ABCD")]
    table = small_table(hidden, [["C"], ["A"]])
    table.put_in_zone(2, hidden[:2])
    let_pass(table, 1)
    let_pass(table, 2)
    assert_uniform(hands_dealt(table, 2400), [d for d in permutations("ABCD", 2) if d[1] in "AB"])


def test_a_redeal_keeps_all_that_the_seat_knows_and_changes_the_rest():
    rng, changed = random.Random(5), 0
    for _ in range(6):
        table = Lockstep.dealt(random_setup(rng), rng)
        for _ in range(80):
            if table.plain.ending:
                break
            table.apply(rng.choice(table.plain.legal_moves()), rng.choice)
            seat = rng.randrange(table.setup.players)
            view = table.position.concealed(seat)
            world = view.redealt(rng.getrandbits(63))
            assert world.fault() is None
            assert not world.state["players"]["unseen"].any()
            assert world.concealed(seat).states.tobytes() == view.states.tobytes()
            changed += (world.state["pool"] != table.position.state["pool"]).any()
    assert changed > 100

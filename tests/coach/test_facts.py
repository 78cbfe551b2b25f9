import random
from collections import Counter
from dataclasses import replace

import pytest

from aquatica.analysis.lookahead import after, can_go_on
from aquatica.coach.facts import Claim, Fact, facts_of
from aquatica.coach.wording import percent, signed, signed_percent, tell
from aquatica.game import Game, Move
from tests.coach.confirming import false_facts
from tests.game.playing import DEAL, FIRST_TURN, random_game
from tests.random_games import random_setup


def random_line(view, rng):
    line = []
    while can_go_on(view):
        line.append(rng.choice(view.legal_moves))
        view = after(view, line[-1])
    return tuple(line)


@pytest.fixture(scope="module")
def told(draft):
    """Random turns, in games on the draft cards and on random cards and house rules."""
    rng, cases = random.Random(1), []
    games = [random_game(seed, 2 + seed % 3, draft) for seed in range(30)]
    for seed in range(20):
        setup = random_setup(rng)
        games.append(random_game(seed, setup.players, setup.cards, setup.rules, moves=400))
    for game in games:
        count = len(game.entries)
        for entry in {*rng.sample(range(count), min(count, 20)), *range(count)[-2:]}:
            then = game.rewound(entry)
            line = random_line(then.view(), rng)
            cases.append((then, line, facts_of(then.view(), line)))
    return cases


def test_every_fact_is_confirmed_by_the_true_game(told):
    for game, line, facts in told:
        assert false_facts(game, line, facts) == [], game.record()


def test_the_sample_makes_nearly_every_kind_of_claim(told):
    made = Counter(fact.claim for _game, _line, facts in told for fact in facts)
    assert set(Claim) - set(made) <= {Claim.DENIES_ROOM, Claim.TIES}


def test_the_check_rejects_a_fact_that_is_off_by_one(told):
    for game, line, facts in told[::10]:
        wrong = [replace(one, amount=one.amount + 1) for one in facts if one.amount is not None]
        assert false_facts(game, line, wrong) == wrong


def test_every_claim_has_a_sentence(draft):
    sentences = {tell(Fact(claim, 2, 3, ("C01",), 2), draft) for claim in Claim}
    assert len(sentences) == len(Claim)
    assert not any("{" in sentence or "None" in sentence for sentence in sentences)


def test_a_new_level_names_the_hand_cards_that_it_unlocks(draft):
    turns = "1: play C02, skip, end, draw 1 > C14, draw 1 > C03, draw 3 > C36\n"
    turns += "2: buy C01 > C04, end, draw 1 > C06\n"
    view = Game.from_record(DEAL + turns, cards=draft).view()
    facts = facts_of(view, (Move.parse("play C03"), Move.parse("end")))
    assert tell(facts[0], draft) == "Reaches level 2, which unlocks Leafy Dragon in your hand."


def test_taking_the_card_that_an_opponent_needs_to_end_the_game(draft):
    slot = next(card for card in draft if card.ability == "creature_slot" and card.tier)
    for seed in range(200):
        for game, _step in random_game(seed, cards=draft).replay():
            view, move = game.view(), Move.parse(f"buy {slot.id}")
            rival = view.seats[2 - view.seat]
            if move in view.legal_moves and len(rival.creatures) == rival.limits[0] == 5:
                facts = facts_of(view, (move,))
                assert facts[0] == Fact(Claim.DENIES_ROOM, cards=(slot.id,), seat=rival.seat)
                assert not false_facts(game, [move], facts)
                return
    pytest.fail("no game had such a position")


def test_looking_ahead_turns_up_no_card(draft):
    view = Game.from_record(DEAL + FIRST_TURN, cards=draft).view()
    later = after(view, Move.parse("buy C01"))
    assert later.unseen == view.unseen
    assert len(later.columns[0]) == 4


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(x) for x in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert (signed(-0.01), signed_percent(-0.001), signed_percent(0.1)) == ("+0.0", "0%", "+10%")

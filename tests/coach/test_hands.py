import pytest

from aquatica.cards import HouseRules
from aquatica.coach.endings import endings
from aquatica.coach.hands import _estimate, _sample_hands, estimate_hands
from aquatica.game import Game
from tests.game.playing import DEAL, FIRST_TURN, random_game


def test_a_bought_card_is_known_and_a_drawn_one_only_by_its_tier(draft):
    game = Game.from_record(DEAL + FIRST_TURN + "2: buy C18 > B15, end, draw 3 > C33", cards=draft)
    (holding,) = estimate_hands(game.view(1))
    assert (holding.seat, holding.known, holding.hidden) == (2, ("C18",), (3, 0, 1))
    assert sum(holding.chances.values()) == pytest.approx(4)
    assert holding.chances["C33"] == holding.chances["C34"] == 1 / 22
    assert "C36" not in holding.chances


def test_the_exact_chances_agree_with_the_engines_redeals(draft):
    view = random_game(1, 3, draft, moves=30).view(1)
    deals = _sample_hands(view)
    for exact in estimate_hands(view):
        sampled = _estimate(view, view.seats[exact.seat - 1], deals)
        assert sampled.playable_creature == pytest.approx(exact.playable_creature, abs=0.06)
        assert sampled.chances == pytest.approx(exact.chances, abs=0.06)


@pytest.mark.parametrize(("rule", "creatures"), [("level=creatures", 5), ("level=creatures+1", 4)])
def test_how_near_each_ending_is(draft, rule, creatures):
    text = DEAL.replace("players 2", f"players 2\nrules {rule}") + FIRST_TURN
    game = Game.from_record(text, cards=draft)
    assert game.rules == HouseRules.parse(rule)
    left = {near.ending: near.left for near in endings(game.view())}
    assert left == {"level": creatures, "tier3": 27, "spells": 18, "stalled": 2}

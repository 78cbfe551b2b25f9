"""The turn, the rulings, the endings and the house rules of docs/rules.md, one test each."""

import random

import numpy as np
import pytest

from aquatica.cards import HouseRules
from aquatica.engine import Setup
from aquatica.engine.scoring import outcome
from tests.engine.lockstep import Lockstep, Scene, blanks, building, creature, spell

FIVE = [creature(name) for name in "VWXYZ"]


@pytest.mark.parametrize(("players", "supply"), [(2, 16), (3, 9), (4, 2)])
def test_each_player_starts_with_seven_corals_and_the_rest_form_the_supply(draft, players, supply):
    position = Lockstep.dealt(Setup(draft, HouseRules(), players), random.Random(1)).position
    assert [position.player(seat)["ready"] for seat in range(players)] == [7] * players
    assert position.state["coral_supply"] == supply


def test_r1_a_card_that_leaves_a_column_is_replaced_from_its_pile():
    assert Scene().push("buy 2a").plain.columns[2] == ["2b", "2c", "2d", "2e", "2f"]
    assert Scene(pile=0).push("buy 2a").plain.columns[2] == ["2b", "2c", "2d", "2e"]


@pytest.mark.parametrize(("creatures", "level"), [(0, 1), (1, 1), (2, 2), (5, 5)])
def test_r2_level_is_the_number_of_creatures_and_at_least_one(creatures, level):
    assert Scene(board=blanks(creature, creatures) + blanks(building, 3)).level == level


def test_r3_sixth_creature_needs_a_slot_card():
    board = blanks(creature, 5)
    assert Scene(hand=[creature("X")], board=board).push("play X").legal_with("replace")
    slot = building("S", "creature_slot")
    assert Scene(hand=[creature("X")], board=[*board, slot]).push("play X").level == 6


def test_r3_a_creature_does_not_make_room_for_itself():
    scene = Scene(hand=[creature("X", "creature_slot")], board=blanks(creature, 5))
    assert len(scene.push("play X").legal_with("replace")) == 5


def test_r4_swap_needs_the_symbol_takes_any_card_free_and_is_the_main_action():
    scene = Scene(hand=[creature("X", discard_symbol=True), creature("Y")], price=9)
    assert scene.legal_with("swap") == {"swap X"}
    assert len(scene.push("swap X").legal) == 15
    assert scene.push("take 3a").legal == {"end"}
    assert (scene.me.hand, scene.me.ready) == (["Y", "3a"], 7)


def test_r5_a_short_hand_draws_to_five_after_any_main_action():
    scene = Scene(hand=FIVE[:2]).push("buy 1a", "end")
    assert scene.legal == {"draw 1", "draw 2", "draw 3"}
    assert scene.push("draw 3").position.seat == 0
    assert scene.push("draw 1").position.seat == 1


def test_r5_a_long_hand_discards_to_five():
    scene = Scene(hand=FIVE).push("buy 1a", "end")
    assert scene.legal == {f"discard {card}" for card in [*"VWXYZ", "1a"]}
    assert scene.push("discard V").position.seat == 1


def test_r5_a_column_whose_pile_is_empty_is_taken_from_instead():
    scene = Scene(pile=1).push("buy 1a", "end")
    assert scene.legal == {"draw 2", "draw 3", *(f"take 1{letter}" for letter in "bcdef")}


def test_r6_spells_are_cast_before_and_after_the_main_action_but_not_amid_a_choice():
    scene = Scene(hand=[creature("X", "take_card")], spells=blanks(spell, 4))
    scene.push("cast spell1", "cast spell2", "play X")
    assert scene.legal == {"use", "skip"}
    assert scene.push("skip").legal == {"cast spell3", "cast spell4", "end"}


def test_a_card_needs_its_level_and_its_price():
    hand = [creature("X", level=2, play_cost=3), creature("Y", level=3), creature("Z", play_cost=4)]
    spells = [spell("S", level=2, cost=3), spell("T", level=3), spell("U", cost=4)]
    scene = Scene(hand=hand, spells=spells, board=blanks(creature, 2), spent=4, price=4)
    assert scene.legal == {"play X", "cast S", "recover"}


def test_r7_a_full_zone_is_paid_for_first_and_the_new_card_enters_after_the_replace():
    board = [*blanks(building, 4), building("D", "play_discount", 2)]
    scene = Scene(hand=[building("X", "gain_points", 4, play_cost=5)], board=board).push("play X")
    assert scene.legal == {f"replace {card.id}" for card in board}
    assert (scene.me.spent, scene.me.marker) == (3, 0)
    scene.push("replace D")
    assert (scene.me.spent, scene.me.marker) == (3, 4)


def test_r7_replacing_a_spell_before_the_main_action_leaves_that_action_to_make():
    scene = Scene(board=blanks(spell, 3), spells=[spell("S"), spell("T")]).push("cast S")
    assert len(scene.legal) == 3
    assert "buy 1a" in scene.push("replace spell1").legal


def test_r8_pass_is_legal_only_without_a_main_action_even_if_a_spell_can_be_cast():
    assert "pass" not in Scene().legal
    assert Scene(price=8, spells=[spell("S")]).legal == {"pass", "cast S"}


def test_r8_the_game_stalls_when_every_player_has_passed():
    scene = Scene(hand=[creature("X", level=9)], price=8, players=3)
    for _ in range(2):
        assert scene.push("pass").finish_turn().ending is None
    assert scene.push("pass").ending == "stalled"


def test_r8_any_other_main_action_breaks_a_run_of_passes():
    scene = Scene(hand=[creature(name, level=9) for name in "VWXYZ"], price=8)
    scene.spend(1, 1)
    assert scene.push("pass", "end", "recover", "end", "pass", "end").ending is None
    assert scene.push("pass").ending == "stalled"


def test_r9_equal_scores_share_the_win():
    position = Scene(
        board=[creature("X", points=2)], rival_board=[spell("Y", points=2)], players=3
    ).position
    result = np.zeros((2, 3))
    outcome(position.state, position.rules, result)
    assert result.tolist() == [[0.5, 0.5, 0], [0, 0, -2]]


def test_r9_score_is_marker_level_and_zone_cards_but_not_the_hand():
    hand = [creature("X", "gain_points", 10, points=20), creature("Y", points=99)]
    assert Scene(hand=hand, board=[creature("Z", points=40)]).push("play X").score == 10 + 2 + 60


def test_a_card_that_waits_on_replace_scores_nothing():
    scene = Scene(hand=[building("X", points=9)], board=blanks(building, 5))
    assert scene.push("play X").score == 1
    assert scene.push("replace building1").score == 10


def test_r10_corals_do_not_count_towards_the_hand():
    assert Scene(hand=FIVE, spent=1).push("recover", "end").position.seat == 1


def test_r11_recover_is_a_main_action_that_needs_a_spent_coral():
    assert "recover" not in Scene().legal
    scene = Scene(spent=6).push("recover")
    assert (scene.me.ready, scene.legal) == (7, {"end"})


def test_r12_buying_costs_the_printed_price_at_any_level():
    scene = Scene(face_up=[creature("X", tier=3, cost=3, level=5, play_cost=9)]).push("buy X")
    assert (scene.me.spent, scene.me.hand) == (3, ["X"])


def test_r13_a_free_gain_happens_by_itself_and_a_paid_one_is_asked():
    assert Scene(hand=[creature("X", "gain_points")]).push("play X").legal == {"end"}
    paid = creature("X", "gain_points", ability_cost=1)
    assert Scene(hand=[paid]).push("play X").legal == {"use", "skip"}


def test_level_six_ends_the_game_after_a_free_ability_but_before_a_choice():
    board = [*blanks(creature, 5), spell("S", "creature_slot")]
    for cost, marker in ((0, 3), (1, 0)):
        scene = Scene(hand=[creature("X", "gain_points", 3, ability_cost=cost)], board=board)
        scene.push("play X")
        assert (scene.ending, scene.legal, scene.me.marker) == ("level", set(), marker)


def test_the_last_tier3_card_ends_the_game_and_no_income_is_paid():
    scene = Scene(pile=0, rival_board=[building("I", "income")])
    scene.spend(1, 2)
    assert scene.push("buy 3a", "end", "take 3b", "take 3c", "take 3d").ending is None
    assert scene.push("take 3e").ending == "tier3"
    assert scene.rival.spent == 2


def test_the_last_spell_ends_the_game_once_its_replace_is_made():
    scene = Scene(board=blanks(spell, 3), spells=[spell("S", points=4)]).push("cast S")
    assert scene.ending is None
    assert (scene.push("replace spell1").ending, scene.score) == ("spells", 5)


def test_house_rule_refill_face_up_takes_and_never_draws():
    scene = Scene(rules="refill=face-up").push("buy 1a", "end")
    assert scene.legal == scene.legal_with("take")
    assert len(scene.legal) == 15


def test_house_rule_refill_after_play_gives_one_card_and_only_after_a_play():
    rules = "refill-when=after-play"
    assert Scene(rules=rules).push("buy 1a", "end").position.seat == 1
    scene = Scene(hand=FIVE[:2], rules=rules).push("play V", "end", "draw 1")
    assert (scene.position.seat, len(scene.me.hand)) == (1, 2)


def test_house_rule_full_zone_blocked_forbids_play_and_cast():
    board = blanks(building, 5) + blanks(spell, 3)
    hand = [building("X"), creature("Y")]
    scene = Scene(hand=hand, board=board, spells=[spell("S")], price=8, rules="full-zone=blocked")
    assert scene.legal == {"play Y"}


def test_house_rule_level_plus_one_ends_the_game_at_the_fifth_creature():
    scene = Scene(hand=[creature("X")], board=blanks(creature, 4), rules="level=creatures+1")
    assert scene.level == 5
    assert scene.push("play X").ending == "level"


def test_house_rule_free_recover_is_once_a_turn_and_does_not_rule_out_pass():
    assert Scene(spent=7, rules="recover=free").legal == {"recover", "pass"}
    assert Scene(spent=7, rules="recover=free").push("recover", "buy 1a").legal == {"end"}
    assert Scene(rules="recover=free").push("buy 1a").legal == {"recover", "end"}

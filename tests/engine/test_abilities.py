"""The nineteen abilities and the twelve bonuses."""

import pytest

from aquatica.cards import Bonus, Habitat
from tests.engine.lockstep import Scene, blanks, building, creature, spell


def played(*ability, ability_cost=0, ability_level=0, hand=(), **scene):
    card = creature("X", *ability, ability_cost=ability_cost, ability_level=ability_level)
    return Scene(hand=[card, *hand], **scene).push("play X")


def test_gain_points_moves_the_marker():
    assert played("gain_points", 3).me.marker == 3


@pytest.mark.parametrize(("spent", "left"), [(5, 2), (1, 0)])
def test_recover_readies_up_to_its_amount(spent, left):
    assert played("recover", 3, spent=spent).me.spent == left


@pytest.mark.parametrize(("players", "gained"), [(2, 3), (4, 2)])
def test_gain_coral_takes_what_the_supply_has(players, gained):
    assert played("gain_coral", 3, players=players).me.ready == 7 + gained


@pytest.mark.parametrize(("amount", "left"), [(2, 5), (9, 0)])
def test_drain_spends_the_ready_corals_of_every_opponent(amount, left):
    scene = played("drain", amount, players=3)
    assert [player.ready for player in scene.plain.players] == [7, left, left]


def test_ward_stops_drain_for_its_owner_only():
    scene = played("drain", 2, players=3, rival_board=[building("W", "ward")])
    assert [player.ready for player in scene.plain.players] == [7, 7, 5]


def test_steal_takes_what_each_marker_has():
    scene = played("steal", 3, players=3, rules="head-start=2")
    assert [player.marker for player in scene.plain.players] == [5, 0, 1]


def test_ward_stops_steal_for_its_owner_only():
    scene = played("steal", 3, players=3, rules="head-start=2", rival_board=[building("W", "ward")])
    assert [player.marker for player in scene.plain.players] == [3, 2, 1]


def test_extra_action_brings_one_more_main_action_which_may_bring_another():
    scene = played(
        "extra_action", hand=[building("Y", "extra_action")], spells=[spell("S"), spell("T")]
    )
    assert scene.legal == {"use", "skip"}
    scene.push("use", "cast S", "play Y", "use")
    assert "end" not in scene.legal
    assert scene.push("buy 1a").legal == {"end", "cast T"}


def test_a_skipped_extra_action_ends_the_main_actions():
    assert played("extra_action").push("skip").legal == {"end"}


def test_a_refill_after_play_goes_by_the_turns_last_main_action():
    scene = played("extra_action", rules="refill-when=after-play").push("use", "buy 1a", "end")
    assert scene.plain.mover == 1


@pytest.mark.parametrize(("answer", "ending"), [(("use", "pass"), "stalled"), (("skip",), None)])
def test_a_pass_as_an_extra_action_counts_towards_a_stall(answer, ending):
    hand = [creature("W"), creature("X", "extra_action")]
    unplayable = [creature("U", level=9, cost=9)]
    scene = Scene(hand=hand, face_up=unplayable, price=9, rules="refill-when=after-play", pile=0)
    scene.push("play W", "end", "take U", "pass", "end")
    assert scene.push("play X", *answer).ending == ending


def test_points_each_turn_are_paid_at_the_start_of_its_owners_turn_and_at_its_level():
    board = [spell("P", "points_each_turn", 2), building("Q", "points_each_turn", ability_level=2)]
    scene = Scene(board=board).push("buy 1a").finish_turn()
    assert scene.me.marker == 0
    assert scene.push("buy 1b").finish_turn().me.marker == 2


def test_discard_for_points_trades_a_hand_card():
    scene = played("discard_for_points", 4, hand=[creature("Y")]).push("use")
    assert (scene.legal, scene.me.marker) == ({"discard Y"}, 0)
    assert (scene.push("discard Y").me.marker, scene.legal) == (4, {"end"})


def test_discard_for_points_is_lost_with_an_empty_hand():
    assert played("discard_for_points", 4).legal == {"end"}


def test_take_card_reaches_up_to_its_tier_and_is_free():
    scene = played("take_card", 2, price=9).push("use")
    assert scene.legal == {f"take {tier}{letter}" for tier in "12" for letter in "abcde"}
    assert scene.push("take 2a").me.ready == 7


def test_take_card_is_lost_when_no_face_up_card_qualifies():
    scene = Scene(hand=[creature("X", "take_card", 1)], pile=0, price=0)
    scene.push("buy 1a", "end", "take 1b", "take 1c", "take 1d", "buy 1e").finish_turn()
    assert scene.push("play X").legal == {"end"}


def test_use_pays_the_ability_cost_and_skip_does_not():
    used = played("gain_points", 3, ability_cost=2).push("use").me
    skipped = played("gain_points", 3, ability_cost=2).push("skip").me
    assert (used.spent, used.marker, skipped.spent, skipped.marker) == (2, 3, 0, 0)


def test_an_ability_that_cannot_be_paid_is_lost():
    assert played("gain_points", 3, ability_cost=2, spent=6).legal == {"end"}


def test_a_paid_ability_is_offered_even_where_it_would_change_nothing():
    scene = played("drain", 1, ability_cost=1, rival_board=[building("W", "ward")])
    assert scene.legal == {"use", "skip"}


@pytest.mark.parametrize(("needed", "marker"), [(2, 1), (3, 0)])
def test_an_on_play_ability_goes_by_the_level_after_its_card_has_entered(needed, marker):
    assert (
        played("gain_points", ability_level=needed, board=blanks(creature, 1)).me.marker == marker
    )


@pytest.mark.parametrize(("printed", "paid"), [(9, 6), (3, 1), (1, 1), (0, 0)])
@pytest.mark.parametrize(
    ("ability", "move"),
    [("buy_discount", "buy B"), ("play_discount", "play P"), ("spell_discount", "cast S")],
)
def test_discounts_add_up_but_leave_at_least_one_and_zero_stays_zero(ability, move, printed, paid):
    scene = Scene(
        board=[building("D", ability, 1), spell("E", ability, 2)],
        face_up=[creature("B", cost=printed)],
        hand=[creature("P", play_cost=printed)],
        spells=[spell("S", cost=printed)],
    )
    assert scene.push(move).me.spent == paid


def test_a_discount_does_not_help_a_player_without_a_ready_coral():
    assert Scene(board=[building("D", "buy_discount", 5)], spent=7).legal == {"recover"}


def test_income_is_paid_at_the_start_of_its_owners_turn():
    scene = Scene(board=[building("I", "income", 2)], price=5).push("buy 1a").finish_turn()
    assert scene.me.spent == 5
    assert scene.push("buy 1b").finish_turn().me.spent == 3


def test_an_ongoing_ability_wakes_when_its_level_is_reached():
    board = [creature("D", "buy_discount", 2, ability_level=2)]
    assert Scene(board=board, price=5).push("buy 1a").me.spent == 5
    scene = Scene(hand=[creature("X")], board=board, price=5).push("play X").finish_turn()
    assert scene.push("buy 1b").finish_turn().push("buy 1a").me.spent == 3


def test_points_on_buy_pays_for_a_buy_but_not_for_a_take():
    board = [building("P", "points_on_buy", 2)]
    assert Scene(board=board).push("buy 1a").me.marker == 2
    assert played("take_card", board=board).push("use", "take 1a").me.marker == 0


def test_points_on_recover_pays_for_the_move_but_not_for_the_ability():
    board = [building("P", "points_on_recover", 2)]
    assert Scene(board=board, spent=3).push("recover").me.marker == 2
    assert played("recover", board=board, spent=3).me.marker == 0


@pytest.mark.parametrize(("make", "other"), [(creature, building), (building, creature)])
def test_points_on_a_kind_pays_for_other_cards_of_that_kind_only(make, other):
    ability = f"points_on_{make.__name__}"
    board = [spell("P", ability, 2)]
    assert Scene(hand=[make("X", ability, 10)], board=board).push("play X").me.marker == 2
    assert Scene(hand=[other("X")], board=board).push("play X").me.marker == 0


def test_a_replaced_card_does_not_see_its_successor_enter():
    board = [*blanks(building, 4), building("P", "points_on_building")]
    assert Scene(hand=[building("X")], board=board).push("play X", "replace P").me.marker == 0


BONUS_COUNTS = {
    "creature": 5,
    "building": 3,
    "spell": 2,
    "pair": 3,
    "coral": 6,
    "tier3": 1,
    "reef": 4,
    "kelp": 3,
    "trench": 1,
    "open": 0,
    "same_habitat": 3,
    "habitat_kind": 3,
}


@pytest.mark.parametrize("bonus_per", Bonus)
def test_a_bonus_counts_among_its_owners_own(bonus_per):
    board = [
        creature("X", habitat=Habitat.REEF, bonus=10, bonus_per=bonus_per),
        *(creature(name, habitat=Habitat.REEF) for name in "AB"),
        *(creature(name, habitat=Habitat.KELP) for name in "CD"),
        building("E", habitat=Habitat.REEF),
        building("F", habitat=Habitat.KELP, tier=2),
        building("G", habitat=Habitat.TRENCH, tier=3),
        *blanks(spell, 2),
    ]
    scene = Scene(board=board, rival_board=[building("R", tier=3)], hand=[building("H")], spent=1)
    assert scene.score == 5 + 10 * BONUS_COUNTS[bonus_per]


def test_a_spell_has_no_habitat_to_share():
    assert Scene(board=[spell("S", bonus_per="same_habitat"), spell("T"), creature("C")]).score == 1


def test_cards_with_no_habitat_share_none_and_add_no_kind():
    board = [
        creature("X", habitat=None, bonus_per="same_habitat"),
        building("Y", habitat=None, bonus=10, bonus_per="habitat_kind"),
        building("Z"),
    ]
    assert Scene(board=board).score == 1 + 10

from dataclasses import replace

import pytest

from aquatica.cards import Ability, Bonus, ability_text, card_name, points_text
from aquatica.text.i18n import use_language


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("C01", "On play: recover 1 spent coral."),
        ("C09", "On play, you may pay 2: gain 2 points."),
        ("C12", "On play at level 2+: recover 2 spent corals."),
        ("B13", "Ongoing: 2 points when you buy."),
        ("C15", "From level 2: buying costs 1 less (at least 1)."),
    ],
)
def test_ability_text_gives_the_time_the_level_the_cost_and_the_effect(draft, card, text):
    assert ability_text(draft[card]) == text


def test_points_text_shows_fixed_and_variable_points(draft):
    texts = [points_text(draft[card]) for card in ("C17", "C37", "C21")]
    assert texts == ["3", "3 per reef card", "1 + 1 per reef card"]


@pytest.mark.parametrize("code", ["en", "fa"])
def test_no_two_abilities_or_bonuses_read_alike(draft, code):
    card = draft["C05"]
    with use_language(code):
        assert len({ability_text(replace(card, ability=ability)) for ability in Ability}) == 20
        assert len({points_text(replace(card, bonus_per=bonus)) for bonus in Bonus}) == 12


def test_a_missing_name_falls_back_to_the_other_language_and_then_the_id(draft):
    card = draft["C24"]
    with use_language("fa"):
        assert card_name(card) == "دلفین"
        assert card_name(replace(card, name_fa="")) == "Dolphin"
        assert card_name(replace(card, name="", name_fa="")) == "C24"

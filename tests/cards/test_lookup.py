import pytest

from aquatica.cards import AmbiguousCardError, UnknownCardError, builtin_sets, find_card


@pytest.mark.parametrize(
    "typed",
    ["C05", "c5", " c 005", "C۵", "clownfish", "CLOWN", "دلقک\u200cماهی", "دلقك ماهي", "\u200fدلق"],
)
def test_a_card_is_found_by_id_name_or_unique_start(draft, typed):
    assert find_card(draft, typed).id == "C05"


@pytest.mark.parametrize("name", builtin_sets())
def test_every_shipped_name_finds_its_own_card(name):
    cards = builtin_sets()[name]
    for card in cards:
        assert find_card(cards, card.name) is find_card(cards, card.name_fa) is card


def test_a_shared_start_is_ambiguous_unless_only_one_of_them_is_at_hand(draft):
    with pytest.raises(AmbiguousCardError, match="C01 Sea Otter, C22 Seahorse"):
        find_card(draft, "sea")
    assert find_card(draft, "sea", among=["C22", "C03"]).id == "C22"
    assert find_card(draft, "kraken", among=["C22"]).id == "C43"


def test_an_unknown_card_gets_the_nearest_name(draft):
    with pytest.raises(UnknownCardError, match="did you mean Kraken"):
        find_card(draft, "craken")
    with pytest.raises(UnknownCardError):
        find_card(draft, "")

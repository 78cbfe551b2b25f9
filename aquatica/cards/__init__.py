"""Cards and house rules: the data that a game is set up from."""

from aquatica.cards.card_file import cards_to_csv, parse_cards
from aquatica.cards.house_rules import RULE_VALUES, HouseRuleError, HouseRules
from aquatica.cards.library import builtin_sets, load_cards, standard_cards
from aquatica.cards.lookup import AmbiguousCardError, UnknownCardError, find_card
from aquatica.cards.model import Ability, Bonus, Card, CardSet, Habitat, Kind
from aquatica.cards.problems import CardFileError
from aquatica.cards.wording import ability_text, card_name, habitat_name, kind_name, points_text

__all__ = [
    "RULE_VALUES",
    "Ability",
    "AmbiguousCardError",
    "Bonus",
    "Card",
    "CardFileError",
    "CardSet",
    "Habitat",
    "HouseRuleError",
    "HouseRules",
    "Kind",
    "UnknownCardError",
    "ability_text",
    "builtin_sets",
    "card_name",
    "cards_to_csv",
    "find_card",
    "habitat_name",
    "kind_name",
    "load_cards",
    "parse_cards",
    "points_text",
    "standard_cards",
]

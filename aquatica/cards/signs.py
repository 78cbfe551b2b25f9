"""A card's ability and bonus as a row of icons with numbers, read from left to right."""

from typing import NamedTuple

from aquatica.cards.model import Ability, Bonus, Card
from aquatica.text.i18n import _


class Sign(NamedTuple):
    """Drawn as its text, then its icon. Either may be empty."""

    text: str
    icon: str


_THEN = Sign("", "then")

_EFFECTS = {
    Ability.NONE: [],
    Ability.GAIN_POINTS: [Sign("+{n}", "points")],
    Ability.RECOVER: [Sign("{n}", "recover")],
    Ability.GAIN_CORAL: [Sign("+{n}", "coral")],
    Ability.DRAIN: [Sign("", "opponents"), Sign("−{n}", "coral")],
    Ability.STEAL: [Sign("", "steal"), Sign("{n}", "points")],
    Ability.DISCARD_FOR_POINTS: [Sign("", "trash"), _THEN, Sign("+{n}", "points")],
    Ability.TAKE_CARD: [Sign("", "take"), Sign("", "tier{tier}")],
    Ability.EXTRA_ACTION: [Sign("+{n}", "action")],
    Ability.BUY_DISCOUNT: [Sign("", "buy"), Sign("−{n}", "coral")],
    Ability.PLAY_DISCOUNT: [Sign("", "play"), Sign("−{n}", "coral")],
    Ability.SPELL_DISCOUNT: [Sign("", "spell"), Sign("−{n}", "coral")],
    Ability.INCOME: [Sign("", "each-turn"), _THEN, Sign("{n}", "recover")],
    Ability.POINTS_EACH_TURN: [Sign("", "each-turn"), _THEN, Sign("+{n}", "points")],
    Ability.CREATURE_SLOT: [Sign("", "ongoing"), Sign("+{n}", "slot")],
    Ability.WARD: [Sign("", "ongoing"), Sign("", "ward")],
    Ability.POINTS_ON_BUY: [Sign("", "buy"), _THEN, Sign("+{n}", "points")],
    Ability.POINTS_ON_RECOVER: [Sign("", "recover"), _THEN, Sign("+{n}", "points")],
    Ability.POINTS_ON_CREATURE: [Sign("", "creature"), _THEN, Sign("+{n}", "points")],
    Ability.POINTS_ON_BUILDING: [Sign("", "building"), _THEN, Sign("+{n}", "points")],
}

_BONUS_ICONS = {Bonus.SAME_HABITAT: "same-habitat", Bonus.HABITAT_KIND: "habitats"}
"""Every other bonus has an icon of its own name."""


def ability_signs(card: Card) -> list[Sign]:
    """The level that the ability needs, when it works, what it costs, and what it does."""
    signs = []
    if card.ability and card.ability_level > 1:
        signs.append(Sign(f"{card.ability_level}+", "level"))
    if card.ability.on_play:
        signs.append(Sign("", "on-play"))
    if card.ability_cost:
        signs += [Sign(str(card.ability_cost), "coral"), _THEN]
    return signs + [
        Sign(text.format(n=card.amount), icon.format(tier=min(card.amount, 3)))
        for text, icon in _EFFECTS[card.ability]
    ]


def bonus_signs(card: Card) -> list[Sign]:
    """What the card scores on top of its fixed points."""
    if card.bonus_per is None:
        return []
    counted = _BONUS_ICONS.get(card.bonus_per, card.bonus_per.value)
    return [Sign(str(card.bonus), "points"), Sign("×", counted)]


def legend() -> list[tuple[str, str]]:
    """Each icon that a card can bear, with its meaning in the current language."""
    return [
        ("coral", _("corals; in a bonus, your ready ones")),
        ("points", _("points")),
        ("level", _("the level needed")),
        ("creature", _("creature")),
        ("building", _("building")),
        ("spell", _("spell")),
        ("reef", _("reef")),
        ("kelp", _("kelp")),
        ("trench", _("trench")),
        ("open", _("open sea")),
        ("on-play", _("once, when you play this card")),
        ("ongoing", _("while this card is in play")),
        ("each-turn", _("at the start of each of your turns")),
        ("then", _("what is on the left brings what is on the right")),
        ("buy", _("when you buy a card")),
        ("play", _("when you play a card")),
        ("recover", _("recover spent corals")),
        ("opponents", _("each opponent spends corals")),
        ("steal", _("steal from each opponent's marker")),
        ("ward", _("opponents cannot drain you or steal from you")),
        ("action", _("take another main action")),
        ("take", _("take a face-up card free, up to the tier shown")),
        ("trash", _("discard a card from your hand")),
        ("slot", _("room for more creatures")),
        ("discard", _("can be swapped for any face-up card")),
        ("tier1", _("a card of tier 1")),
        ("tier2", _("a card of tier 2")),
        ("tier3", _("a card of tier 3")),
        ("pair", _("a pair of a creature and a building")),
        ("same-habitat", _("another card of this card's habitat")),
        ("habitats", _("each different habitat")),
    ]

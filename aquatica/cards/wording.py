"""What a card says, generated from its data in the current language."""

from aquatica.cards.model import Ability, Bonus, Card, Habitat, Kind
from aquatica.text.i18n import N_, _, language, ngettext

_KINDS = {Kind.CREATURE: N_("creature"), Kind.BUILDING: N_("building"), Kind.SPELL: N_("spell")}
_HABITATS = {
    Habitat.REEF: N_("reef"),
    Habitat.KELP: N_("kelp"),
    Habitat.TRENCH: N_("trench"),
    Habitat.OPEN: N_("open sea"),
}
_BONUSES = {
    Bonus.CREATURE: N_("{n} per creature"),
    Bonus.BUILDING: N_("{n} per building"),
    Bonus.SPELL: N_("{n} per spell"),
    Bonus.PAIR: N_("{n} per creature-building pair"),
    Bonus.CORAL: N_("{n} per ready coral"),
    Bonus.TIER3: N_("{n} per tier-3 card"),
    Bonus.REEF: N_("{n} per reef card"),
    Bonus.KELP: N_("{n} per kelp card"),
    Bonus.TRENCH: N_("{n} per trench card"),
    Bonus.OPEN: N_("{n} per open-sea card"),
    Bonus.SAME_HABITAT: N_("{n} per other card of its habitat"),
    Bonus.HABITAT_KIND: N_("{n} per different habitat"),
}


def card_name(card: Card) -> str:
    """The card's name in the current language, else in the other, else its id."""
    if language() == "fa":
        return card.name_fa or card.name or card.id
    return card.name or card.name_fa or card.id


def kind_name(kind: Kind) -> str:
    return _(_KINDS[kind])


def flavour_text(card: Card) -> str:
    """In the language of the moment, if the card has it in that."""
    return (card.text_fa or card.text) if language() == "fa" else (card.text or card.text_fa)


def habitat_name(habitat: Habitat) -> str:
    return _(_HABITATS[habitat])


def type_text(card: Card) -> str:
    """The card's kind, tier and habitat: `tier-2 creature, reef`."""
    if card.kind is Kind.SPELL:
        return kind_name(card.kind)
    if card.habitat is None:
        return _("tier-{tier} {kind}").format(tier=card.tier, kind=kind_name(card.kind))
    return _("tier-{tier} {kind}, {habitat}").format(
        tier=card.tier, kind=kind_name(card.kind), habitat=habitat_name(card.habitat)
    )


def points_text(card: Card) -> str:
    """What the card scores: `3`, `2 per reef card` or `1 + 2 per reef card`."""
    if card.bonus_per is None:
        return str(card.points)
    bonus = _(_BONUSES[card.bonus_per]).format(n=card.bonus)
    return _("{points} + {bonus}").format(points=card.points, bonus=bonus) if card.points else bonus


def ability_text(card: Card) -> str:
    """When the card's ability works, what it does, and what it costs. Empty if it has none."""
    if not card.ability:
        return ""
    needs_level = card.ability_level > 1
    if card.ability.ongoing:
        frame = _("From level {level}: {effect}.") if needs_level else _("Ongoing: {effect}.")
    elif card.ability_cost and needs_level:
        frame = _("On play at level {level}+, you may pay {cost}: {effect}.")
    elif card.ability_cost:
        frame = _("On play, you may pay {cost}: {effect}.")
    else:
        frame = (
            _("On play at level {level}+: {effect}.") if needs_level else _("On play: {effect}.")
        )
    effect = _effect(card.ability, card.amount).format(n=card.amount)
    return frame.format(level=card.ability_level, cost=card.ability_cost, effect=effect)


def abilities_text(card: Card) -> str:
    """The card's ability, and whether it can be swapped."""
    swaps = card.discard_symbol and card.kind is not Kind.SPELL
    return " ".join(filter(None, [ability_text(card), _("Can be swapped.") if swaps else ""]))


def _effect(ability: Ability, n: int) -> str:
    match ability:
        case Ability.NONE:
            return ""
        case Ability.GAIN_POINTS:
            return ngettext("gain {n} point", "gain {n} points", n)
        case Ability.RECOVER:
            return ngettext("recover {n} spent coral", "recover {n} spent corals", n)
        case Ability.GAIN_CORAL:
            return ngettext("gain {n} new coral", "gain {n} new corals", n)
        case Ability.DRAIN:
            return ngettext("each opponent spends {n} coral", "each opponent spends {n} corals", n)
        case Ability.STEAL:
            return ngettext(
                "steal {n} marker point from each opponent",
                "steal {n} marker points from each opponent",
                n,
            )
        case Ability.EXTRA_ACTION:
            return _("take another main action")
        case Ability.DISCARD_FOR_POINTS:
            return ngettext("discard a card for {n} point", "discard a card for {n} points", n)
        case Ability.TAKE_CARD if n == 1:
            return _("take a face-up tier-1 card free")
        case Ability.TAKE_CARD if n == 2:
            return _("take a face-up card of tier 1 or 2 free")
        case Ability.TAKE_CARD:
            return _("take any face-up card free")
        case Ability.BUY_DISCOUNT:
            return _("buying costs {n} less (at least 1)")
        case Ability.PLAY_DISCOUNT:
            return _("playing costs {n} less (at least 1)")
        case Ability.SPELL_DISCOUNT:
            return _("spells cost {n} less (at least 1)")
        case Ability.INCOME:
            return ngettext("recover {n} coral each turn", "recover {n} corals each turn", n)
        case Ability.POINTS_EACH_TURN:
            return ngettext("{n} point each turn", "{n} points each turn", n)
        case Ability.CREATURE_SLOT:
            return ngettext("room for {n} more creature", "room for {n} more creatures", n)
        case Ability.WARD:
            return _("opponents cannot drain you or steal from you")
        case Ability.POINTS_ON_BUY:
            return ngettext("{n} point when you buy", "{n} points when you buy", n)
        case Ability.POINTS_ON_RECOVER:
            return ngettext("{n} point per recover move", "{n} points per recover move", n)
        case Ability.POINTS_ON_CREATURE:
            return ngettext(
                "{n} point per creature you play later", "{n} points per creature you play later", n
            )
        case Ability.POINTS_ON_BUILDING:
            return ngettext(
                "{n} point per building you play later", "{n} points per building you play later", n
            )

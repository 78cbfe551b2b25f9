"""What an ongoing ability does, and how often the futures go on to use it."""

from aquatica.cards import Ability, Card
from aquatica.coach.contrast import Contrast
from aquatica.text.i18n import N_, _, ngettext

LEAST_USES = 0.75
"""An ongoing ability is an argument if it is used so often in the rest of the game."""
_LASTING = {
    Ability.SPELL_DISCOUNT: ("spell", N_("{card} makes every spell {n} cheaper")),
    Ability.BUY_DISCOUNT: ("buy", N_("{card} makes every buy {n} cheaper")),
    Ability.PLAY_DISCOUNT: ("turn", N_("{card} makes every play {n} cheaper")),
    Ability.INCOME: ("turn", N_("{card} recovers {n} for you every turn")),
    Ability.POINTS_EACH_TURN: ("turn", N_("{card} scores {n} every turn")),
    Ability.POINTS_ON_BUY: ("buy", N_("{card} scores {n} for every buy")),
    Ability.POINTS_ON_RECOVER: ("recover", N_("{card} scores {n} for every recover")),
    Ability.POINTS_ON_CREATURE: ("creature", N_("{card} scores {n} for every later creature")),
    Ability.POINTS_ON_BUILDING: ("building", N_("{card} scores {n} for every later building")),
}
"""For an ongoing ability: what it is used on, as a key of `Prospects.counts`, and what it does."""


def lasting_use(c: Contrast, card: Card) -> str:
    """Empty unless the futures use it. Only a card that is in play can count on all those uses."""
    if card.ability not in _LASTING:
        return ""
    used_on, effect = _LASTING[card.ability]
    if c.turn.own.counts[used_on] < LEAST_USES:
        return ""
    effect = _(effect).format(card=c.name(card.id), n=card.amount)
    if card.id in c.turn.end.hand:
        return _("Once in play, {effect}.").format(effect=effect)
    return with_uses(effect, used_on, c.turn.own.counts[used_on])


def with_uses(effect: str, used_on: str, mean: float) -> str:
    n = round(mean)
    ahead = {
        "spell": ngettext("{n} spell", "{n} spells", n),
        "buy": ngettext("{n} buy", "{n} buys", n),
        "creature": ngettext("{n} creature", "{n} creatures", n),
        "building": ngettext("{n} building", "{n} buildings", n),
        "recover": ngettext("{n} recover", "{n} recovers", n),
        "turn": ngettext("{n} turn", "{n} turns", n),
    }[used_on]
    return _("{effect}, with about {uses} to come.").format(effect=effect, uses=ahead.format(n=n))

"""Card sets such as people might write, for the general net to learn from."""

import random
from dataclasses import replace

from aquatica.cards import Ability, Bonus, Card, CardSet, Habitat, Kind, load_cards

_ABILITIES = [ability for ability in Ability if ability is not Ability.CREATURE_SLOT]
_BONUSES = [*Bonus, *[Bonus.SAME_HABITAT] * 4]
_ONE_OFF = (Ability.GAIN_POINTS, Ability.RECOVER, Ability.DISCARD_FOR_POINTS)
_EFFECT = ("ability", "amount", "ability_cost", "ability_level")
_SCORING = ("points", "bonus", "bonus_per")


def random_set(chance: random.Random) -> CardSet:
    """Mostly one written from nothing, and sometimes an older shipped set, reshuffled."""
    if chance.random() < 0.2:
        cards = load_cards(chance.choice(["draft", "standard-1", "standard-2"]))
        return reshuffled(cards, chance, within_tiers=chance.random() < 0.6)
    style = _Style(chance)
    size = chance.choice([1.0, 1.0, 1.0, chance.uniform(0.65, 1.2)])
    kinds = [(Kind.CREATURE, tier) for tier in (1, 2, 3) for _ in range(round(16 * size))]
    kinds += [(Kind.BUILDING, tier) for tier in (1, 2, 3) for _ in range(round(12 * size))]
    kinds += [(Kind.SPELL, 0)] * round(18 * size)
    return CardSet("random", tuple(style.card(f"X{n:03}", *kind) for n, kind in enumerate(kinds)))


def reshuffled(cards: CardSet, chance: random.Random, within_tiers: bool) -> CardSet:
    """The same cards, with their abilities and their scoring dealt out anew within each kind."""
    groups: dict[object, list[Card]] = {}
    for card in cards:
        groups.setdefault((card.kind, within_tiers and card.tier), []).append(card)
    dealt = {}
    for group in groups.values():
        effects, scorings = (chance.sample(group, len(group)) for _ in range(2))
        for card, effect, scoring in zip(group, effects, scorings, strict=True):
            fields = {name: getattr(effect, name) for name in _EFFECT}
            fields |= {name: getattr(scoring, name) for name in _SCORING}
            dealt[card.id] = replace(card, **fields)
    return CardSet("reshuffled", tuple(dealt[card.id] for card in cards))


class _Style:
    """One author's habits: how dear and how strong cards are, and which abilities are common."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._cost, self._play_cost, self._power = (chance.uniform(0.7, 1.4) for _ in range(3))
        self._bonuses, self._swaps = chance.uniform(0.5, 1.4), chance.uniform(0, 0.25)
        self._slots = chance.uniform(0, 0.14)
        self._liking = {ability: chance.expovariate(1) + 0.3 for ability in _ABILITIES}
        self._liking[Ability.NONE] *= 3
        self._liking[Ability.POINTS_EACH_TURN] /= 2

    def card(self, card_id: str, kind: Kind, tier: int) -> Card:
        chance, rank = self._chance, tier or self._chance.choice([2, 3])
        habitat = chance.choice(list(Habitat)) if tier and chance.random() < 0.95 else None
        bonus, bonus_per = 0, None
        if chance.random() < self._bonuses * (0.7, 0.12, 0.35, 0.55)[tier]:
            bonus = max(1, self._about(self._power * (0.6 * rank if tier else 1.1)))
            own = habitat and chance.random() < 0.3
            bonus_per = Bonus(habitat) if habitat and own else chance.choice(_BONUSES)
        ability = self._ability(kind, rank)
        strength = rank + 0.5 if ability in _ONE_OFF else 0.6 + 0.5 * rank * bool(tier)
        amount = max(1, self._about(strength * self._power))
        if ability in (Ability.POINTS_EACH_TURN, Ability.CREATURE_SLOT, Ability.WARD):
            amount = 1 + (chance.random() < 0.1)
        extra = 2 * (ability is Ability.CREATURE_SLOT)
        return Card(
            id=card_id,
            kind=kind,
            tier=tier,
            habitat=habitat,
            cost=max(1, self._about(self._cost * (1.15 * tier or 2.3 * rank + extra))),
            level=min(5, max(1, round(chance.gauss(1.8 * rank - 0.7, 0.6)))),
            play_cost=self._about(self._play_cost * (1.3 * tier - 0.3 + extra)) if tier else 0,
            points=self._about(self._power * (0.5 if bonus else 1.1 * rank)),
            bonus=bonus,
            bonus_per=bonus_per,
            discard_symbol=bool(tier) and chance.random() < self._swaps,
            ability=ability,
            amount=min(amount, ability.largest_amount),
            ability_cost=chance.choice([0, 0, 0, 0, 1, 2]) * ability.on_play,
            ability_level=chance.randint(2, 5) if ability and chance.random() < 0.07 else 0,
        )

    def _ability(self, kind: Kind, rank: int) -> Ability:
        if kind is not Kind.CREATURE and self._chance.random() < self._slots * (rank / 3) ** 3 * 2:
            return Ability.CREATURE_SLOT
        fitting = [one for one in _ABILITIES if kind is not Kind.SPELL or not one.on_play]
        return self._chance.choices(fitting, [self._liking[one] for one in fitting])[0]

    def _about(self, mean: float) -> int:
        return max(0, round(self._chance.gauss(mean, 0.3 + 0.22 * mean)))

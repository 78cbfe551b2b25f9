"""Where a score came from, and the way to win that this shows."""

from collections import Counter

from aquatica.cards import Bonus, CardSet, Habitat, Kind
from aquatica.game import ScoreSheet

HABITATS, SPELLS, MARKER, OTHER = SOURCES = ("habitats", "spells", "marker", "other card points")
"""With the level, these add up to the score. A spell's points are all the spells'."""

RACE = "a race to level 6"
WAYS = (
    *(f"the habitat {habitat}" for habitat in Habitat),
    *("spells", "points from abilities", "corals", "strong cards", RACE),
)
_BY_HABITAT = {*map(Bonus, Habitat), Bonus.SAME_HABITAT, Bonus.HABITAT_KIND}
_CORALS_SHARE = 0.2
_RACE_TURNS = 14


def sources_of(cards: CardSet, sheet: ScoreSheet) -> Counter[str]:
    points = Counter({MARKER: sheet.marker})
    for line in sheet.cards:
        card = cards[line.card]
        if card.kind is Kind.SPELL:
            points[SPELLS] += line.total
        else:
            points[OTHER] += line.points
            points[HABITATS if card.bonus_per in _BY_HABITAT else OTHER] += line.bonus
    return points


def way_of(cards: CardSet, sheet: ScoreSheet, turns: float) -> str:
    """A race, if level 6 came early; corals, if they gave a fifth; or else the largest source."""
    if sheet.level >= 6 and turns <= _RACE_TURNS:
        return RACE
    by_coral = sum(line.bonus for line in sheet.cards if cards[line.card].bonus_per is Bonus.CORAL)
    if by_coral and by_coral >= _CORALS_SHARE * sheet.total:
        return "corals"
    [(source, _points)] = sources_of(cards, sheet).most_common(1)
    habitats = Counter(cards[line.card].habitat for line in sheet.cards if cards[line.card].habitat)
    if source == HABITATS and habitats:
        return f"the habitat {habitats.most_common(1)[0][0]}"
    return {SPELLS: "spells", MARKER: "points from abilities"}.get(source, "strong cards")

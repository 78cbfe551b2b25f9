"""How the winners of many games scored, and what a head start would have changed."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from aquatica.arena.balance.sources import SOURCES, WAYS, sources_of, way_of
from aquatica.arena.balance.summary import Summary
from aquatica.cards.house_rules import MAX_HEAD_START
from aquatica.engine import Setup
from aquatica.stats import Estimate, Shares

BEST_CARDS = 8


@dataclass(frozen=True)
class Winners:
    median_score: int
    shares: dict[str, Estimate]
    """Each source's share of a winner's points."""
    leads: dict[str, Estimate]
    """The share of wins in which each source is the largest."""
    ways: dict[str, Estimate]
    best_cards: dict[str, float]
    """Those that scored most on winners' boards, with their shares of all the winners' points."""
    head_start: int
    """The one that would have made the seats most even, had the games gone as they did."""


class WinnersTally:
    """Of a shared win, the winner is taken to be the earliest seat."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._shares = {source: Shares() for source in SOURCES}
        self._leads = {source: Shares() for source in SOURCES}
        self._ways = {way: Shares() for way in WAYS}
        self._scores, self._card_points = Counter[int](), Counter[str]()
        self._leads_over_first = Counter[tuple[int, ...]]()

    def add(self, game: Summary) -> None:
        sheet, cards = max(game.sheets, key=lambda sheet: sheet.total), self._setup.cards
        points, way = sources_of(cards, sheet), way_of(cards, sheet, game.turns)
        largest = [source for source in SOURCES if points[source] == max(points.values())]
        for source in SOURCES:
            self._shares[source].add(points[source] / max(1, sheet.total))
            self._leads[source].add((source in largest) / len(largest))
        for name, shares in self._ways.items():
            shares.add(name == way)
        self._scores[sheet.total] += 1
        self._card_points.update({line.card: line.total for line in sheet.cards})
        self._leads_over_first[tuple(one.total - game.sheets[0].total for one in game.sheets)] += 1

    def winners(self) -> Winners:
        scores = sorted(self._scores.elements())
        best = self._card_points.most_common(BEST_CARDS)
        return Winners(
            scores[len(scores) // 2],
            {name: shares.estimate() for name, shares in self._shares.items()},
            {name: shares.estimate() for name, shares in self._leads.items()},
            {name: shares.estimate() for name, shares in self._ways.items()},
            {card: points / max(1, sum(scores)) for card, points in best},
            min(range(MAX_HEAD_START + 1), key=self._unevenness),
        )

    def _unevenness(self, head_start: int) -> float:
        more = (head_start - self._setup.rules.head_start) * np.arange(self._setup.players)
        scores = np.array(list(self._leads_over_first)) + more
        wins = scores == scores.max(axis=1, keepdims=True)
        games = list(self._leads_over_first.values())
        shares = np.average(wins / wins.sum(axis=1, keepdims=True), axis=0, weights=games)
        return float(np.abs(shares - 1 / self._setup.players).max())

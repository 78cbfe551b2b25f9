"""The statistics of many self-play games. Each game has its own deal, so they are independent."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

from aquatica.arena.balance.summary import ACTIONS, Summary
from aquatica.arena.balance.winners import Winners, WinnersTally
from aquatica.cards import Card, Habitat
from aquatica.engine import Setup
from aquatica.stats import Estimate, Mean, Shares

ENDINGS = ("level", "tier3", "spells", "stalled")

RARELY = 0.03
NEARLY_ALWAYS = 0.85
DECISIVE = 0.10
"""A card that is worth this much chance to win, beyond doubt, decides games by the draw."""


@dataclass(frozen=True)
class CardMeasures:
    card: Card
    played: Estimate
    """The share of games in which anyone played or cast it."""
    wins_when_played: Estimate
    """Not its effect: a player who can afford a dear card is often ahead already."""
    holding: Estimate
    """The chance to win of a seat that got it blind, less that with another card of its tier.

    Chance chose the card, so this is its effect. Nobody is given a spell, so those have none.
    """

    @property
    def flag(self) -> Literal["dead", "dominant"] | None:
        if self.played.value < RARELY:
            return "dead"
        if self.played.value > NEARLY_ALWAYS or self.holding.low > DECISIVE:
            return "dominant"
        return None


@dataclass(frozen=True)
class Measures:
    setup: Setup
    games: int
    seats: list[Estimate]
    turns: Estimate
    lengths: dict[int, int]
    """How many games lasted each whole number of turns a player."""
    margin: Estimate
    endings: dict[str, Estimate]
    actions: dict[str, Estimate]
    """Each one's share of a game's main actions and casts."""
    habitats: dict[str, Estimate]
    cards: list[CardMeasures]
    winners: Winners


class Tally:
    """Running sums over games, so that any number of them fits in memory."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._seats = [Shares() for _ in range(setup.players)]
        self._actions = {verb: Shares() for verb in ACTIONS}
        self._habitats = {habitat: Shares() for habitat in Habitat}
        self._turns, self._margin = Mean(), Mean()
        self._lengths: Counter[int] = Counter()
        self._endings: Counter[str] = Counter()
        self._played: defaultdict[str, Shares] = defaultdict(Shares)
        self._given: defaultdict[str, Shares] = defaultdict(Shares)
        self._winners = WinnersTally(setup)
        self.games = 0

    def add(self, game: Summary) -> None:
        self.games += 1
        self._winners.add(game)
        self._turns.add(game.turns)
        self._margin.add(game.margin)
        self._lengths[int(game.turns + 0.5)] += 1
        self._endings[game.ending] += 1
        for shares, won in zip(self._seats, game.wins, strict=True):
            shares.add(won)
        all_actions = sum(game.actions.values())
        for verb, shares in self._actions.items():
            shares.add(game.actions[verb] / all_actions)
        for habitat, shares in self._habitats.items():
            shares.add(game.leading.get(habitat, 0.0))
        for card, seat in game.played.items():
            self._played[card].add(game.wins[seat])
        for card, seat in game.given.items():
            self._given[card].add(game.wins[seat])

    def measures(self) -> Measures:
        return Measures(
            setup=self._setup,
            games=self.games,
            seats=[shares.estimate() for shares in self._seats],
            turns=self._turns.estimate(),
            lengths=dict(sorted(self._lengths.items())),
            margin=self._margin.estimate(),
            endings={ending: self._how_often(self._endings[ending]) for ending in ENDINGS},
            actions={str(verb): shares.estimate() for verb, shares in self._actions.items()},
            habitats={str(name): shares.estimate() for name, shares in self._habitats.items()},
            cards=[self._card(card) for card in self._setup.cards],
            winners=self._winners.winners(),
        )

    def _card(self, card: Card) -> CardMeasures:
        played = self._played[card.id]
        peers = (peer for peer in self._setup.cards if peer.tier == card.tier and peer != card)
        usual = sum((self._given[peer.id] for peer in peers), Shares()).estimate().value
        holding = self._given[card.id].estimate().map(lambda chance: chance - usual)
        return CardMeasures(card, self._how_often(played.count), played.estimate(), holding)

    def _how_often(self, count: int) -> Estimate:
        return Shares(self.games, total=count, squares=count).estimate()

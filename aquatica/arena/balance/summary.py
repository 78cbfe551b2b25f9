"""The few facts about a finished game that a balance report needs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from aquatica.cards import CardSet, Habitat
from aquatica.game import ScoreSheet, Step, Verb

ACTIONS = (Verb.PLAY, Verb.BUY, Verb.RECOVER, Verb.SWAP, Verb.PASS, Verb.CAST)


@dataclass(frozen=True)
class Summary:
    """Seats count from 0 here, as places in `wins`."""

    wins: tuple[float, ...]
    sheets: tuple[ScoreSheet, ...]
    margin: int
    """The best score less the second best."""
    ending: str
    turns: float
    """For each player, on average."""
    actions: dict[Verb, int]
    played: dict[str, int]
    """The seat that played or cast each card."""
    given: dict[str, int]
    """The seat that was dealt each card or drew it blind, and so had no say in which it was."""
    leading: dict[Habitat, float]
    """The habitat with most cards on the winner's board. Ties share the 1."""


def summarise(
    cards: CardSet,
    hands: Sequence[Iterable[str]],
    history: Sequence[Step],
    sheets: Sequence[ScoreSheet],
    ending: str,
) -> Summary:
    """`hands` are those that were dealt."""
    scores = [sheet.total for sheet in sheets]
    given = {card: seat for seat, hand in enumerate(hands) for card in hand}
    played: dict[str, int] = {}
    replaced = set()
    for seat, move, revealed in history:
        if move.verb is Verb.DRAW and revealed:
            given[revealed] = seat - 1
        elif move.verb in (Verb.PLAY, Verb.CAST) and move.card:
            played[move.card] = seat - 1
        elif move.verb is Verb.REPLACE:
            replaced.add(move.card)

    wins = tuple((score == max(scores)) / scores.count(max(scores)) for score in scores)
    leading: dict[Habitat, float] = {}
    for winner in (seat for seat, won in enumerate(wins) if won):
        board = (card for card, seat in played.items() if seat == winner and card not in replaced)
        counts = Counter(habitat for card in board if (habitat := cards[card].habitat))
        leaders = [habitat for habitat in counts if counts[habitat] == max(counts.values())]
        for habitat in leaders:
            leading[habitat] = leading.get(habitat, 0.0) + wins[winner] / len(leaders)

    verbs = Counter(step.move.verb for step in history)
    seats = [step.seat for step in history]
    turns = 1 + sum(seat != after for seat, after in pairwise(seats))
    best, second = sorted(scores, reverse=True)[:2]
    return Summary(
        wins=wins,
        sheets=tuple(sheets),
        margin=best - second,
        ending=ending,
        turns=turns / len(scores),
        actions={verb: verbs[verb] for verb in ACTIONS},
        played=played,
        given=given,
        leading=leading,
    )

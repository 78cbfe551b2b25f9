"""The player's marked decisions across games, sorted into kinds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aquatica.bots import Bot
from aquatica.coach.review import Decision, Progress, review
from aquatica.errors import AquaticaError
from aquatica.game import Game, Verb
from aquatica.session.history import Result
from aquatica.text.i18n import N_

KINDS = {
    "missed win": N_("Passing over a sure win"),
    "sure loss": N_("Walking into a sure loss"),
    "spells": N_("When to cast, and which spell"),
    "recovering early": N_("Recovering too early"),
    "recovering late": N_("Recovering too late"),
    "buying": N_("What to buy, and when"),
    "playing": N_("Which card to play"),
    "drawing": N_("Which pile to draw from, or card to take"),
    "giving up": N_("Which card to give up"),
    "abilities": N_("Using an ability"),
}
_BY_VERB = {
    Verb.CAST: "spells",
    **dict.fromkeys((Verb.BUY, Verb.SWAP), "buying"),
    **dict.fromkeys((Verb.DRAW, Verb.TAKE), "drawing"),
    **dict.fromkeys((Verb.DISCARD, Verb.REPLACE), "giving up"),
    **dict.fromkeys((Verb.USE, Verb.SKIP), "abilities"),
}


@dataclass(frozen=True)
class Reviewed:
    result: Result
    mean_loss: float
    points_lost: float
    """A turn."""
    marked: list[Decision]


def reviewed(
    played: Sequence[Result], coach: Bot, progress: Progress | None, seed: int = 0
) -> Iterator[Reviewed]:
    """The person's own decisions in each game. Reviews are kept, so only new games take time."""
    for number, result in enumerate(played):

        def report(done: int, total: int, before: int = number) -> None:
            if progress:
                progress(100 * before + 100 * done // max(1, total), 100 * len(played))

        try:
            game = Game.load(result.path)
        except AquaticaError:  # deleted or damaged since it was listed
            continue
        if not game.over or any(one.seats[result.seat - 1] for one in result.card.sittings):
            continue  # its cards are still hidden, or some of the decisions are a bot's
        found = review(game, coach, seed, seats=[result.seat], progress=report, keep=True)
        own = found.seats[result.seat - 1]
        if own.mean_loss is not None:
            yield Reviewed(result, own.mean_loss, own.points_lost or 0.0, found.marked())


def kind_of(decision: Decision) -> str:
    """A key of KINDS."""
    assert decision.comparison
    made, best = decision.move.verb, decision.comparison.best.move.verb
    if decision.comparison.misses_a_win:
        return "missed win"
    if decision.comparison.walks_into_a_loss:
        return "sure loss"
    if Verb.RECOVER in (made, best) and Verb.CAST not in (made, best):
        return "recovering early" if made == Verb.RECOVER else "recovering late"
    return next((kind for verb, kind in _BY_VERB.items() if verb in (made, best)), "playing")

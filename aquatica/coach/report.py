"""A review in words, for the terminal and the page alike."""

from collections.abc import Sequence

from aquatica.coach.luck import ChanceEvent
from aquatica.coach.review import Decision, Review, SeatReview
from aquatica.coach.verdicts import Mark, mark_name
from aquatica.coach.wording import signed_percent
from aquatica.game import Verb
from aquatica.game.narrate import card_label, describe_move
from aquatica.text.i18n import _

SIGNS = {Mark.INACCURACY: "?!", Mark.MISTAKE: "?", Mark.BLUNDER: "??"}


def summary_rows(review: Review) -> list[tuple[str, list[str]]]:
    """Each measure's name, and its value for every seat."""

    def rated(seat: SeatReview, value: object) -> str:
        return str(value) if seat.decisions else "–"

    def count(mark: Mark) -> list[str]:
        return [rated(seat, seat.marks[mark]) for seat in seats]

    seats = review.seats
    return [
        (_("Score"), [str(score) for score in review.game.scores]),
        (_("Decisions"), [rated(seat, seat.decisions) for seat in seats]),
        (_("Inaccuracies"), count(Mark.INACCURACY)),
        (_("Mistakes"), count(Mark.MISTAKE)),
        (_("Blunders"), count(Mark.BLUNDER)),
        (_("Loss per decision"), [rated(seat, f"{seat.mean_loss or 0:.1%}") for seat in seats]),
        (_("Skill"), [rated(seat, signed_percent(-seat.total_loss)) for seat in seats]),
        (_("Luck"), [signed_percent(seat.luck) for seat in seats]),
    ]


def legend() -> str:
    return _(
        "Skill adds up the chance to win that decisions gave away, each judged by what its player "
        "knew then. Luck adds up what the cards brought, against an average card."
    )


def headline(decision: Decision, names: Sequence[str]) -> str:
    return _("Round {round}, {name}: {move} ({mark}, {loss})").format(
        round=decision.round,
        name=names[decision.seat - 1],
        move=describe_move(decision.view, decision.move),
        mark=mark_name(decision.mark) if decision.mark else _("sound"),
        loss=signed_percent(-decision.loss),
    )


def better_turn(decision: Decision) -> list[str]:
    """The better turn, the reason for it, and what each would have left."""
    if decision.comparison is None:
        return []
    best, played = decision.comparison.best, decision.comparison.idea
    chances = _("Chance to win: {best} instead of {played}.")
    is_proven = decision.comparison.misses_a_win or decision.comparison.walks_into_a_loss
    return [
        *([decision.comparison.verdict] if is_proven else []),
        _("Better: {turn}").format(turn=best.turn),
        best.reason,
        chances.format(best=best.chance, played=played.chance),
    ]


def luck_text(review: Review, event: ChanceEvent, names: Sequence[str]) -> str:
    game, step = review.game, event.step
    name, luck = names[event.seat - 1], signed_percent(event.luck[event.seat - 1])
    if step is None or step.revealed is None:
        return _("The hand dealt to {name}: {luck}").format(name=name, luck=luck)
    if step.move.verb == Verb.DRAW:
        message = _("Round {round}, {name} draws {card}: {luck}")
    else:
        message = _("Round {round}, {name} turns up {card}: {luck}")
    return message.format(
        round=game.round_at(event.entry),
        name=name,
        card=card_label(game.cards, step.revealed),
        luck=luck,
    )

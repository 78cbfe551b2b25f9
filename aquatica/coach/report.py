"""A review in words, for the terminal and the page alike."""

from collections.abc import Sequence

from aquatica.analysis.games import ChanceEvent
from aquatica.coach.review import Decision, Review, SeatReview
from aquatica.coach.verdicts import Mark, mark_name
from aquatica.coach.wording import signed, signed_percent
from aquatica.game import Verb
from aquatica.game.narrate import card_label, describe_move
from aquatica.text.i18n import _, ngettext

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
        (_("Points lost a turn"), [_points(seat.points_lost) for seat in seats]),
        (_("Played like"), [_(seat.level) if seat.level else "–" for seat in seats]),
        (_("That level loses here"), [_points(seat.level_points_lost) for seat in seats]),
        (_("Skill"), [rated(seat, signed_percent(-seat.total_loss)) for seat in seats]),
        (_("Luck"), [signed_percent(seat.luck) for seat in seats]),
    ]


def _points(points: float | None) -> str:
    return "–" if points is None else f"{points:.1f}"


def legend() -> str:
    return _(
        "Skill adds up the chance to win that decisions gave away, each judged by what its player "
        "knew then. It can pass 100%, since the others give chances back. Luck adds up what the "
        "cards brought, against an average card. A decided game has little chance left to lose, "
        "so the level goes by the points lost, set against each level's in the same positions."
    )


def headline(decision: Decision, names: Sequence[str]) -> str:
    points = round(decision.comparison.points_lost)
    notes = [mark_name(decision.mark) if decision.mark else _("sound")]
    notes += [signed_percent(-decision.loss)] * bool(round(decision.loss, 2))
    notes += [ngettext("-{n} point", "-{n} points", points).format(n=points)] * bool(points)
    return _("Round {round}, {name}: {move} ({notes})").format(
        round=decision.round,
        name=names[decision.seat - 1],
        move=describe_move(decision.view, decision.move),
        notes=_(", ").join(notes),
    )


def better_turn(decision: Decision) -> list[str]:
    """The better turn, the reason for it, its plan, and the chance that each would have left."""
    comparison = decision.comparison
    best, played = comparison.best, comparison.idea
    if comparison.is_best:
        return []
    if comparison.is_slower_win:
        return [comparison.verdict, _("Quicker: {turn}").format(turn=best.turn), best.reason]
    if comparison.idea.value.too_close:
        message = _("Final margin: {best} instead of {played}.")
        figures = message.format(best=signed(best.value.margin), played=signed(played.value.margin))
    else:
        message = _("Chance to win: {best} instead of {played}.")
        figures = message.format(best=best.chance, played=played.chance)
    lines = [
        comparison.verdict if comparison.misses_a_win or comparison.walks_into_a_loss else "",
        _("Better: {turn}").format(turn=best.turn),
        best.reason,
        best.plan_text,
        figures,
    ]
    return list(filter(None, lines))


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

"""A game in three sentences: how each side played, the turning point, and a habit to change."""

from collections import Counter
from collections.abc import Sequence

from aquatica.cards.wording import habitat_name
from aquatica.coach.report import luck_text
from aquatica.coach.review import Review, losses_by_kind
from aquatica.coach.wording import listed, names
from aquatica.game import Verb, View
from aquatica.game.narrate import describe_move
from aquatica.text.i18n import _, ngettext

_HABITAT_CARDS = 4
"""A seat with so many cards of one habitat in play has collected it."""
_MANY_SPELLS = 2
_MANY_BUYS = 0.3
"""Of a seat's turns."""


def story(review: Review, seat: int, seat_names: Sequence[str]) -> tuple[str, ...]:
    """For one seat. It tells only what that seat knows by the end of the record."""
    view = review.game.view(seat)
    sides = [_side(view, one.seat, seat_names[one.seat - 1]) for one in view.seats]
    first = _("{clauses}.").format(clauses=_("; ").join(sides))
    return first, _turning_point(review, seat, seat_names), _habit(review, seat)


def _side(view: View, seat: int, name: str) -> str:
    player, turns = view.seats[seat - 1], [turn for turn in view.turns if turn.seat == seat]
    verbs = Counter(step.move.verb for turn in turns for step in turn.steps)
    cards = [view.cards[card] for card in (*player.creatures, *player.buildings)]
    ways = []
    for habitat, count in Counter(card.habitat for card in cards if card.habitat).most_common(1):
        if count >= _HABITAT_CARDS:
            ways.append(_("{n} {habitat} cards").format(n=count, habitat=habitat_name(habitat)))
    if verbs[Verb.CAST] >= _MANY_SPELLS:
        ways.append(_("{n} spells").format(n=verbs[Verb.CAST]))
    if verbs[Verb.BUY] > max(1, _MANY_BUYS * len(turns)):
        ways.append(_("{n} buys").format(n=verbs[Verb.BUY]))
    if not ways:
        sheet = sorted(view.score_sheet(seat).cards, key=lambda line: -line.total)
        ways = [names(view.cards, [line.card]) for line in sheet[:2]]
    if not ways:
        message = _("{name}: no card in play")
    elif view.over and view.mover == seat and view.ending == "level":
        message = _("{name} built on {ways}, and ended the game at level 6 with {score} points")
    elif view.over and view.mover == seat and view.ending == "tier3":
        message = _("{name} built on {ways}, and emptied column 3 with {score} points")
    else:
        message = _("{name} built on {ways}, and reached level {level} with {score} points")
    return message.format(name=name, ways=listed(ways), level=player.level, score=player.score)


def _turning_point(review: Review, seat: int, seat_names: Sequence[str]) -> str:
    """The decision or the card that moved the chances most."""
    decision = max(review.marked(), key=lambda one: one.loss, default=None)
    event = max(review.chance_events, key=lambda one: abs(one.luck[seat - 1]), default=None)
    if decision and (event is None or decision.loss >= abs(event.luck[seat - 1])):
        message = _(
            "The turning point was in round {round}: {name} chose to {move}, which gave up {loss} "
            "of chance to win."
        )
        return message.format(
            round=decision.round,
            name=seat_names[decision.seat - 1],
            move=describe_move(decision.view, decision.move),
            loss=f"{decision.loss:.0%}",
        )
    if event is None:
        return _("Nothing has turned the game yet.")
    message = _("The turning point was luck. {event}.")
    return message.format(event=luck_text(review, event, seat_names))


def _habit(review: Review, seat: int) -> str:
    losses = losses_by_kind(review.marked([seat]))
    if not losses:
        return _("No decision cost enough to be marked.")
    worst = losses[0]
    message = ngettext(
        "The habit to work on is {kind}: {n} marked decision, in round {round}, cost {loss} of "
        "chance and {points} points.",
        "The habit to work on is {kind}: {n} marked decisions, the worst in round {round}, cost "
        "{loss} of chance and {points} points in all.",
        worst.count,
    )
    return message.format(
        kind=worst.kind.label,
        n=worst.count,
        round=worst.example.round,
        loss=f"{worst.loss:.0%}",
        points=round(worst.points_lost),
    )

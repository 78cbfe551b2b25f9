"""What a turn changed besides moving cards, in sentences."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from aquatica.engine import Position
from aquatica.game.move import Step
from aquatica.game.narrate import walk
from aquatica.game.view import View
from aquatica.text.i18n import _, ngettext


class Effects(NamedTuple):
    """The position after a turn, and by seat the corals drained and the points stolen in it."""

    end: Position
    drained: Counter[int]
    stolen: Counter[int]


def effects(before: View, steps: Sequence[Step]) -> Effects:
    """For one seat's steps from the view `before` them. Income for the next turn is left out."""
    drained, stolen, end = Counter[int](), Counter[int](), before.position
    for was, _step, end in walk(before, [step.seen_by(before.seat) for step in steps]):
        for seat in set(range(before.players)) - {before.mover - 1}:
            old, new = was.player(seat), end.player(seat)
            drained[seat + 1] += max(0, int(old["ready"]) - int(new["ready"]))
            stolen[seat + 1] += max(0, int(old["marker"]) - int(new["marker"]))
    return Effects(end, drained, stolen)


def tell_effects(before: View, steps: Sequence[Step]) -> list[str]:
    mover, (end, drained, stolen) = before.mover - 1, effects(before, steps)
    start, told = before.position, []
    if change := end.score(mover) - start.score(mover):
        told.append(
            _("Score {change}, to {score}.").format(change=f"{change:+}", score=end.score(mover))
        )
    if (level := int(end.player(mover)["level"])) != start.player(mover)["level"]:
        told.append(_("Level {level}.").format(level=level))
    if corals := int(start.state["coral_supply"] - end.state["coral_supply"]):
        told.append(ngettext("{n} new coral.", "{n} new corals.", corals).format(n=corals))
    for seat, n in (+drained).items():
        if seat == before.seat:
            message = ngettext("You are drained of {n} coral.", "You are drained of {n} corals.", n)
        else:
            message = ngettext(
                "Seat {seat} is drained of {n} coral.", "Seat {seat} is drained of {n} corals.", n
            )
        told.append(message.format(seat=seat, n=n))
    for seat, n in (+stolen).items():
        if seat == before.seat:
            message = ngettext("You lose {n} point.", "You lose {n} points.", n)
        else:
            message = ngettext("Seat {seat} loses {n} point.", "Seat {seat} loses {n} points.", n)
        told.append(message.format(seat=seat, n=n))
    return told

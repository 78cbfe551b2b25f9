"""How far every seat is from each ending, for the track above the board."""

from collections.abc import Sequence

from aquatica.coach.endings import endings
from aquatica.engine.layout import FINAL_LEVEL
from aquatica.game import SeatView, View
from aquatica.text.i18n import _, ngettext
from aquatica.web.faces import Json


def race(view: View, names: Sequence[str]) -> Json:
    """A runner has so many cards `left` to play for the last level, of at most `steps`.

    The `shared` endings are as near for one seat as for another.
    """
    needs_room = view.rules.level == "creatures"
    needed = FINAL_LEVEL if needs_room else FINAL_LEVEL - 1
    return {
        "steps": needed + needs_room,
        "runners": [_runner(view, seat, names[seat.seat - 1], needed) for seat in view.seats],
        "shared": [
            {
                "ending": one.ending,
                "left": one.left,
                "out_of": one.out_of,
                "sentence": one.sentence,
                "is_near": one.is_near,
            }
            for one in endings(view)
            if one.ending != "level" and (one.ending != "stalled" or one.left < one.out_of)
        ],
    }


def near_endings(view: View) -> list[str]:
    track = race(view, [""] * view.players)
    by_level = ["level"] if any(runner["is_near"] for runner in track["runners"]) else []
    return by_level + [one["ending"] for one in track["shared"] if one["is_near"]]


def _runner(view: View, seat: SeatView, name: str, needed: int) -> Json:
    left, has_room = needed - len(seat.creatures), seat.limits[0] >= needed
    if seat.seat == view.seat:
        distance = ngettext(
            "You are {n} creature from level 6", "You are {n} creatures from level 6", left
        )
    else:
        distance = ngettext(
            "{name} is {n} creature from level 6", "{name} is {n} creatures from level 6", left
        )
    frame = _("{distance}, with room.") if has_room else _("{distance}, but with no room yet.")
    return {
        "seat": seat.seat,
        "left": left + (not has_room),
        "has_room": has_room,
        "is_near": has_room and left <= 1,
        "sentence": frame.format(distance=distance.format(name=name, n=left)),
    }

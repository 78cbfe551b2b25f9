"""Moves grouped into turns, and turns into rounds."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from aquatica.game.move import Entry, Step


class Turn(NamedTuple):
    """One seat's steps in a row. They lie in `entries[start:stop]`, among any corrections."""

    number: int
    """Counted from 1, over all seats."""
    seat: int
    start: int
    stop: int
    steps: tuple[Step, ...]


def group_turns(entries: Iterable[Entry], since: int = 0) -> tuple[Turn, ...]:
    """The turns, without the entries before index `since`. The last may be unfinished."""
    steps = [(index, entry) for index, entry in enumerate(entries) if isinstance(entry, Step)]
    turns = []
    for number, (seat, run) in enumerate(groupby(steps, key=lambda pair: pair[1].seat), 1):
        if kept := {index: step for index, step in run if index >= since}:
            turns.append(Turn(number, seat, min(kept), max(kept) + 1, tuple(kept.values())))
    return tuple(turns)


def round_of(turn: int, players: int) -> int:
    """The round, from 1, of the turn with this number."""
    return (max(1, turn) - 1) // players + 1


def last_round_start(turns: Sequence[Turn], seat: int) -> int:
    """For the seat that is to move, the entry at which its last whole turn began, or else 0."""
    earlier = turns[:-1] if turns and turns[-1].seat == seat else turns
    return next((turn.start for turn in reversed(earlier) if turn.seat == seat), 0)

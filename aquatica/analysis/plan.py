"""The plan: the likeliest line of a seat's next turns, and that line on the board.

It is the most typical of a turn's playouts. So its moves follow each other by the rules and its
corals add up, which the commonest move of each turn would not promise.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from aquatica.analysis.lookahead import after, can_go_on, skip_to_own_turn
from aquatica.analysis.steps import Steps
from aquatica.cards import Kind
from aquatica.engine import Position, layout
from aquatica.game import UNSEEN, Move, Verb, View
from aquatica.game.codes import decode_move

ACTIONS = (Verb.PLAY, Verb.BUY, Verb.CAST, Verb.SWAP, Verb.RECOVER, Verb.PASS)
"""The moves that start a main action or a spell. Any other answers one, or ends the turn."""
PLAN_TURNS = 4
LIKELY_TURN = 1 / 3
"""Nothing is argued from a turn of a plan that is less sure than this."""

_LATER_TURN_WEIGHT = 0.75
"""In picking the typical playout, each turn counts this much of the one before."""
_DETAIL_WEIGHT = 0.3
"""A turn's spells, and the corals that it leaves, each count this much of its main action."""


class Action(Struct, frozen=True):
    """A main action or a spell. For a `swap`, the card is the one that is taken."""

    verb: Verb
    card: str | None
    """None if there is none, or if the seat has yet to see it."""
    kind: Kind | None
    price: int
    """With that of its ability, if it is used."""


class PlannedTurn(Struct, frozen=True):
    moves: tuple[Move, ...]
    """A card that the seat has yet to see is `?`."""
    actions: tuple[Action, ...]
    ready: int
    left: int
    """The ready corals before and after it."""
    share: float
    """Of the futures, in which that turn has the same main action."""


class Finish(Struct, frozen=True):
    """`seat` ends the game. `lead` is the viewer's, as a rule, when it ends so."""

    seat: int
    lead: int


class Plan(Struct, frozen=True):
    turns: tuple[PlannedTurn, ...]
    finish: Finish | None
    """None if the game goes on past these turns."""


class Stop(NamedTuple):
    """A board on a line, and the move from it. Turn 0 is the present one."""

    view: View
    move: Move | None
    turn: int


def plan_of(steps: Steps) -> Plan:
    rounds = range(1, PLAN_TURNS + 1)
    actions = [_shares(steps.main_actions(round_)) for round_ in rounds]
    ends = steps.is_over & (steps.last_round <= PLAN_TURNS)
    fit = np.log(_shares(np.where(ends, steps.playouts["last_mover"], -1)))
    for round_, shares in zip(rounds, actions, strict=True):
        turn = steps.own & (steps.round == round_)
        spells = np.where(turn & (steps.verb == layout.CAST), steps.move, 0).sum(axis=1)
        details = _shares(spells) * _shares(steps.last("ready", turn, 0))
        fit += _LATER_TURN_WEIGHT**round_ * (np.log(shares) + _DETAIL_WEIGHT * np.log(details))
    typical = int(fit.argmax())
    turns = _replayed(steps, typical, [float(shares[typical]) for shares in actions])
    return Plan(tuple(turns), _finish(steps, typical))


def stops(view: View, line: Sequence[Move], plan: Plan | None) -> list[Stop]:
    """A turn and its plan, move by move, until one needs a card that the seat cannot know.

    Cards off a pile stay face down, and the other seats' turns are left out.
    """
    found, number = list[Stop](), 0
    later = [turn.moves for turn in plan.turns] if plan else []
    for number, moves in enumerate([line, *later]):
        if number:
            if view.over or view.mover == view.seat:
                return [*found, Stop(view, None, number - 1)]
            view = skip_to_own_turn(view)
        for move in moves:
            if not can_go_on(view) or move not in view.legal_moves:
                return [*found, Stop(view, None, number)]
            found.append(Stop(view, move, number))
            view = after(view, move)
    return [*found, Stop(view, None, number)]


def _shares(values: NDArray[np.int64]) -> NDArray[np.float64]:
    """For each value, the share of all that equal it."""
    _kinds, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(counts[which] / len(values))


def _replayed(steps: Steps, number: int, shares: Sequence[float]) -> Iterator[PlannedTurn]:
    """The viewer's turns in one playout, with the engine's own prices."""
    view, playouts = steps.view, steps.playouts
    position = Position(view.setup, playouts["start"][number : number + 1]).copy()
    player = position.player(view.seat - 1)
    for round_ in range(PLAN_TURNS + 1):
        made, ready = list[tuple[Move, int]](), 0
        for index in np.flatnonzero(steps.made[number] & (steps.round[number] == round_)):
            step = playouts["steps"][number, index]
            code = int(step["move"])
            if steps.own[number, index]:
                ready = ready if made else int(player["ready"])
                made.append((decode_move(view.setup, code), position.price(code)))
            position.apply(code, int(step["revealed"]))
        if round_ and made:
            moves = tuple(_as_known(move, steps.in_sight) for move, _price in made)
            actions = _actions(view, made, steps.in_sight)
            yield PlannedTurn(moves, actions, ready, int(player["ready"]), shares[round_ - 1])


def _as_known(move: Move, in_sight: frozenset[str]) -> Move:
    return Move(move.verb, UNSEEN) if move.card and move.card not in in_sight else move


def _actions(
    view: View, made: Sequence[tuple[Move, int]], in_sight: frozenset[str]
) -> tuple[Action, ...]:
    starts = [index for index, (move, _price) in enumerate(made) if move.verb in ACTIONS]
    actions = []
    for start, stop in zip(starts, [*starts[1:], len(made)], strict=True):
        verb = made[start][0].verb
        card = made[start + (verb == Verb.SWAP)][0].card
        kind, price = view.cards[card].kind if card else None, sum(p for _, p in made[start:stop])
        actions.append(Action(verb, card if card in in_sight else None, kind, price))
    return tuple(actions)


def _finish(steps: Steps, number: int) -> Finish | None:
    ender, last_round = steps.playouts["last_mover"], steps.last_round
    if not steps.is_over[number] or last_round[number] > PLAN_TURNS:
        return None
    alike = steps.is_over & (ender == ender[number]) & (last_round == last_round[number])
    leads = steps.lead(steps.playouts["scores"][alike])
    return Finish(int(ender[number]) + 1, round(float(np.median(leads))))

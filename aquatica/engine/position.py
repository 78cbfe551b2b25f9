"""One state with its rules, for Python callers. It trusts them: `aquatica.game` does the checking.

It runs the engine in the interpreter, so a game can start before anything is compiled. After
`load_compiled()` the calls that are made on every move go to the same code, compiled.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from aquatica.engine import cardflow, dealing, invariants, layout, options, scoring
from aquatica.engine.layout import Moves, Player, Rules, State
from aquatica.engine.moves import list_moves
from aquatica.engine.setup import Setup
from aquatica.engine.turn import apply_move
from search.jit import entry, is_loaded, kernel, load

_LIST, _APPLY, _CONCEAL = range(3)


@kernel
def _operate(state: State, rules: Rules, moves: Moves, operation: int, x: int, y: int) -> int:
    if operation == _LIST:
        return list_moves(state, rules, moves)
    if operation == _APPLY:
        apply_move(state, rules, x, y)
    else:
        dealing.conceal(state, rules, x)
    return 0


@entry
def _operate_compiled(
    states: NDArray[np.void], tables: NDArray[np.void], moves: Moves, operation: int, x: int, y: int
) -> int:
    return _operate(states[0], tables[0], moves, operation, x, y)


_NO_MOVES = np.zeros(0, np.int16)


def load_compiled() -> None:
    """Speed up every Position in this process. Worth it before playing many games."""
    states, tables = np.zeros(1, layout.STATE), np.zeros(1, layout.RULES)
    load(_operate_compiled, states, tables, _NO_MOVES, 0, 0, 0)


def cards_in(words: Iterable[int], first_kind: int = 0) -> list[int]:
    """The cards of a set, in order, given a bitboard for each kind from `first_kind` on."""
    cards = []
    for kind, word in enumerate(words, first_kind):
        bits = int(word)
        while bits:
            cards.append(64 * kind + (bits & -bits).bit_length() - 1)
            bits &= bits - 1
    return cards


class Position:
    """A true or a concealed state. `state` and `player(seat)` have the fields of `layout`."""

    __slots__ = ("setup", "state", "states")

    def __init__(self, setup: Setup, states: NDArray[np.void]) -> None:
        self.setup = setup
        self.states = states
        self.state: State = states[0]

    @classmethod
    def dealt(
        cls, setup: Setup, hands: Sequence[Sequence[int]], columns: Sequence[Sequence[int]]
    ) -> "Position":
        """The start of a game. A hand card may be UNSEEN."""
        position = cls(setup, np.zeros(1, layout.STATE))
        state, rules = position.state, position.rules
        dealing.set_table(state, rules)
        for seat, hand in enumerate(hands):
            for card in hand:
                cardflow.draw_to_hand(state, rules, position.player(seat), 1, card)
        for tier, column in enumerate(columns, 1):
            for card in column:
                cardflow.turn_up(state, rules, tier, card)
        return position

    def __reduce__(self) -> tuple[type["Position"], tuple[Setup, NDArray[np.void]]]:
        return Position, (self.setup, self.states)

    @property
    def rules(self) -> Rules:
        return self.setup.tables[0]

    @property
    def seat(self) -> int:
        return int(self.state["seat"])

    @property
    def phase(self) -> int:
        return int(self.state["phase"])

    @property
    def over(self) -> bool:
        return self.phase == layout.OVER

    @property
    def ending(self) -> str | None:
        return layout.ENDINGS[int(self.state["ending"])]

    def player(self, seat: int) -> Player:
        return self.state["players"][seat]

    def copy(self) -> "Position":
        # As bytes: NumPy copies a structured array field by field, which is far slower.
        return Position(self.setup, np.frombuffer(bytearray(self.states.tobytes()), layout.STATE))

    def legal_moves(self) -> list[int]:
        """Unseen hand cards count as unusable, so for their holder this list may be wrong."""
        moves = np.empty(layout.MAX_MOVES, np.int16)
        count = self._run(_LIST, moves=moves)
        legal: list[int] = moves[:count].tolist()
        return legal

    def pile_of(self, move: int) -> int:
        """The tier of the pile that the move takes a card off, or 0."""
        return int(cardflow.pile_of(self.state, self.rules, move))

    def apply(self, move: int, revealed: int = layout.UNSEEN) -> None:
        """Make a legal move. `revealed` is a card of the pool, UNSEEN or AT_RANDOM."""
        self._run(_APPLY, move, revealed)

    def concealed(self, seat: int) -> "Position":
        """A copy with only what `seat` knows."""
        view = self.copy()
        view._run(_CONCEAL, seat)
        return view

    def name_card(self, seat: int, card: int) -> None:
        """Learn that an unseen card of `seat` is this card of the pool, as it is about to show."""
        dealing.name_card(self.state, self.rules, self.player(seat), card)

    def redealt(self, seed: int) -> "Position":
        """A copy in which the unseen cards are dealt afresh. `seed` fits an int64."""
        world = self.copy()
        world.state["rng"] = seed
        dealing.redeal(world.state, self.rules)
        return world

    def pool(self, tier: int) -> list[int]:
        """The cards of this tier that are in its pile or unseen in a hand."""
        return cards_in(self.state["pool"] & self.rules["of_tier"][tier])

    def price(self, move: int) -> int:
        return int(options.price_of(self.state, self.rules, move))

    def score(self, seat: int) -> int:
        return int(scoring.score_of(self.player(seat), self.rules))

    def bonus_count(self, seat: int, card: int) -> int:
        return int(scoring.bonus_count(self.player(seat), self.rules, card))

    def zone_limit(self, seat: int, kind: int) -> int:
        return int(options.zone_limit(self.player(seat), kind))

    def fault(self) -> str | None:
        """The first invariant that this state breaks."""
        return invariants.FAULTS[invariants.find_fault(self.state, self.rules)]

    def _run(self, operation: int, x: int = 0, y: int = 0, moves: Moves = _NO_MOVES) -> int:
        if is_loaded(_operate_compiled):
            return _operate_compiled(self.states, self.setup.tables, moves, operation, x, y)
        return _operate(self.state, self.rules, moves, operation, x, y)

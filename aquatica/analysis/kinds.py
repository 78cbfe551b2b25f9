"""The stage of a position, and the kind of decision that lies between two of its turns.

Both follow from the mover's view alone. Moves are the engine's numbers.
"""

from collections.abc import Sequence
from enum import StrEnum

from aquatica.engine import Position, layout
from aquatica.engine.layout import verb_of
from aquatica.engine.position import cards_in
from aquatica.text.i18n import N_, _

_LAST_OPENING_LEVEL = 2
_ENDGAME_COLUMN_3 = 10
"""Cards left in column 3, face up or in its pile."""
_RACE_COLUMN_3 = 5
_RACE_SPELLS = 3
"""Spells left in the supply."""
_RACE_DEFICIT = 4
"""A seat that is further behind, in points, has no wish to make room for the last creature."""

_MAIN_ACTIONS = (layout.PLAY, layout.BUY, layout.SWAP, layout.PASS)


class Stage(StrEnum):
    """How far a game has come. The value is for programs, and `label` for players."""

    OPENING = "opening"
    MIDDLE = "middle"
    ENDGAME = "endgame"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


class DecisionKind(StrEnum):
    """What two turns differ in. The value is for programs, and `label` for players."""

    PLAY_OR_BUY = "play_or_buy"
    RECOVER = "recover"
    SPELLS = "spells"
    REPLACE = "replace"
    ABILITY = "ability"
    DRAW_OR_DISCARD = "draw_or_discard"
    RACE = "race"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS: dict[Stage | DecisionKind, str] = {
    Stage.OPENING: N_("the opening"),
    Stage.MIDDLE: N_("the middle game"),
    Stage.ENDGAME: N_("the endgame"),
    DecisionKind.PLAY_OR_BUY: N_("what to play or buy"),
    DecisionKind.RECOVER: N_("when to recover"),
    DecisionKind.SPELLS: N_("which spells to cast"),
    DecisionKind.REPLACE: N_("what to replace"),
    DecisionKind.ABILITY: N_("how to use an ability"),
    DecisionKind.DRAW_OR_DISCARD: N_("draws and discards"),
    DecisionKind.RACE: N_("the race to the end"),
}


def stage_of(position: Position) -> Stage:
    """The endgame starts when a seat is a level from the last, or column 3 runs low."""
    level = max(int(position.player(seat)["level"]) for seat in range(position.setup.players))
    is_late = level >= layout.FINAL_LEVEL - 1 or _column_3(position) <= _ENDGAME_COLUMN_3
    if is_late or is_race(position):
        return Stage.ENDGAME
    return Stage.OPENING if level <= _LAST_OPENING_LEVEL else Stage.MIDDLE


def is_race(position: Position) -> bool:
    """Whether the game is over, or a seat could bring its end about within a few turns."""
    return (
        position.over
        or _column_3(position) <= _RACE_COLUMN_3
        or int(position.state["face_up"][layout.SPELL]).bit_count() <= _RACE_SPELLS
        or any(_nears_last_level(position, seat) for seat in range(position.setup.players))
    )


def decision_kind(position: Position, one: Sequence[int], other: Sequence[int]) -> DecisionKind:
    """What the choice between two turns from `position` is about. Their order does not matter.

    A turn may be whole, or stop at any move. In a race, every choice is about the race. Otherwise
    it is about the weightiest thing in which they differ.
    """
    if is_race(position) or is_race(_after(position, one)) or is_race(_after(position, other)):
        return DecisionKind.RACE

    def differ(*verbs: int) -> bool:
        return sorted(_with(verbs, one)) != sorted(_with(verbs, other))

    if differ(*_MAIN_ACTIONS) and not differ(layout.RECOVER):
        return DecisionKind.PLAY_OR_BUY
    if differ(layout.CAST):
        return DecisionKind.SPELLS
    if differ(layout.RECOVER):
        return DecisionKind.RECOVER
    if differ(layout.REPLACE):
        return DecisionKind.REPLACE
    if differ(layout.USE, layout.SKIP):
        return DecisionKind.ABILITY
    if differ(layout.TAKE) and _with([layout.SWAP], one):
        return DecisionKind.PLAY_OR_BUY
    if differ(layout.DRAW, layout.DISCARD, layout.TAKE):
        return DecisionKind.DRAW_OR_DISCARD
    # The same moves, in another order.
    return DecisionKind.SPELLS if _with([layout.CAST], one) else DecisionKind.PLAY_OR_BUY


def _with(verbs: Sequence[int], turn: Sequence[int]) -> list[int]:
    return [move for move in turn if verb_of(move) in verbs]


def _after(position: Position, turn: Sequence[int]) -> Position:
    """As far as the turn does not use a card that it turns up."""
    after = position.copy()
    for move in turn:
        if move not in after.legal_moves():
            break
        after.apply(move)
    return after


def _column_3(position: Position) -> int:
    """A pile with cards has a full column before it, even while one that turned up is unnamed."""
    if pile := int(position.state["pile_size"][3]):
        return pile + layout.COLUMN
    return len(cards_in(position.state["face_up"][: layout.SPELL] & position.rules["of_tier"][3]))


def _nears_last_level(position: Position, seat: int) -> bool:
    """It lacks one creature, and has room for that, or is known to hold a card that makes room."""
    player = position.player(seat)
    if player["level"] < layout.FINAL_LEVEL - 1:
        return False
    creatures = int(player["zones"][layout.CREATURE]).bit_count()
    if creatures < position.zone_limit(seat, layout.CREATURE):
        return True
    slot_cards = position.rules["with_ability"][layout.CREATURE_SLOT, : layout.SPELL]
    deficit = max(map(position.score, range(position.setup.players))) - position.score(seat)
    return bool((player["hand"] & slot_cards).any()) and deficit <= _RACE_DEFICIT

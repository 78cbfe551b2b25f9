"""What can be wrong with a move or a record."""

from aquatica.errors import AquaticaError


class MoveError(AquaticaError):
    """A move was refused, and the game is as it was."""


class InvalidMoveError(MoveError):
    """The text is not a move at all."""


class IllegalMoveError(MoveError):
    """A move that the rules forbid in this position."""


class AmbiguousMoveError(MoveError):
    """The text could mean more than one move."""


class SeatError(AquaticaError):
    """A seat that the game does not have, or whose secrets one seat's log does not hold."""


class RecordError(AquaticaError):
    """A record that cannot be read or replayed."""


class UnnamedCardsError(RecordError):
    """A record's deal has come, and nothing has said which card set it is of."""

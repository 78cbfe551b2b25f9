"""Looking ahead from a view, without learning anything that the seat does not know."""

from collections.abc import Iterable
from dataclasses import replace

from aquatica.engine import Position, layout, scoring
from aquatica.game import UNSEEN, IllegalMoveError, Move, Step, View
from aquatica.game.codes import encode_move
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt


def after(view: View, move: Move, revealed: str = UNSEEN) -> View:
    """The view after a legal move of its own seat. A card off a pile stays unseen unless named."""
    code = encode_move(view.setup, move)
    position = view.position.copy()
    step = Step(view.mover, move, revealed if position.pile_of(code) else None)
    position.apply(code, view.setup.codes.get(revealed, layout.UNSEEN))
    return replace(view, _position=position, _entries=(*view.entries, step))


def follow(view: View, moves: Iterable[Move]) -> tuple[tuple[Move, ...], View]:
    """As many of the moves as are sure to be legal this turn, and the view after them."""
    made = []
    for move in moves:
        if not can_go_on(view) or move not in view.legal_moves:
            break
        made.append(move)
        view = after(view, move)
    return tuple(made), view


def open_move(view: View, text: str) -> Move:
    """The move that is written exactly so, if the seat's turn can go on by it."""
    for move in view.legal_moves if can_go_on(view) else ():
        if str(move) == text:
            return move
    raise IllegalMoveError(_("'{move}' is not a move here").format(move=excerpt(text)))


def can_go_on(view: View) -> bool:
    """Whether the seat's turn goes on, in a way that the cards left unseen cannot upset."""
    # With one known card left above a pile, taking it would look like the end of the column.
    thin = any(
        len(column) == 1 and pile
        for column, pile in zip(view.columns, view.pile_sizes, strict=True)
    )
    return not view.over and view.mover == view.seat and not thin


def skip_to_own_turn(view: View) -> View:
    """The view at the start of the viewer's next turn, as if the seats before it did nothing."""
    position = view.position.copy()
    position.state["seat"] = (view.seat - 2) % view.players
    player = position.player(position.seat)
    size, player["hand_size"] = int(player["hand_size"]), layout.FULL_HAND
    position.apply(layout.make_move(layout.END, 0))  # with a full hand, it starts the next turn
    player["hand_size"] = size
    return with_position(view, position)


def with_position(view: View, position: Position) -> View:
    return replace(view, _position=position)


def card_worth(view: View, seat: int, card: str) -> int:
    """What the card itself would score beside the cards that are in the zones of `seat` now."""
    position, code = view.position.copy(), view.setup.codes[card]
    player = position.player(seat - 1)
    player["zones"][layout.kind_of(code)] |= layout.bit_of(code)
    return int(scoring.card_score(player, position.rules, code))

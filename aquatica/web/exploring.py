"""The board along a line of one's own moves, and the coach's word on any point of it.

Nothing is kept between requests. A line starts from a view, so it holds no card that the seat could
not know: cards off a pile stay face down, and the other seats' turns are left out.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from aquatica.analysis.lookahead import after, can_go_on, open_move, skip_to_own_turn
from aquatica.bots import Bot
from aquatica.coach.advice import advise, compare
from aquatica.game import IllegalMoveError, Move, View
from aquatica.text.i18n import _
from aquatica.web import board
from aquatica.web.advice import advice_json, comparison_json
from aquatica.web.faces import Json

Moves = Annotated[tuple[str, ...], Meta(max_length=200)]


class Exploration(Struct, frozen=True):
    moves: Moves = ()
    """The way to the point in question, through any number of the seat's turns."""
    tried: Moves = ()
    """The player's own moves from that point, within one turn."""
    ask: Literal["board", "hint", "judgement"] = "board"


def explore(start: View, names: Sequence[str], coach: Bot, asked: Exploration) -> Json:
    point, is_later = start, False
    for text in asked.moves:
        point = _made(point, [text])[1]
        if not point.over and point.mover != point.seat:
            point, is_later = skip_to_own_turn(point), True
    tried, view = _made(point, asked.tried)
    if asked.ask == "board":
        return board.position(view, names, asked=can_move(view)) | {"is_later": is_later}
    if not can_move(point):
        raise IllegalMoveError(_("it is not your move"))
    if asked.ask == "judgement" and tried:
        answer = comparison_json(compare(point, tried, coach))
    else:
        answer = advice_json(advise(point, coach))
    # With the others' turns left out, the gaps between turns mean something, but not the chance.
    return answer | {"standing": None, "race": [], "notes": []} if is_later else answer


def _made(view: View, texts: Sequence[str]) -> tuple[list[Move], View]:
    """The seat's moves within one turn, and the view after them."""
    moves = []
    for text in texts:
        moves.append(open_move(view, text))
        view = after(view, moves[-1])
    return moves, view


def can_move(view: View) -> bool:
    return can_go_on(view) and bool(view.legal_moves)

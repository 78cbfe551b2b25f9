"""A line is a turn in the engine's numbers, as far as the first card that it takes off a pile."""

from collections.abc import Container

from aquatica.arena.moves.suite import SuiteError
from aquatica.bots import Bot, decide
from aquatica.engine import Position, Setup, layout
from aquatica.game import Game, Move
from aquatica.game.codes import codes_of, decode_move, encode_move
from search.jit import seed_from

Line = tuple[int, ...]

_PHASES_WITH_A_CARD = (layout.REPLACING, layout.ABILITY, layout.SACRIFICING, layout.TAKING)


def line_text(setup: Setup, line: Line) -> str:
    return ", ".join(str(decode_move(setup, move)) for move in line)


def read_line(setup: Setup, text: str) -> Line:
    numbers = codes_of(setup).numbers
    return tuple(numbers.get(Move.parse(move), layout.NO_ACTION) for move in text.split(", "))


def step(position: Position, move: int) -> tuple[Position, bool]:
    """The position after a move, with any card that it turns up unnamed, and if a line ends so."""
    after = position.copy()
    after.apply(move)
    return after, bool(after.over or after.seat != position.seat or position.pile_of(move))


def after_line(position: Position, line: Line) -> Position:
    after = position.copy()
    for move in line:
        if move not in after.legal_moves():
            raise SuiteError("the suite is damaged: it has a turn that is not legal")
        after.apply(move)
    return after


def outcome(position: Position, line: Line) -> bytes:
    """The same for two lines that come to the same thing, as the same moves in another order do."""
    after = after_line(position, line)
    if after.phase not in _PHASES_WITH_A_CARD:
        after.state["pending"], after.state["take_tier"] = layout.NO_CARD, 0
    return after.states.tobytes()


def line_of(bot: Bot, log: Game, seed: int, stops: Container[Line] = ()) -> Line:
    """The bot's turn from the end of the log, asked for move by move. It ends early at `stops`."""
    log, line = log.copy(), Line()
    while True:
        moves = log.legal_moves
        move_seed = seed_from(seed, len(log.entries))
        move = moves[0] if len(moves) == 1 else decide(bot, log, move_seed)
        line += (encode_move(log.setup, move),)
        if line in stops or step(log.position, line[-1])[1]:
            return line
        log.push(move)

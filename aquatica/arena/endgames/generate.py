"""Find endgames that can be solved, and in which an obvious move is wrong.

    python -m aquatica.arena.endgames.generate

The net plays itself, and each close game gives at most one position: the earliest in its last
turns that will do. Whether a net or a search finds the best move has no say in what is kept.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click
from tqdm import tqdm

from aquatica.arena.endgames.net_games import as_game, last_turns_of
from aquatica.arena.endgames.solver import Guesser, Solver, UnsolvedError
from aquatica.arena.endgames.suite import STANDARD, Endgame
from aquatica.bots import make_bot
from aquatica.bots.base import Request
from aquatica.cards import CardSet, HouseRules, load_cards, standard_cards
from aquatica.engine import Position, Setup, layout
from aquatica.files import write_atomic
from aquatica.game.codes import decode_move
from aquatica.training.net_games import play_net_games
from aquatica.training.stand_in import find_weights
from search.jit import seed_from
from search.run import Budget

EFFORT = 5_000_000
"""Moves that the solver may make for one position."""
CLEAR_LOSS = 0.05
"""Every move that is not among the best gives away at least this much of the chance to win."""

_EFFORT_TO_GUESS = 200_000
_LAST_TURNS = 3
_LEAST_MOVES = 5
"""With fewer, a guess is too often right."""
_OTHER_TRAPS = 3
"""Positions kept for each one in which `greedy` is wrong."""
_CLOSE = 3
"""In points. In a game that ends further apart, the last moves seldom matter."""


def most_points_now(view: Position) -> int:
    """The first of the moves after which the mover's score is highest."""

    def score(move: int) -> int:
        after = view.copy()
        after.apply(move)
        return after.score(view.seat)

    return max(view.legal_moves(), key=score)


def greedy_move(view: Position) -> int:
    seed = seed_from(0, view.states.tobytes())
    question = Request(view, view.legal_moves(), seed, Budget(), time.perf_counter(), False)
    return make_bot("greedy").rank(question)[0].move


def find_endgames(cards: CardSet, seed: int) -> Iterator[Endgame]:
    """Endless. `greedy` is seldom wrong, so the other traps wait for it to be."""
    setup = Setup(cards, HouseRules(), 2)
    obvious = [greedy_move, most_points_now]
    others_allowed = _OTHER_TRAPS
    for net_game in play_net_games(setup, find_weights(setup), range(sys.maxsize), seed):
        if abs(net_game.margins[0]) > _CLOSE:
            continue
        for number, view in last_turns_of(net_game, _LAST_TURNS):
            if chances := _chances_if_trap(view, obvious if others_allowed else obvious[:1]):
                traps_greedy = chances[greedy_move(view)] < max(chances.values())
                others_allowed += _OTHER_TRAPS if traps_greedy else -1
                moves = {decode_move(setup, move): chance for move, chance in chances.items()}
                yield Endgame(as_game(net_game, number), moves)
                break


def _chances_if_trap(
    view: Position, obvious: Sequence[Callable[[Position], int]]
) -> dict[int, float] | None:
    """The cheapest tests come first. A refill is left out: it is mostly a take of the last card."""
    moves = view.legal_moves()
    if len(moves) < _LEAST_MOVES or view.phase == layout.REFILLING:
        return None
    with suppress(UnsolvedError):
        guesser = Guesser(view, _EFFORT_TO_GUESS)
        guesses = {move: guesser.ceiling(move) for move in moves}
        best = max(guesses.values())
        if min(guesses.values()) == best:
            return None
        baits = [move for choose in obvious if guesses[move := choose(view)] < best]
        if not baits:
            return None
        if any(guesses[move] == 1 and guesser.floor(move) < 0.5 for move in moves):
            return None
        chances = Solver(view, EFFORT).chances()
        losses = {move: max(chances.values()) - chance for move, chance in chances.items()}
        is_clear = not any(0 < loss < CLEAR_LOSS for loss in losses.values())
        if is_clear and any(losses[bait] for bait in baits):
            return chances
    return None


@click.command(help=__doc__)
@click.option("--cards", metavar="FILE", help="A card file.  [default: the standard set]")
@click.option("--positions", default=200, show_default=True, type=click.IntRange(1, 400))
@click.option("--seed", default=0, show_default=True)
@click.option("--out", default=STANDARD, type=click.Path(dir_okay=False, path_type=Path))
def main(cards: str | None, positions: int, seed: int, out: Path) -> None:
    found = find_endgames(load_cards(cards) if cards else standard_cards(), seed)
    records = [next(found).record() for _ in tqdm(range(positions), unit="position", disable=None)]
    write_atomic(out, "\n".join(records))
    click.echo(f"Wrote {positions} positions to {out}, in {time.process_time():.0f} CPU-seconds.")


if __name__ == "__main__":
    main()

"""Find positions with a sure win in the mover's own turn, and count how often a bot passes it over.

    python -m benchmarks.sure_wins --bot expert
    python -m benchmarks.sure_wins --puzzles aquatica/progress/wins.txt

The wins are found by trying every turn that shows no new card, with no help from the bots' proofs.
"""

import itertools
from collections.abc import Iterator
from pathlib import Path

import click

from aquatica.bots import decide, make_bot
from aquatica.game import Game, Move, Verb
from search.jit import seed_from

LONGEST, PUZZLES, EASY = 3, 30, 8
_MAY_END_IT = (Verb.PLAY, Verb.CAST, Verb.REPLACE, Verb.USE, Verb.SKIP, Verb.RECOVER)


def wins_in(game: Game, seat: int, move: Move, moves: int) -> bool:
    after = game.copy()
    if after.push(move).revealed and not after.over:
        return False
    if after.over:
        return after.winners == (seat,)
    going_on = after.legal_moves if moves > 1 and after.mover == seat else ()
    return any(wins_in(after, seat, one, moves - 1) for one in going_on if one.verb in _MAY_END_IT)


def positions(cards: str, seed: int) -> Iterator[tuple[Game, int]]:
    """One from each game that has one, and how many moves its quickest win takes."""
    bot = make_bot("casual")
    for number in itertools.count():
        game = Game(cards=cards, seed=seed_from(seed, "sure wins", number))
        while not game.over:
            game.push(decide(bot, game))
        last = game.history[-1].seat
        turn = list(
            itertools.takewhile(lambda step, seat=last: step.seat == seat, game.history[::-1])
        )
        before = game.rewound(len(game.entries) - len(turn))
        for moves in range(1, LONGEST + 1):
            if any(wins_in(before, last, move, moves) for move in before.legal_moves):
                yield before, moves
                break


def wins_this_turn(spec: str, game: Game) -> bool:
    bot, seat, game = make_bot(spec), game.mover, game.copy()
    while not game.over and game.mover == seat:
        game.push(decide(bot, game))
    return game.over and game.winners == (seat,)


def write_puzzles(path: Path, found: Iterator[tuple[Game, int]]) -> None:
    """A few in one move, and then the longest that 300 games offer."""
    open_ones = (one for one in itertools.islice(found, 300) if len(one[0].legal_moves) > 4)
    logs = sorted((moves, game.view().log()) for game, moves in open_ones)
    chosen = logs[:EASY] + logs[EASY - PUZZLES :]
    path.write_text("\n".join(log for _moves, log in chosen), encoding="utf-8")
    click.echo(f"Moves to win: {[moves for moves, _log in chosen]}")


@click.command(help=__doc__)
@click.option("--bot", "spec", default="expert", show_default=True)
@click.option("--positions", "count", default=1000, show_default=True)
@click.option("--cards", default="standard", show_default=True)
@click.option("--puzzles", type=click.Path(path_type=Path), help="Write puzzles here instead.")
def main(spec: str, count: int, cards: str, puzzles: Path | None) -> None:
    if puzzles:
        return write_puzzles(puzzles, positions(cards, 1))
    found = itertools.islice(positions(cards, 2026), count)
    missed = sum(not wins_this_turn(spec, game) for game, _moves in found)
    return click.echo(f"{spec} passed over {missed} of {count:,} sure wins")


if __name__ == "__main__":
    main()

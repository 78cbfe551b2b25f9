"""Find positions with a sure win in the mover's own turn, and count how often a bot passes it over.

    python -m benchmarks.sure_wins --bot expert

The wins are found by trying every turn that shows no new card, with no help from the bots' proofs.
"""

import itertools
from collections.abc import Iterator

import click

from aquatica.bots import decide, make_bot
from aquatica.game import Game, Move, Verb
from search.jit import seed_from

LONGEST = 3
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


@click.command(help=__doc__)
@click.option("--bot", "spec", default="expert", show_default=True)
@click.option("--positions", "count", default=1000, show_default=True)
@click.option("--cards", default="standard", show_default=True)
def main(spec: str, count: int, cards: str) -> None:
    found = itertools.islice(positions(cards, 2026), count)
    missed = sum(not wins_this_turn(spec, game) for game, _moves in found)
    click.echo(f"{spec} passed over {missed} of {count:,} sure wins")


if __name__ == "__main__":
    main()

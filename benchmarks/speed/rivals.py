"""Iterations a second on one thread, beside other programs that do the same search."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from aquatica.arena.bench.playouts import count_playout_moves
from aquatica.bots import Budget
from aquatica.game import Game
from benchmarks.baselines import python
from benchmarks.baselines.cpp import cpp_program, first_disagreement
from benchmarks.speed.measure import (
    RANDOM_PLAYOUTS,
    Options,
    Pairs,
    Row,
    positions,
    timed,
    warm_bot,
)

_RATES = "{:,.0f} and {:,.0f} iterations/s"
_ITERATIONS = 10_000


def openspiel(options: Options) -> Iterator[Row]:
    from benchmarks.peers import PEERS

    for name in PEERS:
        yield _against_peer(name, options)


def _against_peer(name: str, options: Options) -> Row:
    from benchmarks.peers import PEERS, Table, check_rules

    peer, iterations = PEERS[name], options.scaled(_ITERATIONS)
    check_rules(peer, options.scaled(200), seed=0)
    budget, tables = Budget(iterations=iterations), []
    for moves in (0, 3, 6):
        table = Table(peer, rng := random.Random(moves))
        while moves > 0 or len(table.state.legal_actions()) == 1:
            table.push(rng.choice(table.state.legal_actions()))
            moves -= 1
        tables.append(table)
    tables[0].our_move(Budget(iterations=1), 0)
    work = iterations * len(tables)

    def ours(seed: int) -> float:
        return work / timed(lambda: [table.our_move(budget, seed) for table in tables])

    def theirs(seed: int) -> float:
        bot = peer.their_bot(budget, seed)
        return work / timed(lambda: [bot.step(table.state) for table in tables])

    pairs = Pairs.of(ours, theirs, options.repeats)
    return pairs.row(f"`{name}`: ours, and OpenSpiel's C++ {peer.bot_name}", _RATES, least=4)


def cpp(options: Options) -> Iterator[Row]:
    games, iterations = positions(), options.scaled(_ITERATIONS // 2)
    setup, playouts = games[0].setup, options.scaled(10_000)
    ours = _our_rate(games, iterations)
    count_playout_moves(setup, 1, 0)
    with cpp_program(setup.cards) as program:
        if game := first_disagreement(program, options.scaled(30), seed=0):
            raise AssertionError(f"the C++ rules differ from the engine after\n{game.record()}")

        def theirs(seed: int) -> float:
            seconds = sum(program.search(game, iterations, seed)[0] for game in games)
            return iterations * len(games) / seconds

        def our_moves(seed: int) -> float:
            moves: list[int] = []
            seconds = timed(lambda: moves.append(count_playout_moves(setup, playouts, seed)))
            return moves[0] / seconds / 1e6

        def their_moves(seed: int) -> float:
            seconds, moves = program.play_random_games(playouts, seed)
            return moves / seconds / 1e6

        pairs = Pairs.of(ours, theirs, options.repeats)
        yield pairs.row(f"Aquatica: `{RANDOM_PLAYOUTS}`, and C++", _RATES, least=1.5)
        pairs = Pairs.of(our_moves, their_moves, options.repeats)
        yield pairs.row("Random games: the engine, and C++", "{:.1f} and {:.1f} million moves/s")


def plain_python(options: Options) -> Iterator[Row]:
    games, iterations = positions(), options.scaled(25)
    plain = [python.plain_copy(game) for game in games]

    def theirs(seed: int) -> float:
        seconds = sum(timed(partial(python.search, root, iterations, seed)) for root in plain)
        return iterations * len(plain) / seconds

    pairs = Pairs.of(_our_rate(games, options.scaled(_ITERATIONS // 2)), theirs, options.repeats)
    yield pairs.row(f"Aquatica: `{RANDOM_PLAYOUTS}`, and plain Python", _RATES, least=300)


def _our_rate(games: list[Game], iterations: int) -> Callable[[int], float]:
    """Through the public `choose`, so that the time spent in Python counts."""
    views, budget = [game.view() for game in games], Budget(iterations=iterations)
    bot = warm_bot(RANDOM_PLAYOUTS, views[0])

    def rate(seed: int) -> float:
        seconds = timed(lambda: [bot.choose(view, seed, budget) for view in views])
        return iterations * len(views) / seconds

    return rate

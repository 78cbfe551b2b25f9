"""A bot's analysis of a whole game: each decision and each turn's start, as a hint would see it."""

import hashlib
from collections.abc import Collection, Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from statistics import fmean

from msgspec.structs import replace

from aquatica.analysis import games
from aquatica.analysis.games import GameAnalysis, Moment
from aquatica.analysis.marks import counted_points, mark_of
from aquatica.analysis.result import Analysis
from aquatica.bots.analyst import analyse_turns, rate_turn, with_futures
from aquatica.bots.base import Bot
from aquatica.bots.levels import LEVELS
from aquatica.bots.luck import chance_events, evaluate_as_seen
from aquatica.bots.spec import make_bot
from aquatica.files import data_dir
from aquatica.game import Game, Move, Step, View
from aquatica.workers import cores

_FORMAT = 4
"""Of the kept files, and of what an analysis means. Files of another are never read."""
_LEVEL_TRIES = 8
"""A level that slips at random is asked so often in each position."""
_JUDGES_EDGE = 10
"""A level that searches is compared only if the reviewer has so many times its iterations."""


def turn_starts(game: Game) -> list[int]:
    """The entry at which each turn starts, and then the game's last."""
    return [*(turn.start for turn in game.turns), len(game.entries)]


def moments_due(game: Game, seats: Collection[int]) -> dict[int, tuple[View, Move | None]]:
    """The views that a review of `seats` analyses, by entry, each with the move that was made.

    The graph's come first, from the end backwards, since there the net alone is least sure.
    """
    starts, due = set(turn_starts(game)), {}
    for entry, step in enumerate([*game.entries, None]):
        then = game.rewound(entry) if step else game
        if then.mover in seats and not then.over and (step is None or isinstance(step, Step)):
            view = then.view(then.mover)
            if entry in starts or view.legal_moves[1:]:
                due[entry] = view, step.move if step else None
    return {entry: due[entry] for entry in sorted(due, key=lambda n: (n not in starts, -n))}


def analyse_game(
    bot: Bot, game: Game, seed: int, due: Mapping[int, tuple[View, Move | None]], keep: bool
) -> Generator[GameAnalysis, None, None]:
    """What is known of the game, each time that there is more: last of all, every moment `due`.

    With `keep`, what is found is stored, even if the caller stops early, and is not found again.
    """
    path = _kept_path(bot, game, seed) if keep and bot.is_built_in else None
    found = kept = games.load(path) if path else GameAnalysis()
    weights = bot.weights(game.setup)
    if not found.guesses:
        views = {
            n: (game.rewound(n) if game.entries[n:] else game).view() for n in turn_starts(game)
        }
        guesses = {entry: evaluate_as_seen(weights, view)[0] for entry, view in views.items()}
        found = replace(found, guesses=guesses)
    yield found

    entries = [entry for entry in due if entry not in found.moments]
    levels = _levels_below(bot) if entries else {}
    if entries:
        bot.prepare(game.setup)
    # Searches by the clock must not compete for the cores. Others may, and so keep them busy.
    jobs = cores() // bot.threads if bot.budget.ms else cores()
    pool = ThreadPoolExecutor(max(1, jobs) if bot.is_built_in else 1)
    try:
        moments = pool.map(lambda entry: _moment(bot, *due[entry], seed, levels), entries)
        if not found.chance_events:
            found = replace(found, chance_events=tuple(chance_events(game, weights)))
            yield found
        for entry, moment in zip(entries, moments, strict=True):
            found = replace(found, moments=found.moments | {entry: moment})
            yield found
    finally:
        pool.shutdown(cancel_futures=True)
        if path and found is not kept:
            games.save(path, found)


def _moment(bot: Bot, view: View, move: Move | None, seed: int, levels: dict[str, Bot]) -> Moment:
    analysis = analyse_turns(bot, view, seed)
    if move is None or not view.legal_moves[1:]:
        return Moment(analysis, analysis.moves[0] if move else None, {})
    best, played = analysis.moves[0], rate_turn(bot, view, seed, analysis, [move])
    if mark_of(best, played):
        best, played = (
            with_futures(bot, view, seed, value, analysis.iterations) for value in (best, played)
        )
        analysis = replace(analysis, moves=(best, *analysis.moves[1:]))
    losses = {name: _points_lost(level, view, analysis) for name, level in levels.items()}
    return Moment(analysis, played, losses)


def _points_lost(level: Bot, view: View, analysis: Analysis) -> float:
    seeds = range(1 if level.budget.iterations else _LEVEL_TRIES)
    return fmean(counted_points(analysis.value_of(level.choose(view, seed))) for seed in seeds)


def _levels_below(bot: Bot) -> dict[str, Bot]:
    """The levels whose moves this bot is fit to judge."""
    if bot.budget.iterations is None and bot.budget.ms is None:
        return {}
    most = (bot.budget.iterations or 0) // _JUDGES_EDGE
    levels = {name: make_bot(name, threads=1) for name in LEVELS}
    return {
        name: level
        for name, level in levels.items()
        if not level.budget.ms and (level.budget.iterations or 0) <= most
    }


def _kept_path(bot: Bot, game: Game, seed: int) -> Path:
    """Named for all that the findings hang on: the moves, the bot, its net and the seed."""
    moves = [line for line in game.record().split("\n") if not line.startswith("#@ note")]
    key = repr((_FORMAT, metadata.version("aquatica-ai"), moves, bot.spec, seed))
    digest = hashlib.sha256(key.encode(errors="replace") + bot.weights(game.setup).values.tobytes())
    return data_dir() / "reviews" / f"{digest.hexdigest()[:24]}.analysis"

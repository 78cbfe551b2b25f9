"""Games stopped at a moment that a test of the page needs."""

from aquatica.bots import decide, make_bot
from aquatica.game import Game
from tests.web.serving import SEED


def played_until(is_there, players=2, seed=SEED, **options):
    game, bot = Game(players, seed=seed, **options), make_bot("greedy")
    while not is_there(game):
        game.push(decide(bot, game))
    return game


def against_bots(game):
    return (None, *["greedy"] * (game.players - 1))


def late_turn(players, rules=None):
    """Seat 1 has a card to play, and a full table in front of it."""

    def is_there(game):
        can_play = any(move.verb == "play" for move in game.legal_moves)
        return len(game.turns) >= 10 * players and game.mover == 1 and can_play

    return played_until(is_there, players, rules=rules)


def before_a_forced_recover():
    """Three bots have moved since seat 1 chose anything, and all that it can do is recover."""
    return played_until(
        lambda game: game.mover == 1 and list(map(str, game.legal_moves)) == ["recover"], 4
    )

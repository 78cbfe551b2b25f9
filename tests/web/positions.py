"""Games stopped at a moment that a test of the page needs."""

from aquatica.bots import decide, make_bot
from aquatica.game import Game
from aquatica.session import GameSession
from aquatica.web.open_games import address_of
from aquatica.web.race import near_endings
from tests.game.playing import random_game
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


def before_a_replace(players):
    """Seat 1 must give up one of five cards, so the dock is at its fullest."""
    return played_until(
        lambda game: game.mover == 1 and game.phase == "replace" and len(game.legal_moves) == 5,
        players,
    )


def before_the_last_card():
    """The columns have been emptied in order. Returns the game and the move that ends it."""
    game = Game(4, seed=SEED)

    def order(move):
        tier = game.cards[move.card].tier if move.card else move.tier or 0
        return move.verb not in ("buy", "recover", "end"), tier == 3, move.verb != "buy", tier

    while not game.over:
        game.push(min(game.legal_moves, key=order))
    assert not any(game.view(1).columns)
    return game, game.pop().move


def before_a_forced_recover():
    """Three bots have moved since seat 1 chose anything, and its whole turn is forced. The end
    is not near."""

    def is_forced(game):
        if game.mover != 1 or list(map(str, game.legal_moves)) != ["recover"]:
            return False
        game = game.copy()
        game.push("recover")
        return len(game.legal_moves) == 1 and not near_endings(game.view(1))

    games = (played_until(lambda game: game.over or is_forced(game), 4, seed) for seed in range(50))
    return next(game for game in games if not game.over)


def own_turn(cards):
    """The start of seat 1's fourth turn."""
    return played_until(lambda game: len(game.turns) >= 6 and game.mover == 1, cards=cards)


def resigned_game(cards, seed=1):
    """The address of a short game of random moves, which has many mistakes."""
    session = GameSession.start(Game(cards=cards, seed=seed), (None, "casual"))
    for step in random_game(seed, cards=cards, moves=24).history:
        session.game.push(step.move)
    session.resign()
    return address_of("games", session.path)

from aquatica.game import Game
from aquatica.training import stand_in
from aquatica.training.net_games import play_net_games


def shipped(players):
    return stand_in.find_weights(Game(players).setup)


def net_positions(players, games):
    """Each true position of some games that the shipped net plays against itself."""
    for game in play_net_games(Game(players).setup, shipped(players), range(games), 0):
        position = game.deal.copy()
        for _, move, card in game.steps.tolist():
            yield position.copy()
            position.apply(move, card)

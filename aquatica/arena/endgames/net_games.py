"""A game between nets, as the positions of its last turns and as a record."""

from collections.abc import Iterator

from aquatica.engine import Position
from aquatica.engine.layout import NO_CARD, SPELL
from aquatica.game import Game
from aquatica.game.codes import card_ids, decode_move
from aquatica.game.opening import Opening
from aquatica.training.net_games import NetGame


def last_turns_of(net_game: NetGame, turns: int) -> Iterator[tuple[int, Position]]:
    """Each position of the last turns, as its mover sees it, with the number of moves before it."""
    steps, position = net_game.steps.tolist(), net_game.deal.copy()
    starts = [n for n, step in enumerate(steps) if n == 0 or step[0] != steps[n - 1][0]]
    first = starts[-turns:][0]
    for number, (seat, move, card) in enumerate(steps):
        if number >= first:
            yield number, position.concealed(seat)
        position.apply(move, card)


def as_game(net_game: NetGame, moves: int) -> Game:
    """The net_game after so many moves."""
    setup, deal = net_game.deal.setup, net_game.deal
    hands = tuple(card_ids(setup, deal.player(seat)["hand"]) for seat in range(setup.players))
    face_up, of_tier = deal.state["face_up"][:SPELL], deal.rules["of_tier"]
    columns = tuple(card_ids(setup, face_up & of_tier[tier]) for tier in (1, 2, 3))
    game = Game._opened(setup, Opening(hands, columns), None)
    for _, move, card in net_game.steps[:moves].tolist():
        game.push(decode_move(setup, move), None if card == NO_CARD else setup.by_code[card].id)
    return game

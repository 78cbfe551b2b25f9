"""Which cards a seat must not be told of, and which it was."""

import random
import re

from aquatica.cards import load_cards
from aquatica.game import Game
from aquatica.session.fairness import rearranged
from tests.sizes import size

DRAW = r"draw \d > \w+"
PILE_CARDS = {card.id for card in load_cards("draft") if card.tier}


def named(client, cards):
    """The cards that the answers since the last call have named."""
    answers, client.received = client.received, []
    return names_in(answers, cards)


def names_in(answers, cards):
    """The cards that are named, by id or by name."""
    text = " ".join(answers)
    ids = set(re.findall(r"\b[CBS]\d\d\b", text))
    for card in sorted(cards, key=lambda card: -len(card.name)):  # Mantis Shrimp before Shrimp
        if card.name in text:
            ids.add(card.id)
            text = text.replace(card.name, "")
    return ids


def hidden_from(path, seat):
    """Every card that the record names only in another seat's deal or draws, or not at all."""
    text = re.sub(rf"(?m)^(hand (?!{seat})|#).*", "", path.read_text("utf-8"))
    text = re.sub(rf"(?m)^(?!{seat})\d:.*", lambda turn: re.sub(DRAW, "", turn[0]), text)
    return PILE_CARDS - set(re.findall(r"\b[CB]\d\d\b", text))


def twin_games(cards):
    """Two games, on seat 1's move, that differ only in what it cannot see."""
    game, chance = Game(cards=cards, seed=3), random.Random(3)
    while len(game.history) < size(25, 3) or game.mover != 1 or game.phase != "main":
        game.push(chance.choice(game.legal_moves))
    twin = rearranged(game, chance)
    assert twin.view(2).hand != game.view(2).hand
    return game, twin

"""Which cards a seat must not be told of, and which it was."""

import re

from aquatica.cards import load_cards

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

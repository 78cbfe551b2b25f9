"""The plain rules are the engine's referee, so they are checked against a third implementation."""

import random
from pathlib import Path

import pytest

from aquatica.cards import HouseRules, load_cards
from tests.plain_rules import PlainGame, move_text, parse_move

CONFORMANCE = Path(__file__).parents[1] / "data" / "conformance"


def replay(cards, lines):
    """Play one conformance game, yielding each stored answer with the plain rules' own."""
    rules, hands, columns, game = HouseRules(), [], [], None
    for line in lines:
        head, _, rest = line.partition(": ")
        if line.startswith("rules"):
            rules = HouseRules.parse(line.split()[1:])
        elif line.startswith("hand"):
            hands.append(rest.split())
        elif line.startswith("column"):
            columns.append(rest.split())
            if len(columns) == 3:
                game = PlainGame(cards, rules, hands, columns)
        elif line.startswith("#= legal"):
            yield line, "#= legal " + ", ".join(sorted(map(move_text, game.legal_moves())))
        elif line.startswith("#= score"):
            yield line, " ".join(["#= score", *map(str, game.scores()), game.ending or ""])
        elif head.isdigit():
            assert game.mover == int(head) - 1
            for step in rest.split(", "):
                move, _, card = step.partition(" > ")
                assert game.apply(parse_move(move), lambda _, card=card: card) == (card or None)


@pytest.mark.parametrize("name", ["draft", "cheap", "dear", "wide"])
def test_plain_rules_give_every_conformance_answer(name):
    cards = load_cards(name if name == "draft" else CONFORMANCE / f"{name}.csv")
    text = (CONFORMANCE / f"{name}.txt").read_text(encoding="utf-8")
    answers = [
        pair for game in text.split("aquatica 1") for pair in replay(cards, game.split("\n"))
    ]
    assert len(answers) == text.count("#=")
    for stored, computed in answers:
        assert computed.strip() == stored.strip()


def test_playing_on_a_redealt_copy_leaves_the_original_alone(draft):
    game = PlainGame.deal(draft, HouseRules(), 3, random.Random(1))
    rng = random.Random(2)
    twin = game.copy()
    twin.redeal(0, rng)
    assert twin.players[0].hand == game.players[0].hand
    assert twin.players[1].hand != game.players[1].hand
    while not twin.ending:
        twin.apply(rng.choice(twin.legal_moves()), rng.choice)

    fresh = PlainGame.deal(draft, HouseRules(), 3, random.Random(1))
    assert [vars(player) for player in game.players] == [vars(player) for player in fresh.players]
    assert vars(game) | {"players": None} == vars(fresh) | {"players": None}

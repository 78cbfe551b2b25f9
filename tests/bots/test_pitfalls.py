"""Faults that card-game bots are known for, checked on every built-in bot."""

import random

import numpy as np
import pytest

from aquatica.bots import analyse, decide, make_bot
from aquatica.game import Game
from aquatica.net.weights import WeightsError, load_weights
from aquatica.session.fairness import rearranged
from aquatica.training.stand_in import find_weights
from tests.game.playing import DEAL
from tests.sizes import size

SEARCH = f"iterations={size(200, 2)},threads=2"
HONEST = [
    "random",
    "greedy",
    "net",
    "net:noise=1",
    "plan:goal=rush",
    f"ismcts:{SEARCH}",
    f"determinized:{SEARCH}",
    f"guided:{SEARCH}",
]
CHEAT = f"cheat:{SEARCH}"


def twins(cards, seed):
    """Two games that differ only in what the mover cannot see, at the start of a turn."""
    game, rng = Game(2, cards=cards, seed=seed), random.Random(seed)
    while len(game.history) < 20 or game.phase != "main":
        game.push(rng.choice(game.legal_moves))
    other = rearranged(game, rng)
    assert other.view(3 - game.mover).hand != game.view(3 - game.mover).hand
    return game, other


@pytest.mark.parametrize("spec", [*HONEST, CHEAT])
def test_hidden_cards_change_the_answer_of_no_bot_but_the_cheat(draft, spec):
    bot = make_bot(spec)
    for seed in range(size(3, 1)):
        first, second = (analyse(bot, game, seed).moves for game in twins(draft, seed))
        assert (first == second) == (spec != CHEAT)


def forced(draft):
    game = Game.from_record(DEAL + "1: buy C41 > C33, end\n1: draw 1 > C03\n", cards=draft)
    game.push("buy C44")
    return game


@pytest.mark.parametrize("spec", [*HONEST, CHEAT])
def test_a_forced_move_is_made_without_a_search(draft, spec, monkeypatch):
    game = forced(draft)
    assert len(game.legal_moves) == 1
    bot = make_bot(spec)
    for method in ("prepare", "rank"):
        monkeypatch.setattr(bot, method, lambda *args: pytest.fail("the move was pondered"))
    assert decide(bot, game) == game.legal_moves[0]


@pytest.mark.parametrize(
    ("budget", "spent"), [("iterations=50", 50), ("iterations=9000000", 6000), ("ms=60000", 200)]
)
def test_the_chance_of_a_forced_move_takes_a_moment_whatever_the_budget(draft, budget, spent):
    game = forced(draft)
    assert make_bot(f"guided:{budget},threads=1").analyse(game.view()).iterations == spent


DAMAGE = {
    "empty": (lambda data: b"", "not a weights file"),
    "a web page in its place": (lambda data: b"<!doctype html>", "not a weights file"),
    "saved by an editor": (lambda data: data.decode("latin-1").encode("utf-8"), "damaged"),
    "copied as text": (lambda data: data.replace(b"\n", b"\r\n"), "copy it again as binary"),
    "cut short": (lambda data: data[:-1], "cut short"),
    "one bit flipped": (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "damaged"),
    "from a later release": (lambda data: data.replace(b"\n", b"0\n", 1), "update"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_net_is_refused_with_the_cause(tmp_path, damage):
    path, (change, cause) = tmp_path / "my.net", DAMAGE[damage]
    weights = find_weights(Game().setup)
    weights.save(path)
    assert np.array_equal(load_weights(path).values, weights.values)
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(WeightsError, match=rf"my\.net: .*{cause}"):
        load_weights(path)

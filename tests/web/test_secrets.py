"""The page is only ever sent its seat's view."""

import random
import re

import pytest

from aquatica.game import Game
from tests.sizes import INTERPRETED
from tests.web.hiding import hidden_from, named, twin_games

GAME_ID = r'#@ note {"game": "[0-9a-f]{16}"}\n'
"""In a downloaded log. It is drawn at random."""


def read_review(client, state):
    review = client.review(state)
    for place in (*review["graph"], *review["decisions"]):
        client.act(state, "review", entry=place["entry"])


def drop_outs(client):
    """A draw's outs are unseen cards. The test of twin games shows that they give nothing away."""
    client.received = [re.sub(r"unseen tier-\d cards[^.]*", "", text) for text in client.received]


@pytest.mark.parametrize("seats", [(None, "random"), ("random", None, "random")], ids=len)
def test_no_answer_in_a_whole_game_names_a_hidden_card(client, draft, few_spells, seats):
    seat, chance = seats.index(None) + 1, random.Random(1)
    coached = len(seats) == 2 and not INTERPRETED  # the coach has a net for the draft only
    game = Game(len(seats), cards=draft if coached else few_spells, seed=987654321)
    state, path = client.open_saved(game, seats)
    assert set(game.view(seat).hand) <= named(client, draft)
    assert set(game.view(3 - seat).hand) <= hidden_from(path, seat)
    while not state["board"]["result"]:
        if chance.random() < 0.05:
            client.api("saved")
            log = client.record(state)
            assert "987654321" not in log
            client.received[-1] = re.sub("(?m)^#@ card .*", "", log)  # the whole set, as a file
            if coached and state["moves"]:
                client.act(state, "coach/hint")
                drop_outs(client)
        assert not named(client, draft) & hidden_from(path, seat)
        state = client.step(state, chance)
    if coached:
        read_review(client, state)
        drop_outs(client)
    assert not named(client, draft) & hidden_from(path, seat)
    assert client.record(state) == Game.load(path).record(), "in full only once it is over"


def test_games_that_differ_only_in_hidden_cards_get_the_same_answers(client, draft):
    game, twin = twin_games(draft)

    def answers(one):
        state, _path = client.open_saved(one)
        client.record(state)
        for card in game.view(2).hand:
            client.attempt(state, "move", move=f"buy {card}")
        for question in ("hint", "opponents", "why-not", "tutor"):
            client.act(state, f"coach/{question}", move=state["moves"][-1]["move"])
        read_review(client, state)
        texts, client.received = [re.sub(GAME_ID, "", text) for text in client.received], []
        return [text.replace(state["address"], "") for text in texts if '"done"' not in text]

    assert answers(game) == answers(twin)


def test_a_game_in_progress_downloads_as_the_seats_log(client):
    state, path = client.open_saved()
    assert re.sub(GAME_ID, "", client.record(state)) == Game.load(path).view(1).log()


def test_people_who_share_a_screen_see_no_hand_until_they_sit_down(client, draft):
    state, path = client.open_saved(seats=(None, None))
    chance = random.Random(2)
    for seat in (1, 2, 1):
        assert state["hand_over"] == f"Seat {seat}"
        for action in ("coach/hint", "coach/opponents", "review", "move"):
            assert client.attempt(state, action, move="recover").status == 409
        client.record(state)
        assert not named(client, draft)
        state = client.act(state, "sit")
        while "board" in state:
            assert not named(client, draft) & hidden_from(path, seat)
            state = client.step(state, chance)


def test_a_damaged_save_is_refused_without_naming_its_cards(client, draft):
    state, path = client.open_saved()
    secret = Game.load(path).view(2).hand
    path.write_text(path.read_text().replace(secret[1], secret[0]))
    client.received.clear()
    assert client.api("saved")[0]["damaged"]
    assert client.request(f"/api/{state['address']}").status == 400
    assert not named(client, draft)

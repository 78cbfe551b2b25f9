"""The table companion, through the requests that taps make."""

import random

import pytest

from aquatica.cards import cards_to_csv
from aquatica.game import Game, Verb
from tests.web.serving import upload


def tap(client, state, text):
    assert text in [choice["text"] for choice in state["question"]["choices"]]
    return client.act(state, "enter", text=text)


def dealt(client, game):
    cards, view = upload(cards_to_csv(game.cards)), game.view(1)
    state = client.api("tables", {"players": 2, "seat": 1, "cards": cards})
    for card in (*view.hand, *(card for column in view.columns for card in column)):
        assert card in state["cards"]
        state = tap(client, state, card)
    return state


def test_a_game_entered_by_taps_ends_on_the_true_score(client, few_spells):
    game, chance = Game(cards=few_spells, seed=2), random.Random(2)
    state = dealt(client, game)
    while not game.over:
        plays = [move for move in game.legal_moves if move.verb in (Verb.PLAY, Verb.CAST)]
        step = game.push(chance.choice(plays or game.legal_moves))
        turns = [entry for entry in state["entries"] if entry[0].isdigit()]
        if sum(turn.count(",") + 1 for turn in turns) < len(game.history):  # else it was forced
            if state["question"]["kind"] == "move":
                state = tap(client, state, str(step.move))
            if state["question"]["kind"] == "card" and step.revealed:
                state = tap(client, state, step.revealed)
    assert tuple(seat["score"] for seat in state["board"]["seats"]) == game.scores
    assert tuple(state["board"]["result"]["winners"]) == game.winners


def test_a_mistake_is_fixed_corrected_or_taken_back(client, draft):
    start = state = dealt(client, Game(cards=draft, seed=2))
    refused = client.attempt(state, "enter", text="play C48")
    assert (refused.status, client.api(state["address"])) == (400, state)

    state = client.act(state, "correct", seat=2, ready=4, spent=3, marker=9)
    assert state["board"]["seats"][1]["marker"] == 9
    state = client.act(state, "undo")
    assert state["board"] == start["board"]

    state = client.act(state, "fix", number=1)
    assert state["open_entry"] == start["entries"][0]
    other = [choice["card"] for choice in state["question"]["choices"]]
    other = [card for card in other if card not in " ".join(start["entries"])][:3]
    for card in other:
        state = tap(client, state, card)
    assert (state["board"]["hand"], state["waiting"]) == (other, [])


def test_a_game_is_joined_midway_by_taps(client):
    state = client.api("tables", {"players": 2, "seat": 1, "midway": 2})
    while (question := state["question"])["kind"] == "cards":
        texts = [choice["text"] for choice in question["choices"]]
        is_enough = len(question["chosen"]) == 2 and "face up" not in state["prompt"]
        state = tap(client, state, texts[-1 if is_enough else 0])
    state = tap(client, state, question["choices"][0]["text"])
    for counters in ("4 3 0", "2 5 6"):
        assert state["question"]["kind"] == "counters"
        state = client.act(state, "enter", text=counters)
    assert (state["prompt"], state["board"]["seats"][1]["marker"]) == ("What did seat 2 do?", 6)
    assert client.review(state)["decisions"] == []


def test_a_downloaded_log_opens_its_game_or_else_the_companion(client):
    game, _path = client.open_saved()
    log, hint = upload(client.record(game)), client.act(game, "coach/hint")
    game = client.api(game["address"])
    assert client.api("files", {"file": log})["address"] == game["address"]
    client.api(f"{game['address']}/delete", {})
    table = client.api("files", {"file": log})
    assert table["address"].startswith("tables/")
    assert table["board"]["hand"] == game["board"]["hand"]
    assert client.act(table, "coach/hint") == hint


def test_a_log_opens_its_own_game_after_an_undo_and_not_one_with_the_same_opening(client):
    start, _path = client.open_saved()
    twin, _path = client.open_saved()
    first = start["moves"][0]["move"]
    moved = client.act(start, "move", move=first)
    log = upload(client.record(moved))
    client.act(moved, "undo")
    client.act(twin, "move", move=first)
    assert client.api("files", {"file": log})["address"] == start["address"]


@pytest.mark.parametrize(
    "fields", [{"players": 9}, {"players": True}, {"seat": 3}, {"seat": -1}, {"midway": 7}]
)
def test_a_bad_table_is_refused(client, fields):
    assert client.request("/api/tables", {"players": 2, "seat": 1} | fields).status == 400
    assert not client.api("saved")

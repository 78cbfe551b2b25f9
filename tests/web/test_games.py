"""Starting, playing, saving and reopening games, and what a bad request gets."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from aquatica.cards import CardSet, cards_to_csv
from aquatica.game import Game
from aquatica.session import GameSession, game_session, noted_seating
from aquatica.web import hints, open_games, reviews
from tests.session.saving import saved_games
from tests.web.serving import serving, upload


def move(client, state):
    return client.act(state, "move", move=state["moves"][0]["move"])


def test_a_new_game_has_the_chosen_seats_rules_and_cards(client, draft):
    cards = CardSet("mine", tuple(replace(card, name=f"<{card.id}>") for card in draft))
    state = client.api(
        "games",
        {
            "seats": ["person", "beginner", "strong"],
            "rules": ["full-zone=blocked"],
            "cards": upload(cards_to_csv(cards), "mine.csv", "utf-16"),
        },
    )
    game = Game.load(saved_games()[0])
    assert noted_seating(game) == (None, "beginner", "strong")
    assert (str(game.rules), game.cards.cards) == ("full-zone=blocked", cards.cards)
    assert state["board"]["hand"] == list(game.view(1).hand)
    assert "aquatica-ai train" in state["net_notice"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"seats": ["person"]}, "players"),
        ({"seats": ["person"] * 5}, "players"),
        ({"seats": ["casual", "casual"]}, "a person"),
        ({"seats": ["person", "exec:true"]}, "is not one of"),
        ({"seats": ["person", 2]}, "$.seats[1]"),
        ({"seats": ["person", "\ud800"]}, "not valid"),
        ({"seats": ["person"] * 2, "rules": ["refil=blind"]}, "did you mean refill"),
        ({"seats": ["person"] * 2, "cards": upload("id\nC01", "few.csv")}, "few.csv"),
        ({"seats": ["person"] * 2, "cards": {"name": "x", "data": "é"}}, "$.cards.data"),
        (b"[]", "Expected `object`"),
        (b"\xff{", "malformed"),
        pytest.param(b'{"x":' + b"[" * 100_000, "not valid", id="nested"),
    ],
)
def test_a_bad_new_game_is_refused_with_its_cause(client, body, cause):
    answer = client.request("/api/games", body)
    assert (answer.status, cause in answer.json["error"]) == (400, True), answer.text
    assert not saved_games()


def test_the_page_is_offered_the_legal_moves_and_told_why_not_the_others(client):
    (state, path), chance = client.open_saved(), random.Random(4)
    reasons = set()
    for _ in range(40):
        reasons |= set(state["objections"].values())
        if state["moves"]:
            view, board = Game.load(path).view(), state["board"]
            assert [one["move"] for one in state["moves"]] == list(map(str, view.legal_moves))
            explained = {one["card"] for one in state["moves"]} | set(state["objections"])
            assert explained >= {*board["hand"], *board["spells"], *board["columns"][2]}
        state = client.step(state, chance)
    assert any(why.startswith("it needs level") for why in reasons)
    assert state["log"][-1]["text"].startswith(("Seat ", "You "))


@pytest.mark.parametrize(
    ("action", "fields", "status"),
    [
        ("move", {"move": "cast S18"}, 400),
        ("move", {"move": "dance"}, 400),
        ("move", {"move": ["end"]}, 400),
        ("move", {"move": "buy C18", "revision": "stale"}, 409),
        ("move", {"move": "buy C18", "revision": None}, 400),
        ("advance", {}, 400),
        ("undo", {}, 400),
        ("sit", {}, 409),
        ("enter", {"text": "C01"}, 404),
        ("coach/why-not", {"move": "end"}, 400),
        ("coach/fortune", {}, 404),
        ("review", {"entry": -1}, 404),
    ],
)
def test_a_bad_request_changes_nothing(client, action, fields, status):
    state, path = client.open_saved()
    saved = path.read_bytes()
    answer = client.attempt(state, action, **fields)
    assert (answer.status, bool(answer.json["error"])) == (status, True)
    assert (client.api(state["address"]), path.read_bytes()) == (state, saved)


def test_of_many_clicks_at_once_one_counts(client):
    state, path = client.open_saved()
    first = state["moves"][0]["move"]
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: client.attempt(state, "move", move=first), range(6))
    assert sorted(answer.status for answer in answers) == [200, *[409] * 5]
    assert len(Game.load(path).history) == 1


def test_undo_goes_back_to_the_last_choice(client):
    state, _path = client.open_saved()
    assert not state["can_undo"]
    assert client.act(move(client, state), "undo") == state


def test_a_game_outlives_a_restart(client):
    with serving() as before:
        state = move(before, before.api("games", {"seats": ["person", "beginner"]}))
    assert [game["address"] for game in client.api("saved")] == [state["address"]]
    assert client.api(state["address"]) == state


def test_a_move_made_in_the_terminal_makes_the_tab_stale(client):
    state, path = client.open_saved()
    GameSession.load(path).seat().play(state["moves"][0]["move"])
    assert client.attempt(state, "move", move=state["moves"][1]["move"]).status == 409
    assert len(client.api(state["address"])["log"]) == 1


def test_more_games_than_fit_in_memory_stay_playable(client, monkeypatch):
    monkeypatch.setattr(open_games, "MAX_OPEN", 2)
    states = [client.open_saved()[0] for _ in range(4)]
    assert all(move(client, state)["log"] for state in states)


def test_the_server_answers_while_the_bots_of_twenty_games_think(client, monkeypatch):
    thinking, may_answer = threading.Event(), threading.Event()

    def decide(bot, game, seed):
        thinking.set()
        may_answer.wait()
        return game.legal_moves[0]

    monkeypatch.setattr(game_session, "decide", decide)
    states = [client.open_saved(seats=("random", None))[0] for _ in range(20)]
    with ThreadPoolExecutor(len(states)) as pool:
        steps = [pool.submit(client.act, state, "advance") for state in states]
        try:
            assert thinking.wait(60)
            assert [client.api(state["address"]) for state in states] == states
            assert move(client, client.open_saved()[0])["log"]
            assert not any(step.done() for step in steps)
        finally:
            may_answer.set()
    assert all(step.result()["log"] for step in steps)


def test_an_opened_record_is_played_on_but_cannot_choose_its_own_bots(client, draft):
    game = Game(4, cards=draft, seed=8)
    specs = ["person", "expert", "exec:true", "guided:ms=86400000"]
    game.notes = {f"seat {seat}": spec for seat, spec in enumerate(specs, 1)}
    state = client.api("files", {"file": upload(game.record())})
    assert state["board"]["hand"] == list(game.view(1).hand)
    assert noted_seating(Game.load(saved_games()[0])) == (None, "expert", "casual", "casual")


@pytest.mark.parametrize("text", ["", "hello", "aquatica 1\nplayers 2\nhand 1: C99"])
def test_a_bad_record_is_refused_by_its_name(client, text):
    answer = client.request("/api/files", {"file": upload(text, "old.txt")})
    assert (answer.status, "old.txt" in answer.text) == (400, True), answer.text
    assert not client.api("saved")


def test_a_picture_is_a_whole_svg_document(client):
    state, _path = client.open_saved()
    face = state["cards"][state["board"]["hand"][0]]
    picture = ElementTree.fromstring(client.request(face["picture"]).text)
    ids = {f"#{element.get('id')}" for element in picture.iter()}
    assert picture.tag == "{http://www.w3.org/2000/svg}svg" and len(picture) > 0
    assert {use.get("href") for use in picture.findall(".//{*}use")} <= ids


@pytest.mark.parametrize(
    "door", ["coach/opponents", "coach/tutor", "coach/why-not", "review", "record?whole=1"]
)
def test_help_by_any_door_is_noted_and_a_log_is_not_help(client, monkeypatch, door):
    for question in hints.QUESTIONS:
        monkeypatch.setitem(hints.QUESTIONS, question, lambda *asked: {})
    monkeypatch.setattr(reviews.ReviewJob, "answer", lambda *asked: {})
    state, path = client.open_saved(Game(seed=1), (None, "novice"))
    client.record(state)
    assert GameSession.load(path).seat().is_rated
    if door.startswith("record"):
        client.request(f"/api/{state['address']}/{door}")
    else:
        client.act(state, door)
    assert not GameSession.load(path).seat().is_rated
    assert "practice game" in client.api(state["address"])["stake"]

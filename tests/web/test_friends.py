"""A link for each person's seat. The server is started as by `--phone`, but listens on loopback."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from aquatica.game import Game
from aquatica.session import GameSession, noted_seating
from aquatica.web import game_routes
from tests.session.saving import saved_games
from tests.web.hiding import hidden_from, named, twin_games
from tests.web.serving import Client, serving_phones

SEED = 987654321


@pytest.fixture(scope="module")
def host():
    with serving_phones() as client:
        yield client


def invite(host, game=None, seats=(None, None)):
    """The page of links, the game's file, and each guest's client and state, by seat."""
    state, path = host.open_saved(game, seats)
    links = host.act(state, "devices", separate=True)
    guests = {link["seat"]: Client(host.port) for link in links["links"]}
    states = {one["seat"]: guests[one["seat"]].api(one["address"]) for one in links["links"]}
    return links, path, guests, states


@pytest.mark.parametrize("seats", [(None, None), (None, "random", None)], ids=len)
def test_no_answer_to_a_link_names_a_card_hidden_from_its_seat(host, few_spells, seats):
    links, path, guests, states = invite(host, Game(len(seats), cards=few_spells, seed=SEED), seats)
    chance, keys = random.Random(1), {seat: state["address"] for seat, state in states.items()}
    while not states[1]["board"]["result"]:
        mover = next(seat for seat, one in states.items() if one["moves"] or one["advances"])
        for seat, guest in guests.items():
            if seat != mover and chance.random() < 0.2:
                assert not states[seat]["moves"]
                guest.received.append(re.sub("(?m)^#@ card .*", "", guest.record(states[seat])))
                del guest.received[-2]  # a log lists the whole set, as a card file does
                assert guest.attempt(states[seat], "move", move="recover").status == 409
        guests[mover].step(states[mover], chance)
        for seat, guest in guests.items():
            states[seat] = guest.api(keys[seat])
            assert states[seat]["board"]["seats"][seat - 1]["name"] == f"Seat {seat} (you)"
            secrets = [str(SEED), *(key for other, key in keys.items() if other != seat)]
            assert not [one for one in secrets if one in " ".join(guest.received)]
            assert not named(guest, few_spells) & hidden_from(path, seat)
    assert host.api(links["address"])["board"]["result"]["winners"] == [*Game.load(path).winners]


def test_games_that_differ_only_in_hidden_cards_answer_a_link_alike(host, draft):
    game, twin = twin_games(draft)

    def answers(one):
        _links, _path, guests, states = invite(host, one)
        guest, state = guests[1], states[1]
        guest.act(state, "coach/hint")
        for card in game.view(2).hand:
            guest.attempt(state, "move", move=f"play {card}")
        for move in ("recover", "end"):
            guest.attempt(guest.api(state["address"]), "move", move=move)
        state = guest.api(state["address"])
        for action in ("advance", "undo", "sit", "coach/opponents"):
            guest.attempt(state, action)
        return [text.replace(state["address"], "") for text in guest.received]

    assert answers(game) == answers(twin)


def test_a_link_opens_its_seat_and_the_page_and_nothing_else(host):
    other, _path = host.open_saved()
    links, path, guests, states = invite(host)
    guest, own = guests[2], states[2]["address"]
    assert guest.request(f"/{own}", headers={"sec-fetch-site": "cross-site"}).status == 200
    for page_part in ("/static/js/main.js", "/api/phrases", "/api/rules", "/api/legend"):
        assert guest.request(page_part).status == 200
    closed = ["saved", "stats", "puzzles", "choices", "cards", other["address"], links["address"]]
    closed += [f"{links['address']}/record", f"{own}/record?whole=1", own[:-1], f"{own}x"]
    for name in closed:
        assert guest.request(f"/api/{name}").status == 403, name
    assert guest.request("/").status == 403
    assert guest.request("/api/games", {"seats": ["person", "novice"]}).status == 403
    for action in ("delete", "devices", "sit", "rematch", "advance"):
        assert guest.attempt(states[2], action, separate=False).status in (400, 404, 409), action
    assert (path.exists(), len(saved_games()), guest.api(own)) == (True, 2, states[2])


def test_the_games_own_address_shows_no_hand_while_its_seats_have_links(host, draft):
    links, _path, _guests, states = invite(host)
    host.received.clear()
    assert host.api(links["address"]) == links
    for action in ("sit", "move", "advance", "review", "coach/hint", "undo", "resign"):
        assert host.attempt(states[1] | {"address": links["address"]}, action).status == 409
    assert host.request(f"/api/{links['address']}/record").status == 409
    assert not named(host, draft)


def test_a_watch_ends_on_the_other_seats_move(host, monkeypatch):
    monkeypatch.setattr(game_routes, "_WATCH_SECONDS", 3600)
    _links, _path, guests, states = invite(host)
    with ThreadPoolExecutor(1) as pool:
        watch = pool.submit(guests[2].act, states[2], "watch")
        assert (guests[2].api(states[2]["address"]), watch.done()) == (states[2], False)
        guests[1].step(states[1], random.Random(1))
    assert watch.result()["revision"] == guests[2].api(states[2]["address"])["revision"]
    assert watch.result()["revision"] != states[2]["revision"]


def test_a_link_outlives_a_restart_and_the_token(host):
    with serving_phones(token="earlier") as earlier:
        _links, _path, _guests, states = invite(earlier)
    assert Client(host.port).api(states[2]["address"]) == states[2]


@pytest.mark.parametrize("how", ["cancelled", "deleted", "saved over"])
def test_a_link_dies_with_its_game(host, draft, how):
    links, path, guests, states = invite(host)
    if how == "saved over":
        GameSession.start(Game(cards=draft, seed=1), (None, None), path, force=True)
    else:
        host.act(links, "delete" if how == "deleted" else "devices", separate=False)
    answer = guests[2].request(f"/api/{states[2]['address']}")
    assert (answer.status, "leads to no game" in answer.text) == (403, True)
    assert how == "deleted" or "hand_over" in host.api(links["address"])


def test_both_come_to_one_rematch_with_their_seats_swapped(host):
    _links, _path, guests, states = invite(host)
    ended = guests[2].act(states[2], "resign")
    assert (ended["can_undo"], guests[2].attempt(ended, "undo").status) == (False, 400)
    second = guests[2].act(ended, "rematch")
    told = guests[1].api(states[1]["address"])
    assert (told["board"]["result"]["winners"], told["rematch_offered"]) == ([1], True)
    first = guests[1].act(told, "rematch")
    assert (first["board"]["seat"], second["board"]["seat"], len(saved_games())) == (2, 1, 2)
    guests[2].step(second, random.Random(1))
    assert len(guests[1].api(first["address"])["log"]) == 1


def test_an_old_link_does_not_lead_past_a_cancelled_one_to_its_replacement(host):
    links, _path, guests, states = invite(host)
    ended = guests[2].act(states[2], "resign")
    guests[2].act(ended, "rematch")
    following = host.act(host.api(links["address"]), "rematch")
    for separate in (False, True):
        host.act(following, "devices", separate=separate)
    assert guests[2].attempt(ended, "rematch").status == 403


def test_a_rematch_keeps_the_players_cards_and_rules_and_moves_the_seats_on(client):
    asked = {"seats": ["person", "novice", "casual"], "rules": ["head-start=2"]}
    state = client.api("games", asked)
    assert client.attempt(state, "rematch").status == 409
    again = client.act(client.act(state, "resign"), "rematch")
    new, old = sorted(map(Game.load, saved_games()), key=lambda game: game.over)
    assert (again["board"]["seat"], noted_seating(new)) == (3, ("novice", "casual", None))
    assert (new.rules, new.cards.fingerprint) == (old.rules, old.cards.fingerprint)

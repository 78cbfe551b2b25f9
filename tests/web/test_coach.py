"""What the page is told of a hint, a line, a review, the puzzles and progress."""

import json
import random
import threading

import pytest

from aquatica.bots import reviewer
from aquatica.progress.collection import collection
from aquatica.progress.puzzles import Theme
from aquatica.session.fairness import rearranged
from tests.progress.solving import chosen
from tests.sizes import INTERPRETED
from tests.web.hiding import hidden_from, named
from tests.web.positions import own_turn, resigned_game
from tests.web.serving import serving

pytestmark = pytest.mark.skipif(INTERPRETED, reason="they need the coach's futures")


def walk(client, state, steps):
    moves = [step["move"] for step in steps]
    return [client.act(state, "coach/explore", moves=moves[:n]) for n in range(len(moves) + 1)]


def test_a_hint_states_the_chance_once_and_each_other_turn_as_a_gap(client, draft):
    hint = client.act(client.open_saved(own_turn(draft))[0], "coach/hint")
    best, *others = hint["options"]
    assert hint["standing"]["text"].startswith("Chance to win")
    assert best["is_best"] and not best["gap"] and len(best["plan"]) >= 3
    assert others and all(one["gap"] for one in others)
    assert json.dumps(hint).count("Chance to win") == 1


def test_every_line_can_be_stepped_through_with_no_card_that_the_seat_cannot_know(client, draft):
    state, path = client.open_saved(own_turn(draft))
    saved, options = client.record(state), client.act(state, "coach/hint")["options"]
    client.received = []
    assert options[0]["steps"][-1]["turn"] > 0
    for option in options:
        boards = walk(client, state, option["steps"])
        for board, step in zip(boards, option["steps"], strict=False):
            assert step["move"] in [move["move"] for move in board["moves"]]
            assert board["is_later"] == (step["turn"] > 0)
    assert not named(client, draft) & hidden_from(path, 1)
    assert client.record(state) == saved


def test_games_that_differ_only_in_hidden_cards_look_ahead_alike(client, draft):
    def answers(game):
        state = client.open_saved(game)[0]
        steps = client.act(state, "coach/hint")["options"][0]["steps"]
        turn = [step["move"] for step in steps if not step["turn"]]
        later = client.act(state, "coach/explore", moves=turn)
        idea = {"moves": turn, "tried": [later["moves"][-1]["move"]], "ask": "judgement"}
        game.resign(1)
        looking_back = {"entry": len(game.entries), "explore": idea}
        reviewed = client.act(client.open_saved(game)[0], "review", **looking_back)
        return walk(client, state, steps), client.act(state, "coach/explore", **idea), reviewed

    game = own_turn(draft)
    twin = rearranged(game, random.Random(0))
    assert twin.view(2).hand != game.view(2).hand
    assert answers(game) == answers(twin)


def test_a_turn_that_is_tried_is_judged_as_the_hint_judged_it(client, draft):
    state = client.open_saved(own_turn(draft))[0]
    best, *_others, worst = client.act(state, "coach/hint")["options"]
    judged = client.act(state, "coach/explore", tried=worst["line"], ask="judgement")
    assert [one["gap"] for one in judged["options"]] == [best["gap"], worst["gap"]]
    judged = client.act(state, "coach/explore", tried=best["line"], ask="judgement")
    assert judged["verdict"] == "That is the best turn."


@pytest.mark.parametrize(
    "fields", [{"moves": ["end"]}, {"tried": ["buy C99"]}, {"ask": "deck"}, {"moves": "end"}]
)
def test_a_bad_look_ahead_is_refused(client, draft, fields):
    state = client.open_saved(own_turn(draft))[0]
    assert client.attempt(state, "coach/explore", **fields).status == 400


def test_the_graph_comes_before_any_search_and_the_story_after_the_last(client, draft, monkeypatch):
    may_search, search = threading.Event(), reviewer.analyse_turns
    monkeypatch.setattr(
        reviewer, "analyse_turns", lambda *asked: may_search.wait() and search(*asked)
    )
    state = client.api(resigned_game(draft))
    try:
        while "graph" not in (first := client.act(state, "review")):
            pass
    finally:
        may_search.set()
    assert first["progress"]["done"] == 0 and not first["decisions"] and "story" not in first
    whole = client.review(state)
    assert len(whole["graph"]) == len(first["graph"]) and whole["graph"] != first["graph"]
    assert len(whole["story"]) == 3 and whole["decisions"]
    moment = client.act(state, "review", entry=whole["decisions"][0]["entry"])
    assert moment["can_try"] and moment["judgement"]["options"][1]["gap"]


def test_a_puzzle_is_begun_on_one_server_and_solved_on_another(client):
    shipped = next(one for one in collection() if one.theme == Theme.SPELLS)
    puzzle, address = shipped.puzzle(), f"puzzles/{shipped.key}"
    opened = client.api(address, {})
    assert (opened["title"], opened["outcome"]) == (f"Puzzle {shipped.number}", None)
    missed = client.api(address, {"moves": chosen(puzzle, puzzle.obvious.line)})["outcome"]
    assert missed["result"] == "missed" and "advice" not in missed
    copied = client.api(address, {"moves": chosen(puzzle, puzzle.answers[0]), "was_shown": True})
    assert (copied["outcome"]["result"], copied["is_solved"]) == ("shown", False)
    with serving() as restarted:
        solved = restarted.api(address, {"moves": chosen(puzzle, puzzle.answers[0])})
    assert solved["outcome"]["result"] == "solved" and solved["next"] != shipped.key
    listed = client.api("puzzles")
    tiles = [tile for group in listed["groups"] for tile in group["puzzles"]]
    assert [tile["id"] for tile in tiles if tile["is_solved"]] == [shipped.key]
    assert listed["tally"] == solved["tally"] == f"Solved: 1 of the {len(tiles)} shipped puzzles."
    assert client.request("/api/puzzles/nothing", {}).status == 404


def test_ones_own_puzzle_outlives_a_restart_and_leads_to_its_review(client, draft):
    game = resigned_game(draft)
    name = client.finished("puzzles")["own"][0]["id"]
    with serving() as restarted:
        opened = restarted.api(f"puzzles/{name}", {})
    assert opened["review"].startswith(f"{game}/review/") and "your game" in opened["source"]


def test_progress_that_was_left_while_reviewing_shows_the_next_game(client, draft, data_folder):
    first = resigned_game(draft)
    client.api("stats")
    second = resigned_game(draft, seed=2)
    stats = client.finished("stats")
    assert [game["address"] for game in stats["games"]] == [first, second]
    assert all(game["points_lost"] is not None for game in stats["games"])
    assert data_folder.name not in json.dumps(stats)

"""What the page is told about a position: gains, prices, the race and the latest turns."""

import random
import re
from itertools import product

import pytest

from aquatica.bots import decide, make_bot
from aquatica.cards import HouseRules
from aquatica.game import Game
from aquatica.session import GameSession
from aquatica.web.board import board, offers
from aquatica.web.log import GameLog
from tests.sizes import size
from tests.web.positions import against_bots, before_a_forced_recover, played_until

NAMES = ("North", "East", "South", "West")


def positions(players=2, seed=1, **options):
    game, bot = Game(players, seed=seed, **options), make_bot("greedy")
    while not game.over:
        yield game
        game.push(decide(bot, game))


def best_score_after(game, move):
    seat, game = game.mover, game.copy()
    game.push(move)
    if game.phase == "replace":
        return max(best_score_after(game, choice) for choice in game.legal_moves)
    return game.scores[seat - 1]


def test_a_gain_is_what_the_score_moves_by_when_the_card_is_played():
    verbs = set()
    for game in positions():
        for offer in offers(game.view(), game.legal_moves):
            if offer["gain"] is not None:
                verbs.add(offer["verb"])
                gained = best_score_after(game, offer["move"]) - game.scores[game.mover - 1]
                assert offer["gain"] == gained, offer
    assert verbs == {"play", "cast", "replace"}


def test_prices_are_the_viewers_own_whoever_is_to_move():
    cut, waiting = 0, {}
    for game in positions():
        prices = board(game.view(1), NAMES)["prices"]
        if game.mover != 1:
            waiting = prices
        elif game.phase == "main":
            for move in game.legal_moves:
                if move.verb in ("play", "buy", "cast"):
                    price = game.view(1).price(move)
                    assert prices[move.card] == waiting.get(move.card, price) == price
                    cut += move.verb != "play" and price < game.cards[move.card].cost
        else:
            waiting = {}
    assert cut


@pytest.mark.parametrize("rules", ["", "level=creatures+1"])
def test_a_seat_that_reaches_level_6_with_one_card_was_marked_as_near(rules):
    endings = 0
    for players, seed in product((3, 4), range(size(3, 1))):
        game = played_until(lambda game: game.over, players, seed, rules=HouseRules.parse(rules))
        if game.ending == "level":
            endings += 1
            seat = game.pop().seat
            runners = board(game.view(seat % players + 1), NAMES)["race"]["runners"]
            assert len(runners) == players
            assert runners[seat - 1]["is_near"] and runners[seat - 1]["left"] == 1
            assert f"{NAMES[seat - 1]} is 1 creature from level 6" in runners[seat - 1]["sentence"]
    assert endings


def test_the_house_rules_in_force_are_named():
    rules = HouseRules.parse("recover=free head-start=3")
    names = board(Game(rules=rules).view(1), NAMES)["house_rule_names"]
    assert names == ["Free recover", "Head start: 3"]
    assert board(Game().view(1), NAMES)["house_rule_names"] == []


def test_the_latest_turns_reach_back_to_the_last_real_choice():
    game, log = before_a_forced_recover(), GameLog()
    session = GameSession(game, against_bots(game))

    def latest():
        state = log.state(session)
        return [turn["seat"] for turn in state["log"][-state["latest"] :]]

    assert latest() == [2, 3, 4]
    session.play("recover")
    assert latest() == [2, 3, 4, 1]
    session.advance("round")
    assert latest() == [2, 3, 4, 1, 2, 3, 4]
    session.play(session.game.legal_moves[0])
    assert latest() == [1]


def test_no_notation_reaches_the_game_screen(client, few_spells):
    state, chance, texts = (
        client.open_saved(Game(cards=few_spells, seed=1))[0],
        random.Random(1),
        [],
    )
    while not state["board"]["result"]:
        texts += [*state["objections"].values(), *(move["label"] for move in state["moves"])]
        state = client.step(state, chance)
    texts += [turn["text"] for turn in state["log"]]
    assert any("you have level" in text for text in texts)
    notation = re.compile(r"\b[CBS]\d\d\b|\?\d|'(draw|take|end)\b|seat 1| > ", re.IGNORECASE)
    assert not set(filter(notation.search, texts))


def test_a_turn_in_brief_says_what_it_scored_and_what_it_cost_the_viewer(draft):
    game, chance = Game(4, cards=draft, seed=1), random.Random(1)
    while True:
        ready = game.view(1).seats[0].ready
        step = game.push(chance.choice(game.legal_moves))
        if step.seat != 1 and game.view(1).seats[0].ready < ready:
            break
    before, now = game.rewound(game.turns[-1].start).view(1), game.view(1)
    turn = GameLog().state(GameSession(game, against_bots(game)))["log"][-1]
    assert turn["corals_lost"] == before.seats[0].ready - now.seats[0].ready > 0
    assert turn["points"] == now.scores[turn["seat"] - 1] - before.scores[turn["seat"] - 1]

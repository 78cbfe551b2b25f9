import math
import random
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from aquatica.arena.balance import report
from aquatica.arena.balance.changes import edits
from aquatica.arena.balance.games import duel, self_play
from aquatica.arena.balance.measures import Tally
from aquatica.arena.balance.page import to_html
from aquatica.arena.balance.sources import plan_of, sources_of
from aquatica.arena.balance.study import NEVER_BUY, Study
from aquatica.arena.balance.summary import ACTIONS, Summary, summarise
from aquatica.arena.balance.targets import check_targets
from aquatica.arena.match.games import Match
from aquatica.cards import CardSet, Habitat, HouseRules, standard_cards
from aquatica.engine import Setup
from aquatica.game import CardScore, Move, ScoreSheet, Step, Verb
from aquatica.stats import Estimate
from tests.sizes import INTERPRETED, size


@pytest.fixture(scope="module")
def setup():
    return Setup(standard_cards(), HouseRules(), 2)


def sheets(*markers):
    return tuple(ScoreSheet(marker, 0, (), marker) for marker in markers)


def invented_games(setup, count, first_seat=0.5):
    """C01 is never played and S01 always; C02 wins its holder 80%; nothing else matters."""
    rng = random.Random(1)
    for _ in range(count):
        given = {card.id: rng.randrange(2) for card in setup.cards if card.tier}
        winner = int(rng.random() >= first_seat)
        given["C02"] = winner if rng.random() < 0.8 else 1 - winner
        played = {card.id: rng.randrange(2) for card in setup.cards if rng.random() < 0.4}
        played.pop("C01", None)
        yield Summary(
            wins=(1 - winner, winner),
            sheets=sheets(9 - 5 * winner, 4 + 5 * winner),
            margin=5,
            ending=rng.choice(["level", "tier3"]),
            turns=rng.randint(15, 20),
            actions=dict.fromkeys(ACTIONS, 1),
            played=played | {"S01": 0},
            given=given,
            leading={rng.choice(list(Habitat)): 1},
        )


def measures(setup, games):
    tally = Tally(setup)
    for game in games:
        tally.add(game)
    return tally.measures()


def test_a_summary_follows_the_moves(draft):
    lines = [
        (1, "play C01", None), (1, "end", None), (1, "draw 2", "C19"),
        (2, "buy C18", "C20"), (2, "cast S01", None), (2, "end", None),
        (1, "play C05", None), (1, "end", None),
        (2, "recover", None), (2, "end", None),
        (1, "play C03", None), (1, "replace C01", None),
    ]  # fmt: skip
    history = [Step(seat, Move.parse(move), card) for seat, move, card in lines]
    game = summarise(draft, [["C01"], ["C02"]], history, sheets(9, 5), "level")
    assert game.given == {"C01": 0, "C02": 1, "C19": 0}
    assert game.played == {"C01": 0, "S01": 1, "C05": 0, "C03": 0}
    assert game.leading == {Habitat.REEF: 0.5, Habitat.TRENCH: 0.5}
    assert (game.wins, game.margin, game.turns, game.actions[Verb.PLAY]) == ((1, 0), 4, 2.5, 3)


def test_only_the_planted_cards_are_flagged(setup):
    cards = {card.card.id: card for card in measures(setup, invented_games(setup, 1000)).cards}
    flags = {name: card.flag for name, card in cards.items() if card.flag}
    assert flags == {"C01": "dead", "C02": "dominant", "S01": "dominant"}
    assert cards["C02"].holding.value == pytest.approx(0.3, abs=0.04)
    assert math.isnan(cards["S01"].holding.value)
    assert "drawing it adds" in report.warning(cards["C02"])


def test_each_target_is_checked_on_its_own_figure(draft):
    setup = Setup(draft, HouseRules(), 2)
    table = measures(setup, invented_games(setup, 1000, first_seat=0.7))
    targets = {one.name: one for one in check_targets([table], Estimate(0.40, 0.36, 0.44))}
    assert [name for name, target in targets.items() if not target.met] == [
        "winning score, median",
        "spells: share of the winner's points",
        "marker: share of the winner's points",
        "sources that lead in 10% of wins",
        "cards priced over 8",
        "first seat, 2 players",
    ]
    assert targets["a bot that never buys"].verdict == "pass, near the limit"
    assert targets["different designs, habitat apart"].measured == "101"
    assert table.winners.plans["points from abilities"].value == 1


def test_points_are_credited_to_their_source(draft):
    lines = CardScore("C21", 1, 9, 9), CardScore("C32", 0, 4, 4), CardScore("S01", 0, 7, 7)
    sheet = ScoreSheet(3, 6, lines, 30)
    assert list(sources_of(draft, sheet).items()) == [
        ("marker", 3),
        ("other card points", 5),
        ("habitats", 9),
        ("spells", 7),
    ]
    assert [plan_of(draft, sheet, turns) for turns in (9, 20)] == [
        "a race to level 6",
        "the habitat reef",
    ]


def test_an_edit_is_named_field_by_field(draft):
    cards = [
        replace(draft["C01"], cost=2, name="Bob"),
        replace(draft["C02"], id="X1"),
        *draft.cards[2:],
    ]
    assert list(edits(draft, CardSet("new", tuple(cards)))) == [
        "C01 Bob: cost 1 to 2.",
        "X1 Abalone is new.",
        "C02 Abalone is gone.",
    ]


@pytest.mark.parametrize("spec", ["net", "random"])
def test_self_play_gives_each_deal_a_game_of_its_own(setup, spec):
    match = Match((spec, spec), setup, seed=1)
    games = self_play(match, range(2))
    assert games[0] != games[1] and self_play(match, range(1, 2)) == games[1:]
    for game in games:
        assert sum(game.wins) == 1 and len(game.given) > 6
        assert game.actions[Verb.PLAY] + game.actions[Verb.CAST] == len(game.played)


def test_only_the_plan_tells_a_compiled_duel_s_sides_apart(setup):
    deals = range(size(100, 1))
    assert set(duel(Match(("net", "net"), setup, 1), deals)) == {0.5}
    if not INTERPRETED:
        assert sum(duel(Match((NEVER_BUY, "net"), setup, 1), deals)) < len(deals) / 2


def test_a_card_s_name_stays_text_in_the_page(draft):
    name = '<script>alert("x")</script>'
    cards = CardSet(name, tuple(replace(card, name=name) for card in draft))
    setup = Setup(cards, HouseRules(), 2)
    study = Study([setup], "net", 50, 0, 1, tables=[measures(setup, invented_games(setup, 50))])

    tags, page = [], to_html(study)
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    names = [tag for tag, _ in tags]
    assert "script" not in names and names.count("circle") == 84
    assert not any("src" in attributes or "href" in attributes for _, attributes in tags)

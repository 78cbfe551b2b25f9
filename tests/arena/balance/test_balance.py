import random
from dataclasses import replace
from html.parser import HTMLParser
from statistics import fmean

import pytest

from aquatica.arena.balance import report
from aquatica.arena.balance.changes import clear_changes
from aquatica.arena.balance.measures import Tally
from aquatica.arena.balance.page import to_html
from aquatica.arena.balance.study import NetUsed, Study
from aquatica.arena.balance.summary import ACTIONS, Summary, summarise
from aquatica.arena.match.net_match import NetMatch
from aquatica.arena.match.run import MatchRun
from aquatica.arena.match.standings import deal_share
from aquatica.bots.goals import goal_bias
from aquatica.cards import CardSet, Habitat, HouseRules, standard_cards
from aquatica.engine import Setup
from aquatica.game import Move, ScoreSheet, Step, Verb
from aquatica.training.stand_in import find_weights
from aquatica.workers import Workers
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


def test_only_the_bias_tells_the_sides_of_a_match_between_nets_apart(setup):
    def won(bias):
        net = find_weights(setup)
        run = MatchRun(
            NetMatch(("a", "b"), setup, 1, first=net, rival=net, bias=bias), size(200, 2)
        )
        list(run.play(Workers()))
        return [deal_share(deal, 0) for deal in run.deals()]

    assert set(won(None)) == {0.5}
    assert INTERPRETED or fmean(won(goal_bias(setup, "never-buy"))) < 0.5


@pytest.fixture
def any_net(monkeypatch):
    """For reports on invented games, whose cards have no net."""
    monkeypatch.setattr(Study, "net_used", lambda *_: NetUsed("shipped", None, 1, None))


def test_edited_cards_come_first_and_go_by_their_names(draft, any_net):
    cards = [replace(card, points=9) if card.id in ("S01", "B30") else card for card in draft]
    old, new = (Setup(one, HouseRules(), 2) for one in (draft, CardSet("mine", tuple(cards))))
    table = measures(new, invented_games(new, 200))
    study = Study([new], "net", 200, 0, 1, tables=[table])
    names = [f"{draft[card].name} ({card})" for card in ("B30", "S01")]

    edits, _, flags, *_, every_card = report.sections(study)
    assert edits.title == "Edits since draft"
    assert [row[0] for row in edits.table[1:]] == [row[0] for row in every_card.table[1:3]] == names
    assert flags.notes[0].startswith(f"{names[1]} is dominant")
    assert [row["edited"] for row in report.card_rows(study, table)[:3]] == [True, True, False]

    unplayed = [replace(game, played={"C01": 0}) for game in invented_games(old, 200)]
    study.before = Study([old], "net", 200, 0, 1, tables=[measures(old, unplayed)])
    changed = [name for name, *_ in clear_changes(study.before, study)]
    assert changed[:2] == [f"games with {name} played" for name in reversed(names)]


def test_a_card_s_name_stays_text_in_the_page(draft, any_net):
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

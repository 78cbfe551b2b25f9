import random
import re
from collections import Counter
from html.parser import HTMLParser

import pytest

from aquatica.bots import decide, make_bot
from aquatica.bots.luck import chance_events
from aquatica.coach.page import review_html
from aquatica.coach.review import review
from aquatica.coach.story import habit_of, story
from aquatica.game import Game
from aquatica.session.fairness import rearranged
from tests.game.playing import DEAL, random_game
from tests.sizes import INTERPRETED, size

pytestmark = pytest.mark.usefixtures("few_futures")


@pytest.fixture(scope="module")
def uneven(draft):
    """The start of a game between a sensible seat 1 and a random seat 2."""
    game, bots = Game(cards=draft, seed=2), [make_bot("net"), make_bot("random")]
    for ply in range(size(40, 8)):
        game.push(decide(bots[game.mover - 1], game, ply))
    return game


@pytest.fixture(scope="module")
def found(uneven, reviewer):
    return review(uneven, reviewer)


@pytest.mark.skipif(INTERPRETED, reason="the judge needs a real search")
def test_random_moves_lose_more_than_sensible_ones(found):
    assert found.seats[1].mean_loss > 2 * found.seats[0].mean_loss
    assert found.worst([2])[0].loss == max(one.loss for one in found.decisions if one.seat == 2)


def test_forced_moves_are_not_decisions(uneven, found):
    choices = [len(before.entries) for before, _ in uneven.replay() if before.legal_moves[1:]]
    assert [decision.entry for decision in found.decisions] == choices


def test_a_decision_is_judged_without_hindsight(uneven, found, reviewer):
    """Neither the hidden cards nor what happened next may matter."""
    for decision in found.decisions[1:4]:
        other = rearranged(uneven.rewound(decision.entry), random.Random(1))
        other.push(decision.move)
        again = review(other, reviewer, seats=[decision.seat]).decisions[-1]
        assert again.to_json() == decision.to_json()


def test_a_seats_log_gets_the_same_verdicts_and_none_for_others(uneven, found, reviewer):
    log = review(Game.from_record(uneven.view(2).log()), reviewer)
    assert log.seats[1].mean_loss == found.seats[1].mean_loss
    assert log.to_json()["seats"][0]["mean_loss"] is None


@pytest.mark.skipif(INTERPRETED, reason="too many evaluations")
def test_luck_sums_to_zero_over_all_that_a_pile_might_give(draft):
    start = Game.from_record(DEAL + "1: play C02, use, end", cards=draft)
    lucks = []
    for card in start.view().unseen[2]:
        game = start.copy()
        game.push("draw 3", card)
        lucks.append(list(chance_events(game))[-1].luck)
    assert max(luck[0] for luck in lucks) > 0
    assert sum(luck[0] for luck in lucks) == pytest.approx(0, abs=1e-5)
    assert all(sum(luck) == pytest.approx(0, abs=1e-5) for luck in lucks)


@pytest.mark.skipif(INTERPRETED, reason="too many evaluations")
def test_the_graph_ends_on_the_result(draft):
    game = random_game(4, cards=draft)
    graph = review(game, make_bot("random")).graph
    assert [moment.turn for moment in graph] == list(range(len(graph)))
    assert graph[-1].win == tuple(float(seat in game.winners) for seat in (1, 2))


def test_progress_runs_to_its_total(uneven):
    heard = []
    found = review(uneven.rewound(4), make_bot("random"), progress=lambda *now: heard.append(now))
    assert sorted(set(heard)) == [(done, found.total) for done in range(found.total + 1)]


def test_a_review_gives_a_rough_graph_before_any_search_and_then_fills_in(uneven):
    updates = []
    found = review(uneven.rewound(8), make_bot("net"), on_update=updates.append)
    assert not updates[0].decisions and all(at.is_rough for at in updates[0].graph)
    assert [at.entry for at in updates[0].graph] == [at.entry for at in found.graph]
    assert [one.total - one.done for one in updates[-2:]] == [1, 0]
    assert updates[-1].graph == found.graph and not any(at.is_rough for at in found.graph)


@pytest.mark.skipif(INTERPRETED, reason="the judge needs a real search")
def test_the_story_names_each_side_a_turning_point_and_the_costliest_habit(found):
    sides, turning_point, habit = story(found, 2, ["Ann", "Bo"])
    assert re.search(rf"Ann [^;]* \(\d+ of {found.game.scores[0]} points\)", sides)
    assert sides.endswith("; Bo has yet to score with a card.")
    assert (
        f"round {found.worst()[0].round}: Bo chose to" in turning_point or "luck" in turning_point
    )
    costs = Counter()
    for decision in found.marked([2]):
        costs[habit_of(decision)] += decision.cost
    assert habit.startswith(f"The habit to change is {costs.most_common(1)[0][0]}, as in round")


@pytest.mark.skipif(INTERPRETED, reason="the judge needs a real search")
def test_random_moves_match_a_lower_level_than_sensible_ones(draft, reviewer):
    game, bots = Game(cards=draft, seed=2), [make_bot("net"), make_bot("random")]
    while len(game.turns) < 16:
        game.push(decide(bots[game.mover - 1], game))
    sensible, careless = review(game, reviewer).seats
    assert (sensible.level, careless.level) == ("strong", "novice")
    assert careless.level_points_lost > sensible.level_points_lost
    assert careless.points_lost > 3 * sensible.points_lost


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def test_the_page_stands_alone_keeps_names_as_text_and_links_each_mark(found):
    tags = Tags(review_html(found, ["<script>a</script>", "b"], [1, 2])).found
    assert not [tag for tag, attrs in tags if tag == "script" or "src" in attrs]
    links = sorted(attrs["href"] for _tag, attrs in tags if "href" in attrs)
    assert links == sorted("#" + attrs["id"] for tag, attrs in tags if tag == "article")
    assert len(links) == len(found.marked())

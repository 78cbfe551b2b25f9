import itertools
import json
import random
from collections import Counter

import msgspec
import pytest

from aquatica.analysis.lookahead import follow
from aquatica.analysis.result import Analysis, MoveValue
from aquatica.bots import Bot, analyst, make_bot
from aquatica.coach.advice import advise, compare, parse_turn, warning
from aquatica.coach.facts import Claim
from aquatica.coach.verdicts import Advice, Mark
from aquatica.game import Game, IllegalMoveError, Move, MoveError
from aquatica.game.codes import decode_move
from aquatica.session.fairness import rearranged
from search.tree import RootMove
from tests.coach.confirming import false_facts
from tests.game.playing import DEAL, FIRST_TURN, random_game
from tests.sizes import size

pytestmark = pytest.mark.usefixtures("few_futures")


class Opinion(Bot):
    """Rates the moves that it was given as told, and all others at 10%."""

    def __init__(self, wins, margins=None, error=0.0):
        self.wins, self.margins, self.error = wins, margins or {}, error

    def rank(self, question):
        def rate(code):
            move = str(decode_move(question.position.setup, code))
            win, margin = self.wins.get(move, 0.1), self.margins.get(move, 0.0)
            return RootMove(code, 1, win, self.error, margin, (code,))

        return sorted(map(rate, question.moves), key=lambda found: -found.win)


@pytest.fixture
def opening(draft):
    return Game.from_record(DEAL, cards=draft).view()


@pytest.fixture(scope="module")
def hints(draft, reviewer):
    game = random_game(4, cards=draft)
    games = [game.rewound(entry) for entry in range(0, len(game.entries), size(7, 60))]
    return [(then, advise(then.view(), reviewer)) for then in games]


def test_advice_is_a_whole_turn_that_can_be_played(hints):
    for game, advice in hints:
        for option in (advice.best, *advice.alternatives):
            twin = game.copy()
            for move in option.line:
                twin.push(move)
            assert twin.over or twin.mover != game.mover


def test_every_legal_move_has_a_true_reason(hints):
    for game, advice in hints:
        assert {option.move for option in advice.options} == set(game.legal_moves)
        for option in advice.options:
            assert option.reason
            assert not false_facts(game, option.line, option.facts)


def test_at_most_three_alternatives_and_none_a_reordering(hints):
    for _game, advice in hints:
        turns = [Counter(option.line) for option in (advice.best, *advice.alternatives)]
        assert len(turns) <= 4
        assert all(turns.count(turn) == 1 for turn in turns)


def test_advice_does_not_change_with_the_hidden_cards(draft, reviewer):
    game = Game.from_record(DEAL + FIRST_TURN, cards=draft)
    other = rearranged(game, random.Random(0))
    assert other.view(1).hand != game.view(1).hand
    answers = [json.dumps(advise(one.view(), reviewer, 7).to_json()) for one in (game, other)]
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("second", "error", "too_close"), [(0.595, 0, True), (0.55, 0, False), (0.55, 0.03, True)]
)
def test_too_close_to_call_goes_by_the_gap_and_the_noise(opening, second, error, too_close):
    advice = advise(opening, Opinion({"play C02": 0.6, "play C07": second}, error=error))
    assert advice.alternatives[0].value.too_close is too_close
    assert ("too close to call" in advice.verdict) is too_close


@pytest.mark.parametrize(("visits", "error", "shown"), [(1, 0.5, "11%"), (2, 0.001, "8%")])
def test_a_move_that_was_hardly_tried_has_a_gap_error_that_is_neither_tiny_nor_absurd(
    opening, visits, error, shown
):
    first, second = opening.legal_moves[:2]
    best = MoveValue(first, 0.6, 0.002, 0.0, 5000, (first,))
    other = MoveValue(second, 0.3, error, 0.0, visits, (second,))
    gap = Advice(opening, Analysis.of([best, other], 5000, 0.0)).options[1].gap
    assert gap == f"Gives up 30% ± {shown} of chance to win."


def test_the_best_turn_in_another_order_loses_nothing_however_little_it_was_searched(draft):
    def order(view):
        """A spell and a recover do not commute. A spell and a plain buy do."""
        for spell, buy in itertools.product(view.legal_moves, repeat=2):
            if (spell.verb, buy.verb) == ("cast", "buy"):
                (one, end), (two, other) = follow(view, [spell, buy]), follow(view, [buy, spell])
                if len(one) == len(two) == 2 and end.seats == other.seats:
                    return view, spell, buy
        return None

    games = (random_game(seed, cards=draft) for seed in range(20))
    views = (before.view() for game in games for before, _step in game.replay())
    view, spell, buy = next(filter(None, map(order, views)))
    best = MoveValue(spell, 0.6, 0.0, 0.0, 900, (spell, buy, Move.parse("end")))
    hasty = MoveValue(buy, 0.4, 0.0, 0.0, 2, (buy, Move.parse("end")))
    found = Analysis.of([best, hasty], 900, 0.0)
    for idea in ([buy], [buy, spell]):
        comparison = compare(view, idea, make_bot("net"), analysis=found)
        assert (comparison.mark, comparison.loss) == (None, 0)
        assert comparison.verdict == "That is the best turn in another order."


def test_level_chances_are_settled_by_the_margin(opening):
    advice = advise(opening, Opinion({"play C02": 1, "play C07": 1}, {"play C02": 5}))
    assert "5.0 points better" in advice.verdict


def test_a_turn_that_ends_the_game_has_its_exact_result(draft):
    game = random_game(4, cards=draft)
    last = game.pop().move
    option = compare(game.view(), last, Opinion({})).idea
    seat = game.mover
    game.push(last)
    assert option.facts[0].claim in (Claim.WINS, Claim.LOSES)
    assert (option.value.win, option.value.uncertainty) == (seat in game.winners, 0)
    assert option.value.margin == game.scores[seat - 1] - game.scores[2 - seat]


@pytest.mark.parametrize(
    ("win", "mark"),
    [(0.59, None), (0.56, Mark.INACCURACY), (0.52, Mark.MISTAKE), (0.4, Mark.BLUNDER)],
)
def test_marks_go_by_the_chance_lost_and_the_tutor_warns_only_of_blunders(opening, win, mark):
    bot, idea = Opinion({"play C02": 0.6, "play C07": win}), Move.parse("play C07")
    comparison = compare(opening, idea, bot)
    assert comparison.loss == pytest.approx(0.6 - win)
    assert comparison.mark == mark
    assert (warning(opening, idea, bot) is not None) == (mark == Mark.BLUNDER)


def test_why_not_an_illegal_move_is_the_rule_that_forbids_it(opening):
    with pytest.raises(IllegalMoveError, match="C35"):
        compare(opening, Move.parse("play C35"), make_bot("random"))


@pytest.mark.parametrize(("borne_out", "mark"), [(3, Mark.INACCURACY), (1, None)])
def test_many_points_lost_are_an_inaccuracy_in_a_game_that_is_decided_if_the_futures_agree(
    opening, monkeypatch, borne_out, mark
):
    def futures(asked, line, count, played=analyst._futures):
        margin = borne_out if str(line[0]) == "play C02" else 0
        return msgspec.structs.replace(played(asked, line, count), margin=margin)

    monkeypatch.setattr(analyst, "_futures", futures)
    bot = Opinion({"play C02": 0.99, "play C07": 0.99}, {"play C02": 20, "play C07": 14})
    comparison = compare(opening, Move.parse("play C07"), bot)
    assert (comparison.mark, comparison.points_lost) == (mark, 6)
    assert comparison.idea.gap == "Gives up no chance to speak of, but 6.0 points."


def test_a_choice_that_hardly_matters_is_called_so_and_gets_no_other_reason(opening):
    even = dict.fromkeys(map(str, opening.legal_moves), 0.5)
    assert advise(opening, Opinion(even)).best.reason.startswith("It hardly matters: you do as")


def test_a_whole_turn_loses_what_its_later_choices_lose(opening):
    bot = Opinion({"play C02": 0.6, "use": 0.6, "skip": 0.5, "draw 1": 0.6})
    best, worse = (
        compare(opening, parse_turn(opening, f"play C02, {ability}, draw 1"), bot)
        for ability in ("use", "skip")
    )
    assert best.verdict == "That is the best turn."
    assert worse.verdict == "It gives up 10% of chance to win."
    assert "skip the ability" in worse.idea.turn and "use the ability" in worse.best.turn


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("play C02, use, play C07", "cannot play C07"),
        ("buy C01, draw 1, play C02", "turn is over before"),
        (" , ", "move"),
    ],
)
def test_a_turn_that_cannot_be_played_is_refused_with_the_cause(opening, typed, cause):
    with pytest.raises(MoveError, match=cause):
        parse_turn(opening, typed)

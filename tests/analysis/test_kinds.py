import pytest

from aquatica.analysis.kinds import DecisionKind, Stage, decision_kind, is_race, stage_of
from aquatica.game import Game, Move
from aquatica.game.codes import encode_move
from tests.cases import case


def kind(game, one, other):
    turns = [
        [encode_move(game.setup, Move.parse(move)) for move in turn.split(", ")]
        for turn in (one, other)
    ]
    found = decision_kind(game.view().position, *turns)
    assert decision_kind(game.view().position, *reversed(turns)) == found
    return found


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("play B03, end, draw 1", "buy C01", "play_or_buy"),
        ("cast S01, play B03, end", "play B08, end", "play_or_buy"),
        ("swap B03, take C01", "swap B03, take C02", "play_or_buy"),
        ("play B03, end, draw 1", "recover, end", "recover"),
        ("play B03, end, draw 1", "cast S01, recover, end", "spells"),
        ("play B03, cast S01, end", "play B03, end, draw 2", "spells"),
        ("play B03, replace B01, end, draw 1", "play B03, replace B02, end, draw 2", "replace"),
        ("play B08, use, take C01", "play B08, skip, end, draw 1", "ability"),
        ("play B03, end, draw 1", "play B03, end, draw 2", "draw_or_discard"),
        ("buy C01, end, discard C04", "buy C01, end, discard B03", "draw_or_discard"),
    ],
)
def test_a_choice_is_about_the_weightiest_thing_that_two_turns_differ_in(one, other, expected):
    assert kind(Game(2, seed=3), one, other) == expected


def test_a_game_starts_in_the_opening_and_a_win_in_one_is_a_race():
    assert stage_of(Game(4, seed=3).view().position) == Stage.OPENING
    game = case("win-in-one")
    assert is_race(game.view().position) and stage_of(game.view().position) == Stage.ENDGAME
    assert kind(game, *map(str, game.legal_moves[:2])) == DecisionKind.RACE


def test_every_stage_and_kind_has_a_name_of_its_own():
    assert len({one.label for one in (*Stage, *DecisionKind)}) == len(Stage) + len(DecisionKind)

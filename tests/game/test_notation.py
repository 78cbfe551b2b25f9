import pytest

from aquatica.game import AmbiguousMoveError, Game, InvalidMoveError, Move, Verb
from aquatica.game.codes import codes_of
from aquatica.game.notation import parse_card_list
from aquatica.game.syntax import PERSIAN_VERBS
from tests.game.playing import DEAL


@pytest.fixture
def game(draft):
    return Game.from_record(DEAL, cards=draft)


def test_notation_round_trips(game):
    for move in [*codes_of(game.setup).numbers, Move(Verb.DISCARD, "?", 2)]:
        assert Move.parse(str(move)) == move


@pytest.mark.parametrize(
    "typed",
    [
        "BUY C05",
        "  buy \t c5 ",
        "buy c۵",
        "buy c٠٥",
        "\u200fbuy\u00a0C05\u200d",
        "buy Clownfish",
        "buy clown",
        "b clown",
        "c5",
        "clownf",
        "بخر c5",
        "خريد c۵",
    ],
)
def test_a_move_reads_the_same_however_it_is_typed(game, typed):
    assert game.parse_move(typed) == Move(Verb.BUY, "C05")


def test_a_card_is_found_by_its_persian_name_with_arabic_letters(game, draft):
    name = draft["C01"].name_fa.replace("ی", "ي")
    assert game.parse_move(f"بخر {name}") == Move(Verb.BUY, "C01")


def test_every_verb_has_persian_words():
    for verb in Verb:
        argument = "C05" if verb.takes_card else "۲" if verb == Verb.DRAW else ""
        for word in PERSIAN_VERBS[verb]:
            for spelling in (word, word.replace(" ", "\u200c")):
                assert Move.parse(f"{spelling} {argument}").verb == verb


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no move"),
        ("byu c5", "did you mean buy"),
        ("buy", "needs a card"),
        ("buy c99", "no card 'c99'"),
        ("buy clownfsh", "did you mean Clownfish"),
        ("draw 4", "needs a tier"),
        ("end now", "stands alone"),
        ("c48", "no legal move uses C48"),
        ("buy " + "x" * 1000, "is not a move"),
    ],
)
def test_what_is_not_a_move_is_invalid(game, typed, cause):
    with pytest.raises(InvalidMoveError, match=cause):
        game.parse_move(typed)


def test_the_start_of_several_names_is_ambiguous(game):
    with pytest.raises(AmbiguousMoveError, match="several cards"):
        game.parse_move("buy s")


def test_a_card_with_two_legal_moves_is_ambiguous(draft):
    game = Game.from_record(DEAL.replace("C02", "C03"), cards=draft)
    with pytest.raises(AmbiguousMoveError, match="play C03, swap C03"):
        game.parse_move("c3")


def test_a_list_mixes_ids_and_names_of_several_words(draft):
    assert parse_card_list("sea otter c2 Clownfish،?2 ?", draft) == ["C01", "C02", "C05", "?2", "?"]

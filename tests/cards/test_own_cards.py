"""A set written from nothing, and rows that must never be dropped in silence."""

from pathlib import Path

import pytest

from aquatica import Game
from aquatica.cards import cards_to_csv, load_cards, parse_cards
from tests.cards.test_card_file import edited, problems, rewritten
from tests.cli.running import run

SMALLEST = "kind,tier,cost,copies\ncreature,1,1,11\nbuilding,2,2,5\ncreature,3,3,5\nspell,,4,\n"


@pytest.fixture(scope="module")
def text(draft):
    return cards_to_csv(draft)


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
def test_the_template_is_a_valid_set_for_four(tmp_path, name, language):
    path = tmp_path / name
    assert run("cards", "--template", "--export", path, "--lang", language).exit_code == 0
    cards = load_cards(path)
    assert (len(cards), cards.notes) == (53, ())
    assert Game.from_record(Game(4, cards=cards).record()).cards["C01"].text == "Never alone."
    assert "Never alone." in run("cards", "--cards", path, "C01").output
    assert "--force" in run("cards", "--export", path).output


def test_three_columns_are_enough_and_copies_get_ids():
    cards = parse_cards(SMALLEST)
    assert " ".join(card.id for card in cards).endswith("C15 C16 B01 B02 B03 B04 B05 S01")
    assert (cards["C12"].tier, cards["C12"].level, cards["C12"].ability) == (3, 1, "")


def test_a_given_id_is_kept_and_never_given_again():
    cards = parse_cards(
        "id," + SMALLEST.replace("\n", "\n,").replace(",creature,3", "c1,creature,3")
    )
    assert (cards["C01"].tier, cards["C02"].tier, len(cards)) == (3, 1, 22)


def test_persian_headers_and_values_read_the_same():
    english = (
        "kind,tier,cost,copies,habitat,play_cost,ability,amount\ncreature,1,1,11,kelp,2,steal,1\n"
    )
    persian = (
        "نوع،رده،هزینه،تعداد،زیستگاه،هزینه ی بازی،توانایی،مقدار\nموجود،۱،۱،۱۱،جلبک زار،۲،دزدی،۱\n"
    )
    english += "building,2,2,5\ncreature,3,3,5\nspell,,4"
    persian += "ساختمان،۲،۲،۵\nموجود دریایی،۳،۳،۵\nطلسم،،۴"
    assert parse_cards(persian) == parse_cards(english)


def test_flavour_text_does_not_change_the_fingerprint(draft, text):
    cards = parse_cards(text.replace("name_fa", "text_fa"))
    assert cards["C01"].text_fa == draft["C01"].name_fa
    assert cards.fingerprint == draft.fingerprint


def test_a_name_may_start_with_a_hash():
    cards = load_cards(Path(__file__).parents[1] / "data" / "hash-in-a-name.csv")
    assert sum(card.kind == "creature" for card in cards) == 48
    assert "#1 Fan" in [card.name for card in cards]


def test_a_card_that_is_switched_off_is_named(text):
    cards = parse_cards(text.replace("C02,", "#C02,"))
    assert "C02" not in cards and "row 3 starts with #" in cards.notes[0]


def test_what_looks_like_a_card_is_never_passed_over(text):
    header, first, second, *rest = text.split("\n")
    assert "row 2, column id" in problems(edited(text, "C01", id="#REF!"))[0]
    for separator in ";\t|":
        odd = [header, first, second.replace(",", separator), *rest]
        assert "row 3: this row has another separator" in problems("\n".join(odd))[0]
    assert "row 1: this card is above" in problems("\n".join([first, header, second, *rest]))[0]


def test_sheets_pasted_together_are_each_read_by_their_own_header(draft, text):
    def swapped(row):
        return [*row[:4], row[7], *row[5:7], row[4], *row[8:]]

    lines = text.strip().split("\n")
    pasted = "\n".join([*lines[:49], rewritten("\n".join([lines[0], *lines[49:]]), swapped)])
    assert parse_cards(pasted).cards == draft.cards


def test_an_ignored_column_is_named_with_the_nearest(tmp_path):
    (path := tmp_path / "x.csv").write_text(SMALLEST.replace("copies", "copies,txet"))
    assert (
        "'txet' is ignored; the nearest known one is text" in run("cards", "--cards", path).stderr
    )
    assert "called 'pionts'" in problems(SMALLEST.replace("copies", "copies,pionts"))[0]

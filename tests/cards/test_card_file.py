import csv
import io
import pickle
import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from aquatica.cards import (
    CardFileError,
    CardSet,
    builtin_sets,
    cards_to_csv,
    load_cards,
    parse_cards,
    standard_cards,
)
from aquatica.cards.card_file import cards_from_bytes
from aquatica.files import FileError
from tests.random_games import random_cards

PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


@pytest.fixture(scope="module")
def text(draft):
    return cards_to_csv(draft)


def rewritten(text, change=lambda row: row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(text))))
    return out.getvalue()


def edited(text, card, **cells):
    header = text.split("\n")[0].split(",")
    return rewritten(
        text,
        lambda row: (
            (dict(zip(header, row, strict=True)) | cells).values() if row[0] == card else row
        ),
    )


def numbers_as(form):
    return lambda text: rewritten(
        text, lambda row: [form.format(int(c)) if c.isdigit() else c for c in row]
    )


def problems(text):
    with pytest.raises(CardFileError) as caught:
        parse_cards(text, "mine.csv")
    return [problem.describe("mine.csv") for problem in caught.value.problems]


SAVED_AS = {
    "semicolons": lambda text: rewritten(text, delimiter=";"),
    "tabs": lambda text: rewritten(text, delimiter="\t"),
    "persian commas and digits": lambda text: text.replace(",", "،").translate(PERSIAN_DIGITS),
    "all quoted": lambda text: rewritten(text, quoting=csv.QUOTE_ALL),
    "columns reversed": lambda text: rewritten(text, lambda row: row[::-1]),
    "extra columns": lambda text: rewritten(text, lambda row: ["", *row, "a note,\non two lines"]),
    "title rows": lambda text: "sep=,\nMy cards; by id, kind and tier\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n\n,,,,\n"),
    "headings and footnotes": lambda text: (
        text.replace("S01,", "Spells,,,\n# old,row\nS01,") + "```"
    ),
    "header repeated": lambda text: text.replace("B01,", text.split("\n")[0] + "\nB01,"),
    "rows sorted otherwise": lambda text: "\n".join(sorted(text.split("\n"), reverse=True)),
    "capitals": lambda text: rewritten(text, lambda row: [c.upper() for c in row[:15]] + row[15:]),
    "spaces for underscores": lambda text: text.replace("_", " "),
    "padded": lambda text: text.replace(",", " ,\u00a0 "),
    "short ids": lambda text: re.sub("(?m)^C0", "c", text),
    "arabic letters": lambda text: text.replace("ی", "ي").replace("ک", "ك"),
    "direction marks": lambda text: text.replace(",", "\u200f,\u200e"),
    "3.0": numbers_as("{}.0"),
    "3,00": numbers_as("{},00"),
    "3.0E+00": numbers_as("{:.2E}"),
    "NA from R": lambda text: rewritten(text, lambda row: [cell or "NA" for cell in row]),
    "TRUE": lambda text: text.replace(",yes,", ",TRUE,"),
    "x": lambda text: text.replace(",yes,", ",x,"),
    "1": lambda text: text.replace(",yes,", ",1,"),
    "empty for 0": lambda text: re.sub(",0(?=,)", ",", text),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(draft, text, form):
    assert parse_cards(SAVED_AS[form](text)).cards == draft.cards


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_loads_and_is_named_by_one_word(draft, text, tmp_path, encoding):
    path = tmp_path / "my cards #2.csv"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_cards(path) == CardSet("my-cards-2", draft.cards)


@pytest.mark.parametrize("seed", range(10))
def test_any_valid_set_survives_a_card_file(seed):
    cards = random_cards(random.Random(seed))
    assert parse_cards(cards_to_csv(cards), cards.name) == cards


@pytest.mark.parametrize(
    ("card", "column", "value", "cause"),
    [
        ("C01", "id", "sea otter!", "not an id"),
        ("C02", "id", "c001", "already the id of row 2"),
        ("C01", "kind", "creture", "did you mean creature?"),
        ("C01", "tier", "4", "the nearest is 3"),
        ("C01", "tier", "", "this is empty"),
        ("C01", "habitat", "desert", "choose from reef, kelp, trench, open"),
        ("C01", "cost", "-1", "the nearest is 0"),
        ("C01", "cost", "100", "the nearest is 99"),
        ("C01", "cost", "2.7", "the nearest is 3"),
        ("C01", "cost", "1,000", "not a whole number"),
        ("C01", "cost", "NaN", "not a whole number"),
        ("C01", "cost", "9" * 5000, "not a whole number"),
        ("C05", "bonus", "", "give the points"),
        ("C05", "bonus_per", "", "this is empty"),
        ("C01", "discard_symbol", "maybe", "write yes"),
        ("C01", "ability", "gain pionts", "did you mean gain_points?"),
        ("C01", "amount", "0", "the nearest is 1"),
        ("C08", "ability_cost", "1", "ongoing, so it has no cost"),
        ("S01", "ability", "drain", "a spell needs an ongoing ability"),
        ("S01", "tier", "1", "a spell has no tier"),
        ("S01", "habitat", "reef", "a spell has no habitat"),
        ("C01", "name", "n" * 61, "at most 60"),
    ],
    ids=lambda value: value[:12],
)
def test_a_wrong_cell_is_named_by_row_and_column(draft, text, card, column, value, cause):
    [problem] = problems(edited(text, card, **{column: value}))
    row = draft.cards.index(draft[card]) + 2
    assert problem.startswith(f"mine.csv, row {row}, column {column}: ")
    assert cause in problem


def test_every_problem_is_found_at_once_and_the_message_stays_short(text):
    with pytest.raises(CardFileError) as caught:
        parse_cards(text.replace(",creature,", ",animal,"))
    error = pickle.loads(pickle.dumps(caught.value))
    assert len(error.problems) == 49  # every creature, and the spell that counts them
    assert str(error).split("\n")[20].startswith("and 29 more problems")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "play_cost",
            "play_cots",
            "column play_cost: this column is missing; is it the one called",
        ),
        (",name,", ",cost,", "column cost: this column appears more than once"),
        ("Sea Otter", "Otter, Sea", "row 2: there are more cells than columns"),
        ("Sea Otter", '"Sea Otter', "row 2: a quotation mark is not closed"),
        ("C02,", "C99\nC02,", "row 3, column kind: this is empty"),
    ],
)
def test_a_broken_table_is_refused(text, old, new, cause):
    assert cause in problems(text.replace(old, new, 1))[0]


def test_a_set_has_limits_on_its_counts(draft):
    def count_problems(cards):
        return problems(cards_to_csv(CardSet("x", tuple(cards))))

    extra = [replace(draft["C01"], id=f"X{n}") for n in range(16)]
    assert count_problems([*draft, *extra]) == [
        "mine.csv: there are 64 cards of the kind creature; the limit is 63"
    ]
    assert count_problems(draft.cards[6:36]) == [
        "mine.csv: tier 1 needs at least 11 cards, and has 10",
        "mine.csv: tier 3 needs at least 5 cards, and has 4",
        "mine.csv: there must be at least one spell",
    ]


def test_empty_and_oversized_files_are_refused(text):
    assert "no header row" in problems("")[0]
    assert "more than 1000 rows" in problems(text * 11)[0]
    assert "counting empty ones" in problems(text + "\n" * 70_000)[0]
    assert "far too long" in problems(edited(text, "C01", name="a" + "\u0301\u0316" * 9000))[0]
    assert "too large" in problems(text + " " * 1_000_000)[0]


def test_a_name_is_never_a_formula_or_a_control_code(text):
    cards = parse_cards(edited(text, "C01", name="=1+1", name_fa="\x1b[31ma\u202e\x07b"))
    assert (cards["C01"].name, cards["C01"].name_fa) == ("=1+1", "ab")
    assert ",'=1+1," in cards_to_csv(cards)
    assert parse_cards(cards_to_csv(cards)) == cards


def test_the_fingerprint_follows_the_numbers_and_not_the_names(draft, text):
    assert parse_cards(edited(text, "C01", name="Bob")).fingerprint == draft.fingerprint
    assert parse_cards(edited(text, "C01", points="9")).fingerprint != draft.fingerprint


def test_the_draft_never_changes(draft):
    assert draft.fingerprint == "11893d2610c2"


@pytest.mark.parametrize("name", builtin_sets())
def test_a_shipped_set_has_the_rulebooks_counts_and_unique_names(name):
    cards = load_cards(name)
    assert Counter((card.kind, card.tier) for card in cards) == {
        **{("creature", tier): 16 for tier in (1, 2, 3)},
        **{("building", tier): 12 for tier in (1, 2, 3)},
        ("spell", 0): 18,
    }
    assert len({name for card in cards for name in (card.name, card.name_fa) if name}) == 204


def test_a_set_is_loaded_by_name_with_a_hint_for_a_slip():
    assert load_cards("Standard") is standard_cards()
    with pytest.raises(FileError, match="did you mean draft"):
        load_cards("drat")


def test_excel_s_plain_csv_is_read_and_its_code_page_is_named(draft, text, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(text.replace("Sea Otter", "Neptune’s").encode("cp1252", "replace"))
    western = load_cards(path)
    assert (western["C01"].name, western.fingerprint) == ("Neptune’s", draft.fingerprint)
    assert "Persian letters into ?" in western.notes[0] and "Windows-1252" in western.notes[1]
    text = text.replace("\u0654", "")  # which Windows-1256 lacks, as it does the Persian yeh
    path.write_bytes(text.replace("ی", "ي").encode("cp1256"))
    persian = load_cards(path)
    assert persian.cards == parse_cards(text).cards and "Windows-1256" in persian.notes[0]


def test_the_standard_set_comes_back_whole_from_a_persian_excel():
    cards = load_cards("standard")
    saved = cards_to_csv(cards).replace("ی", "ي").encode("cp1256", "replace")
    assert b"?" in saved and cards_from_bytes(saved, "mine.csv").cards == cards.cards

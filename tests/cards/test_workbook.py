"""A workbook is read as its author sees it, or refused with the cell and the cause."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule, Rule
from openpyxl.styles import Color, Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat

from aquatica.cards import CardFileError, cards_to_csv, parse_cards
from aquatica.cards.card_file import card_table, cards_from_bytes
from aquatica.cards.workbook import write_workbook

ROWS = [
    ["name", "kind", "tier", "cost", "points", "copies", "discard_symbol", "remarks"],
    ["Crab", "creature", 1, 2, 1, 6, None, "cheap"],
    ["Eel", "creature", 1, 3, 2, 11],
    ["Mill", "building", 2, 4, 3, 5],
    ["Whale", "creature", 3, 5, 4, 5],
    ["Calm", "spell", None, 6, 5, 1],
]
STRUCK = Font(strike=True)


@pytest.fixture
def sheet():
    sheet = openpyxl.Workbook().active
    for row in ROWS:
        sheet.append(row)
    return sheet


def read(sheet, *changes):
    """`changes` are made to the XML, for what openpyxl cannot write."""
    saved, changed = io.BytesIO(), io.BytesIO()
    sheet.parent.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            text = old.read(name).decode()
            for pattern, replacement in changes:
                text = re.sub(pattern, replacement, text)
            new.writestr(name, text)
    return cards_from_bytes(changed.getvalue(), "x.xlsx")


def card(sheet, name, *changes):
    return next(card for card in read(sheet, *changes) if card.name == name)


def refusal(sheet, *changes):
    with pytest.raises(CardFileError) as caught:
        read(sheet, *changes)
    return str(caught.value)


def test_a_workbook_holds_a_set_whole_and_no_name_becomes_a_formula(draft):
    cards = parse_cards(cards_to_csv(draft).replace("Sea Otter", "=1+1"))
    header, *rows = card_table(cards)
    data = write_workbook({"a": [header, *rows[:48]], "about": [["hi"]], "b": [header, *rows[48:]]})
    assert cards_from_bytes(data, "cards.xlsx") == cards
    assert openpyxl.load_workbook(io.BytesIO(data))["a"]["P2"].data_type == "s"
    with pytest.raises(CardFileError, match="damaged"):
        cards_from_bytes(data[:-30], "x.xlsx")


def test_a_value_that_is_merged_over_rows_counts_for_each(sheet):
    for cells in ("B2:B3", "C2:C3", "D2:D4"):
        sheet.merge_cells(cells)
    eel = card(sheet, "Eel")
    assert (eel.kind, eel.tier, eel.cost, card(sheet, "Mill").cost) == ("creature", 1, 2, 2)


def test_merged_titles_and_tall_cards_add_no_card(sheet):
    before = read(sheet)
    sheet.insert_rows(4, 2)
    sheet["A5"] = "Buildings"
    sheet.merge_cells("A5:G5")
    for column in "ABCDEF":
        sheet.merge_cells(f"{column}3:{column}4")
    assert read(sheet) == before


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("D2:E2", "row 2, column points: cell E2 is merged with the one beside it"),
        ("A2:A3", "row 3, column name: cell A3 is merged with the one above"),
    ],
)
def test_a_merge_that_could_mean_two_things_is_refused(sheet, cells, message):
    sheet.merge_cells(cells)
    assert message in refusal(sheet)


def test_a_vast_merge_is_refused_before_it_is_loaded(sheet):
    sheet.merge_cells("J1:K1")
    assert "split J1:XFD1048576" in refusal(sheet, ("J1:K1", "J1:XFD1048576"))


NO_RESULT = r"<v ?/>|<v></v>"
AS_EXCEL_SAVES = ('fullCalcOnLoad="1"', "")


@pytest.mark.parametrize(
    "changes",
    [
        [],
        [AS_EXCEL_SAVES],
        [(NO_RESULT, "<v>0</v>")],
        [(NO_RESULT, "<v>2</v>"), ('fullCalcOnLoad="1"', 'calcMode="manual" calcOnSave="0"')],
    ],
    ids=["openpyxl", "no request to compute", "XlsxWriter", "manual calculation"],
)
def test_a_formula_that_was_never_computed_is_refused(sheet, changes):
    sheet["D3"] = "=D2+1"
    assert "column cost: cell D3 has a formula with no saved result" in refusal(sheet, *changes)


def test_a_row_or_a_header_of_such_formulas_is_not_passed_over(sheet):
    sheet.append(["=A2", "=B2", "=C2", "=D2"])
    sheet["E1"] = '="points"'
    assert re.findall(r"cell (\w+)", refusal(sheet)) == ["E1", "A7", "B7", "C7", "D7"]


@pytest.mark.parametrize(("result", "cost"), [("0", 0), ("7", 7), ("6.9999999999999991", 7)])
def test_a_computed_formula_gives_its_result(sheet, result, cost):
    sheet["D3"] = "=D2+1"
    assert card(sheet, "Eel", (NO_RESULT, f"<v>{result}</v>"), AS_EXCEL_SAVES).cost == cost


@pytest.mark.parametrize(
    ("value", "number_format", "cost"),
    [
        (3, "0.000", 3),
        (2.5, "0", 3),
        (2.96, "#,##0.0", 3),
        (3, '0 "corals"', 3),
        (3, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', 3),
        (3, "[$-3000401]0;[Red]-0", 3),
        (3, "0.00E+00", 3),
        (10, "General", 10),
        (0, "0;-0;;@", 0),
        ("3", "@", 3),
    ],
)
def test_a_number_is_read_as_its_format_shows_it(sheet, value, number_format, cost):
    sheet["D2"], sheet["D2"].number_format = value, number_format
    assert card(sheet, "Crab").cost == cost


def test_a_format_may_show_a_word_for_a_number(sheet):
    sheet["G2"], sheet["G2"].number_format = 1, '"yes";;"no"'
    assert card(sheet, "Crab").discard_symbol


@pytest.mark.parametrize("number_format", [";;;", "0%", "0,", '0"0"', "-0", '[>1]"many";0'])
def test_a_format_that_hides_or_changes_a_number_is_refused(sheet, number_format):
    sheet["D2"].number_format = number_format
    assert "column cost: cell D2 holds 2, but its number format" in refusal(sheet)


@pytest.mark.parametrize(
    ("cell", "looks", "message"),
    [
        ("A2", {"value": "#N/A"}, "cell A2 shows the error #N/A"),
        ("D2", {"value": "#DIV/0!"}, "cell D2 shows the error #DIV/0!"),
        ("A2", {"value": datetime.date(2026, 3, 1)}, "cell A2 is a date"),
        ("D2", {"number_format": "d-mmm"}, "cell D2 is a date"),
        ("A2", {"number_format": ";;;"}, "cell A2 holds Crab, but its number format"),
        ("D2", {"font": STRUCK}, "cell D2 is struck out"),
        ("D2", {"font": Font(color="FFFFFF")}, "cell D2 holds 2 in the colour of its background"),
        (
            "D2",
            {"font": Font(color="FF0000"), "fill": PatternFill("solid", "FFFF0000")},
            "cell D2 holds 2 in the colour of its background",
        ),
    ],
)
def test_a_cell_that_shows_something_else_is_refused(sheet, cell, looks, message):
    for name, value in looks.items():
        setattr(sheet[cell], name, value)
    assert message in refusal(sheet)


def test_colours_and_whatever_is_outside_the_cards_change_nothing(sheet):
    before = read(sheet).cards
    sheet["D2"].font, sheet["D2"].fill = Font(color="FFFFFF"), PatternFill("solid", "000080")
    sheet.conditional_formatting.add("A2:G9", FormulaRule(["$D2>3"], font=Font(bold=True)))
    sheet["H2"], sheet["H3"], sheet["H4"] = "=D2/E2", "#REF!", datetime.date(2026, 3, 1)
    sheet.column_dimensions["H"].hidden = sheet.row_dimensions[9].hidden = True
    sheet["XFD1048576"].font = STRUCK
    sheet.parent.create_sheet("sums")["A1"] = "=SUM(Sheet!D:D)"
    assert read(sheet).cards == before


def test_a_hidden_row_is_refused_since_a_filter_may_have_hidden_it(sheet):
    sheet.row_dimensions[2].hidden = True
    assert "x.xlsx, row 2: this row is hidden or filtered out" in refusal(sheet)


def test_each_column_of_a_hidden_group_is_refused(sheet):
    sheet.column_dimensions.group("D", "E", hidden=True)
    assert "column points: cell E2 is in a hidden column" in refusal(sheet)


def test_a_hidden_sheet_adds_no_cards(sheet):
    before = read(sheet)
    old = sheet.parent.copy_worksheet(sheet)
    old.title, old.sheet_state = "old", "hidden"
    assert read(sheet) == before and "sheet 'old' is hidden" in read(sheet).notes[-1]
    sheet.delete_rows(1, 6)
    assert "the cards are on the hidden sheet 'old'" in refusal(sheet)


def test_what_is_struck_out_is_left_out(sheet):
    for cell in sheet[2][:6]:
        cell.font = STRUCK
    sheet["D3"] = CellRichText(TextBlock(InlineFont(strike=True), "1"), "2")
    cards = read(sheet)
    assert "Crab" not in [card.name for card in cards] and cards["C01"].cost == 2
    assert "row 2 is struck out" in cards.notes[-1]


def test_a_rule_that_may_strike_a_card_out_is_refused(sheet):
    sheet.conditional_formatting.add("A3:G3", FormulaRule(['$H3="cut"'], font=STRUCK))
    assert "a conditional format may strike out or change cell A3" in refusal(sheet)


def test_a_rule_that_may_show_a_word_as_its_number_is_refused(sheet):
    sheet["G2"], sheet["G2"].number_format = 1, '"yes";;"no"'
    style = DifferentialStyle(numFmt=NumberFormat(200, "0"))
    sheet.conditional_formatting.add("G2", Rule("expression", formula=["$D2>3"], dxf=style))
    assert "a conditional format may strike out or change cell G2" in refusal(sheet)


def test_a_line_break_in_a_cell_is_a_space(sheet):
    sheet["A2"] = "Shore_x000D_\nCrab"
    assert read(sheet)["C01"].name == "Shore Crab"


def test_a_value_under_the_second_half_of_a_merged_heading_is_not_lost(sheet):
    sheet.insert_cols(5)
    sheet.merge_cells("D1:E1")
    assert card(sheet, "Eel").cost == 3
    sheet.move_range("D3", cols=1)
    assert "row 3, column cost: cell E3 shares a merged heading" in refusal(sheet)


def test_a_heading_over_a_group_of_columns_is_not_a_header_that_lacks_them(sheet):
    before = read(sheet)
    sheet.insert_rows(1)
    for column in "ABC":
        sheet.move_range(f"{column}2", rows=-1)
        sheet.merge_cells(f"{column}1:{column}2")
    sheet["D1"] = "Numbers"
    sheet.merge_cells("D1:F1")
    assert read(sheet) == before


def test_a_sheet_that_counts_the_cards_is_not_taken_for_more_of_them(sheet):
    other = sheet.parent.create_sheet("Counts")
    for row in (["kind", "cards", "mean price"], ["creature", 22, 3.2], ["spell", 1, 6]):
        other.append(row)
    assert len(read(sheet)) == 28
    other.append(ROWS[2])
    assert "x.xlsx (Counts): found no header row" in refusal(sheet)


@pytest.mark.parametrize(
    ("ink", "paper"),
    [(Color(indexed=9), None), (Color(theme=0), "FFFFFF"), (Color(theme=1), "000000")],
)
def test_a_colour_hides_a_value_however_the_file_names_it(sheet, ink, paper):
    sheet["D3"].font = Font(color=ink)
    if paper:
        sheet["D3"].fill = PatternFill("solid", fgColor=paper)
    assert "cell D3 holds 3 in the colour of its background" in refusal(sheet)

"""Finding the cards in a table, however a spreadsheet saved it. None is dropped in silence."""

import csv
import difflib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from aquatica.cards.model import Kind
from aquatica.cards.problems import CardFileError, Problem
from aquatica.cards.vocabulary import COLUMNS, REQUIRED, TEXT_COLUMNS, column_name, value_name
from aquatica.text.i18n import _
from aquatica.text.typed import LONGEST_WORD, excerpt, fold, nearest, normalise

MAX_ROWS = 1000
MAX_LINES = 70_000  # an old spreadsheet may save all of its 65,536 rows

Grid = list[list[str]]

_DELIMITERS = ",;\t|،؛"
_LONGEST_CELL = 10_000
_WIDEST = 200  # cells of a row that are looked at, to tell what it is
_HEADER_WITHIN = 50  # rows
_HEADER_NEEDS = 3  # known column names, for a row to count as a header
_FULL_HEADER = 12  # so many make a header even of a row that starts as a comment does
_MISSPELT = 0.75  # so like a missing column's name, by difflib, an unknown one is taken for it
_SPREADSHEET_ERROR = re.compile(r"#(ref!|value!|name\?|div/0!|n/a|num!|null!|spill!)")
_ID = re.compile(r"[a-z]{1,7}[0-9]+")


@dataclass(frozen=True)
class Row:
    """A row under a header. `overflow` says that it has text beyond the last column.

    `cells` and `columns` give the text and the place, from 0, for each known column's name.
    """

    number: int
    cells: dict[str, str]
    columns: dict[str, int]
    overflow: bool


@dataclass
class CardSheet:
    """`notes` say what was read but is not used."""

    source: str
    rows: list[Row] = field(default_factory=list)
    header_rows: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def refuse(self, cause: str, row: int | None = None) -> CardFileError:
        return CardFileError(self.source, [Problem(cause, row)])


def split_csv(text: str, source: str) -> Grid:
    """The cells, by the delimiter that gives a row with the most column names.

    `csv.Sniffer` finds none for a Persian comma, or among empty rows and cells of several lines.
    """

    def header_size(delimiter: str) -> int:
        try:
            rows = islice(_reader(text, delimiter), _HEADER_WITHIN if delimiter in text else 0)
            return max(map(_known_columns, rows), default=0)
        except csv.Error:
            return 0

    table: Grid = []
    try:
        table.extend(islice(_reader(text, max(_DELIMITERS, key=header_size)), MAX_LINES + 1))
    except csv.Error as error:
        raise CardSheet(source).refuse(_cell_too_long(), len(table) + 1) from error
    return table


def holds_cards(table: Grid) -> bool:
    rows = (cells for cells in table if any(cells) and not _is_a_tally(cells))
    return any(_is_header(cells) or _looks_like_a_card(cells) for cells in rows)


def read_sheet(table: Grid, source: str) -> CardSheet:
    """Each row is read by the last header above it, so sheets may be pasted together."""
    sheet, header = CardSheet(source), list[str]()
    if len(table) > MAX_LINES:
        cause = _("there are more than {limit} rows, counting empty ones")
        raise sheet.refuse(cause.format(limit=f"{MAX_LINES:,}"))
    if not any(map(_is_header, table[:_HEADER_WITHIN])):
        cause = _("found no header row; it must name the columns {columns}")
        raise sheet.refuse(cause.format(columns=", ".join(REQUIRED)))
    for number, cells in enumerate(table, 1):
        if not any(cells):
            continue
        if _is_header(cells):
            header = [column_name(cell) for cell in cells]
            sheet.header_rows.append(number)
            if not any(map(_is_header, table[number : number + 1])):  # else it only groups those
                _check_header(sheet, header, number)
        elif header:
            _add_row(sheet, header, cells, number)
        elif _looks_like_a_card(_split_again(cells)) and not _is_comment(cells):
            raise sheet.refuse(_("this card is above the header row; move it below"), number)
    return sheet


def _add_row(sheet: CardSheet, header: list[str], cells: list[str], number: int) -> None:
    columns = {name: index for index, name in enumerate(header) if name in COLUMNS}
    known = {name: cells[index] if index < len(cells) else "" for name, index in columns.items()}
    if any(len(cell) > _LONGEST_CELL for cell in known.values()):
        raise sheet.refuse(_cell_too_long(), number)
    if any("\n" in cell and _looks_like_a_card(_split_again([cell])) for cell in cells):
        raise sheet.refuse(
            _("a quotation mark is not closed, so later rows run into this one"), number
        )
    first = fold(cells[0])
    if _is_comment(cells) and not _SPREADSHEET_ERROR.fullmatch(first):
        rest = first.lstrip("# ")
        is_switched_off = header[0] not in TEXT_COLUMNS and (
            not rest or rest.isdecimal() or _ID.fullmatch(rest) or value_name(rest) in list(Kind)
        )
        if not _looks_like_a_card([rest, *cells[1:]]):
            return
        if is_switched_off and header[0] in COLUMNS:
            note = _("Note: row {row} starts with #, so its card is left out.")
            sheet.notes.append(note.format(row=number))
            return
    pieces = _split_again(cells)
    if value_name(known.get("kind", "")) not in list(Kind) and not _looks_like_a_card(cells):
        if _looks_like_a_card(pieces) or _is_header(pieces):
            raise sheet.refuse(_("this row has another separator than the header's"), number)
        filled = [
            text for name, cell in known.items() if (text := fold(cell)) and name[:4] != "text"
        ]
        if not filled or (len(filled) == 1 and not re.fullmatch("[a-z]{1,2}[0-9]+", filled[0])):
            return  # a heading or a footnote
    elif sum(bool(normalise(cell)) for cell in known.values()) == 1:
        return  # a heading such as "Spell"
    if len(sheet.rows) == MAX_ROWS:
        raise sheet.refuse(_("there are more than {limit} rows of cards").format(limit=MAX_ROWS))
    overflow = bool(normalise("".join(cells[len(header) :])))
    sheet.rows.append(Row(number, known, columns, overflow))


def _is_comment(cells: list[str]) -> bool:
    return normalise(cells[0][:LONGEST_WORD]).startswith("#")


def _known_columns(cells: list[str]) -> int:
    return len({column_name(cell) for cell in cells[:MAX_ROWS] if cell}.intersection(COLUMNS))


def _is_header(cells: list[str]) -> bool:
    if len(cells) < _HEADER_NEEDS or (known := _known_columns(cells)) < _HEADER_NEEDS:
        return False
    is_prose = _is_comment(cells) and normalise(cells[0]) != "#"
    return known >= (_FULL_HEADER if is_prose else _HEADER_NEEDS) and not _looks_like_a_card(cells)


def _looks_like_a_card(cells: list[str]) -> bool:
    """A kind and a number; or an id and several numbers."""
    words = [value_name(cell) for cell in cells[:_WIDEST] if cell]
    numbers = sum(word[:1].isdecimal() and word.replace(".", "").isdecimal() for word in words)
    has_kind, has_id = not set(Kind).isdisjoint(words), any(map(_ID.fullmatch, words))
    return (has_kind and numbers >= 1) or (has_id and numbers >= 3)


def _is_a_tally(cells: list[str]) -> bool:
    """A kind and then only numbers, as on a sheet that counts the cards."""
    kind, *rest = (value_name(cell) for cell in cells if cell)
    return kind in list(Kind) and not any(char.isalpha() for word in rest for char in word)


def _split_again(cells: list[str]) -> list[str]:
    pieces = re.split(f"[{_DELIMITERS}\n]", ",".join(cells[:_WIDEST])[:_LONGEST_CELL])
    return [piece.strip(' "') for piece in pieces]


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)


def _cell_too_long() -> str:
    return _("a cell is far too long; is a closing quotation mark missing?")


def _check_header(sheet: CardSheet, header: list[str], row: int) -> None:
    problems = []
    unknown = list(dict.fromkeys(name for name in header[:_WIDEST] if name and name not in COLUMNS))
    for column in COLUMNS:
        if header.count(column) > 1:
            problems.append(Problem(_("this column appears more than once"), row, column))
        elif column not in header and column not in (*TEXT_COLUMNS, "copies"):
            # A misspelt column would otherwise read as all zeros.
            if close := difflib.get_close_matches(column, unknown, n=1, cutoff=_MISSPELT):
                cause = _("this column is missing; is it the one called '{found}'?")
                problems.append(Problem(cause.format(found=excerpt(close[0])), row, column))
            elif column in REQUIRED:
                problems.append(Problem(_("this column is missing"), row, column))
    if problems:
        raise CardFileError(sheet.source, problems)
    for name in unknown:
        known = nearest(name, COLUMNS) or difflib.get_close_matches(name, COLUMNS, 1, 0)[0]
        note = _("Note: the column '{name}' is ignored; the nearest known one is {nearest}.")
        if (text := note.format(name=excerpt(name), nearest=known)) not in sheet.notes:
            sheet.notes.append(text)

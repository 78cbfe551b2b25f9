"""Finding the table in a CSV file, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import islice

from aquatica.cards.model import Card
from aquatica.cards.problems import CardFileError, Problem
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold, nearest, normalise

COLUMNS = tuple(field.name for field in fields(Card))
REQUIRED = tuple(column for column in COLUMNS if not column.startswith("name"))
MAX_ROWS = 1000

_DELIMITERS = ",;\t|،؛"
_MAX_LINES = 70_000  # an old spreadsheet may save all of its 65,536 rows
_LONGEST_CELL = 10_000
_HEADER_WITHIN = 50  # rows
_HEADER_NEEDS = 4  # known column names, for a row to count as the header


@dataclass(frozen=True)
class Row:
    """A row under the header. `overflow` says that it has text beyond the last column."""

    number: int
    cells: dict[str, str]
    overflow: bool


def keyword(text: str) -> str:
    """A column name or value as the format spells it: `Play Cost` is `play_cost`."""
    return re.sub(r"[\s_-]+", "_", fold(text))


def read_rows(text: str, source: str) -> list[Row]:
    """The rows under the header, without comments and those that hold no card."""
    delimiter, header_at = _locate_header(text, source)
    table = _split(text, delimiter, source)
    header = [cell and keyword(cell[:80]) for cell in table[header_at]]
    _check_header(header, header_at + 1, source)
    rows: list[Row] = []
    for number, cells in enumerate(table[header_at + 1 :], header_at + 2):
        if not any(cells):
            continue
        known = {name: cell for name, cell in zip(header, cells, strict=False) if name in COLUMNS}
        if any(len(cell) > _LONGEST_CELL for cell in known.values()):
            raise CardFileError(source, [Problem(_cell_too_long(), number)])
        if any("\n" in cell and cell.count(delimiter) >= len(REQUIRED) - 1 for cell in cells):
            cause = _("a quotation mark is not closed, so later rows run into this one")
            raise CardFileError(source, [Problem(cause, number)])
        if not _holds_a_card(known) or normalise(cells[0]).startswith("#"):
            continue
        if len(rows) == MAX_ROWS:
            cause = _("there are more than {limit} rows of cards").format(limit=MAX_ROWS)
            raise CardFileError(source, [Problem(cause)])
        rows.append(Row(number, known, bool(normalise("".join(cells[len(header) :])))))
    return rows


def _holds_a_card(cells: dict[str, str]) -> bool:
    """False for an empty row, a repeat of the header, and a lone heading or footnote."""
    filled = [text for cell in cells.values() if (text := fold(cell).strip())]
    if len(filled) == 1:
        return bool(re.fullmatch("[a-z]{1,2}[0-9]+", filled[0]))
    return bool(filled) and keyword(cells.get("kind", "")) != "kind"


def _locate_header(text: str, source: str) -> tuple[str, int]:
    """The delimiter, and the index of the row with most column names."""
    best = (0, 0, ",")
    for delimiter in _DELIMITERS:
        if delimiter not in text:
            continue
        try:
            for index, cells in enumerate(islice(_reader(text, delimiter), _HEADER_WITHIN)):
                known = len({keyword(cell[:80]) for cell in cells[:MAX_ROWS]}.intersection(COLUMNS))
                if known > best[0]:
                    best = (known, index, delimiter)
        except csv.Error:
            continue
    known, index, delimiter = best
    if known < _HEADER_NEEDS:
        cause = _("found no header row; it must name the columns {columns}")
        raise CardFileError(source, [Problem(cause.format(columns=", ".join(REQUIRED)))])
    return delimiter, index


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)


def _split(text: str, delimiter: str, source: str) -> list[list[str]]:
    table: list[list[str]] = []
    try:
        table.extend(islice(_reader(text, delimiter), _MAX_LINES + 1))
    except csv.Error as error:
        raise CardFileError(source, [Problem(_cell_too_long(), len(table) + 1)]) from error
    if len(table) > _MAX_LINES:
        cause = _("there are more than {limit} rows, counting empty ones")
        raise CardFileError(source, [Problem(cause.format(limit=f"{_MAX_LINES:,}"))])
    return table


def _cell_too_long() -> str:
    return _("a cell is far too long; is a closing quotation mark missing?")


def _check_header(header: list[str], row: int, source: str) -> None:
    problems = []
    strangers = [name for name in header[:MAX_ROWS] if name and name not in COLUMNS]
    for column in COLUMNS:
        if header.count(column) > 1:
            problems.append(Problem(_("this column appears more than once"), row, column))
        elif column in REQUIRED and column not in header:
            if close := nearest(column, strangers):
                cause = _("this column is missing; is it the one called '{found}'?")
                problems.append(Problem(cause.format(found=excerpt(close)), row, column))
            else:
                problems.append(Problem(_("this column is missing"), row, column))
    if problems:
        raise CardFileError(source, problems)

"""The cards on one sheet of a workbook, as its author sees them.

What could be meant in two ways is refused, but only in the cells that make up a card.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from aquatica.cards.cells import Shown, in_format, shown
from aquatica.cards.problems import CardFileError, Problem
from aquatica.cards.sheet import MAX_LINES, CardSheet, Grid, Row, read_sheet
from aquatica.text.i18n import N_, _
from aquatica.text.typed import excerpt

_MAX_COLUMNS = 200
_IDENTITY = ("id", "name", "name_fa")
_EMPTY = Shown("")

_NOT_COMPUTED = N_(
    "cell {cell} has a formula with no saved result; open the workbook, recalculate all of it "
    "(Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), and save it"
)
_MERGED_ACROSS = N_("cell {cell} is merged with the one beside it; give each column its own cell")
_SHARED_HEADING = N_("cell {cell} shares a merged heading; give each column a heading of its own")
_ONE_CARD_OR_TWO = N_("cell {cell} is merged with the one above; give each card one row of its own")
_HIDDEN_ROW = N_("this row is hidden or filtered out; show it to keep its card, or delete it")
_HIDDEN_COLUMN = N_("cell {cell} is in a hidden column; show the column, or delete it")
_STRUCK_IN_PART = N_("cell {cell} is struck out; clear it, or strike out the whole row")
_CONDITIONAL = N_("a conditional format may strike out or change cell {cell}; remove that rule")

Coordinate = tuple[int, int]
"""A row and a column, from 1."""


class Worksheet:
    """`sheet` is openpyxl's, and `not_computed` the places of formulas with no true result."""

    def __init__(self, sheet: Any, not_computed: Collection[Coordinate]) -> None:
        self._sheet = sheet
        self.title: str = sheet.title
        self.is_hidden: bool = sheet.sheet_state != "visible"
        self._shown = {
            place: shown(cell) for place, cell in cells_of(sheet).items() if cell.value is not None
        }
        self._shown |= dict.fromkeys(not_computed, Shown("=", _NOT_COMPUTED))
        self._continued: set[Coordinate] = set()
        """The cells that are merged with the one above."""
        self._spread_merged_cells()

    def grid(self) -> Grid:
        rows: Grid = []
        for (row, column), cell in sorted(self._shown.items()):
            row = min(row, MAX_LINES + 1)  # enough for it to be refused
            rows += ([] for _row in range(row - len(rows)))
            if column <= _MAX_COLUMNS:
                rows[-1] += [""] * (column - 1 - len(rows[-1])) + [cell.text]
        return rows

    def cards(self, source: str) -> CardSheet:
        """Without the rows that are struck out."""
        sheet = read_sheet(self.grid(), source)
        for row in [row for row in sheet.rows if self._is_struck_out(row)]:
            sheet.rows.remove(row)
            note = _("Note: row {row} is struck out, so its card is left out.")
            sheet.notes.append(note.format(row=row.number))
        doubts = [
            self._problem(place, cell.doubt)
            for place, cell in self._shown.items()
            if place[0] in sheet.header_rows and cell.doubt == _NOT_COMPUTED
        ]
        for row in sheet.rows:
            header_row = max(number for number in sheet.header_rows if number < row.number)
            doubts += [*self._doubts(row), *self._under_shared_headings(row, header_row)]
        if doubts:
            raise CardFileError(source, doubts)
        return sheet

    def _spread_merged_cells(self) -> None:
        """A merged cell counts for each of its rows that holds something else too."""
        rows_in_use = {row for row, _column in self._shown}
        for merged in self._sheet.merged_cells.ranges:
            first = merged.min_row, merged.min_col
            if not (cell := self._shown.get(first)):
                continue
            for row, column in merged.cells:
                if column != merged.min_col and row in rows_in_use:
                    self._shown[row, column] = replace(cell, text="", doubt=_MERGED_ACROSS)
                elif row != merged.min_row and row in rows_in_use:
                    self._shown[row, column] = cell
                    self._continued.add((row, column))

    def _filled(self, row: Row) -> dict[str, Coordinate]:
        """By the name of its column, each of a card's cells that is not empty."""
        places = {name: (row.number, index + 1) for name, index in row.columns.items()}
        return {name: place for name, place in places.items() if place in self._shown}

    def _is_struck_out(self, row: Row) -> bool:
        own = set(self._filled(row).values()) - self._continued
        return bool(own) and all(self._shown[place].is_struck_out for place in own)

    def _doubts(self, row: Row) -> Iterator[Problem]:
        size, filled = self._sheet.row_dimensions[row.number], self._filled(row)
        if size.hidden or size.height == 0:
            yield Problem(_(_HIDDEN_ROW), row.number)
            return
        # What tells this card from the one above: its id, else its name, else any of its cells.
        telling = [name for name in _IDENTITY if name in filled][:1] or list(filled)
        if all(filled[name] in self._continued for name in telling):
            yield self._problem(filled[telling[0]], _ONE_CARD_OR_TWO, telling[0])
        for name, place in filled.items():
            if doubt := self._doubt(place):
                yield self._problem(place, doubt, name)

    def _under_shared_headings(self, row: Row, header_row: int) -> Iterator[Problem]:
        """A merged heading names only its first column, so a value in another would be lost."""
        for name, index in row.columns.items():
            column = index + 2
            while self._shown.get((header_row, column), _EMPTY).doubt == _MERGED_ACROSS:
                if self._shown.get((row.number, column), _EMPTY).text:
                    yield self._problem((row.number, column), _SHARED_HEADING, name)
                column += 1

    def _doubt(self, place: Coordinate) -> str:
        cell, stored = self._shown[place], self._sheet.cell(*place)
        for columns in self._sheet.column_dimensions.values():
            if (columns.hidden or columns.width == 0) and columns.min <= place[1] <= columns.max:
                return _HIDDEN_COLUMN
        if cell.is_struck_out:
            return _STRUCK_IN_PART
        for formatting in self._sheet.conditional_formatting:
            styles = [rule.dxf for rule in formatting.rules if rule.dxf]
            may_change = any(_changes(style, stored.value, cell.text) for style in styles)
            if may_change and stored.coordinate in formatting:
                return _CONDITIONAL
        return cell.doubt

    def _problem(self, place: Coordinate, doubt: str, column: str | None = None) -> Problem:
        name, value = self._sheet.cell(*place).coordinate, excerpt(self._shown[place].text)
        return Problem(_(doubt).format(cell=name, value=value), place[0], column)


def cells_of(sheet: Any) -> dict[Coordinate, Any]:
    """Only those in the file. `iter_rows` would make up every cell as far as the furthest one."""
    cells: dict[Coordinate, Any] = sheet._cells
    return cells


def _changes(style: Any, value: object, text: str) -> bool:
    """Whether a conditional format would alter what is read, if its condition held."""
    if style.font and style.font.strike:
        return True
    return bool(style.numFmt) and in_format(value, text, style.numFmt.formatCode) != text

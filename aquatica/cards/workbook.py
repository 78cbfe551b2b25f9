"""Opening and writing Excel workbooks (.xlsx)."""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from aquatica.cards.problems import CardFileError, Problem
from aquatica.cards.sheet import CardSheet, Grid, holds_cards, read_sheet
from aquatica.cards.worksheet import Coordinate, Worksheet, cells_of
from aquatica.errors import AquaticaError
from aquatica.extras import require
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt

MAX_UNPACKED_BYTES = 20_000_000
MAX_MERGED_CELLS = 100_000

# Scripts that write formulas store 0 for each result, and ask for them to be computed on opening.
_RESULTS_ARE_STALE = re.compile(
    rb"""fullCalcOnLoad=["'](1|true)|calc(Completed|OnSave)=["'](0|false)"""
)
_MERGED_OR_LINKED = re.compile(rb"""(?:mergeCell|hyperlink)\s[^<>]*?ref=["']([^"'<]+)""")


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook" in data


def read_workbook(data: bytes, source: str) -> list[CardSheet]:
    """Each sheet that holds cards, unless it is hidden."""
    with_cards = [sheet for sheet in _open(data, source) if holds_cards(sheet.grid())]
    visible = [sheet for sheet in with_cards if not sheet.is_hidden]
    hidden = [excerpt(sheet.title) for sheet in with_cards if sheet.is_hidden]
    if hidden and not visible:
        cause = _("the cards are on the hidden sheet '{name}'; show it")
        raise CardFileError(source, [Problem(cause.format(name=hidden[0]))])
    sheets = [
        sheet.cards(f"{source} ({excerpt(sheet.title)})" if len(with_cards) > 1 else source)
        for sheet in visible
    ] or [read_sheet([], source)]
    note = _("Note: the sheet '{name}' is hidden, so its cards are left out.")
    sheets[0].notes += [note.format(name=name) for name in hidden]
    return sheets


def write_workbook(tables: Mapping[str, Grid]) -> bytes:
    """Digits become numbers. All else stays text, even if it starts as a formula does."""
    book, out = _openpyxl().Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, table in tables.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append([_typed(cell) for cell in row])
        for column in sheet.columns:
            width = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(width + 2, 100)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
        sheet.freeze_panes = "A2"
    book.save(out)
    return out.getvalue()


def _typed(cell: str) -> int | str | None:
    is_number = cell.isdecimal() and len(cell) < 3 and str(int(cell)) == cell
    return int(cell) if is_number else cell or None


def _open(data: bytes, source: str) -> list[Worksheet]:
    load = _openpyxl().load_workbook
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            _check_size(archive, source)
            is_stale = bool(_RESULTS_ARE_STALE.search(archive.read("xl/workbook.xml")))
            results = load(io.BytesIO(data), data_only=True, rich_text=True)
            formulas = load(io.BytesIO(data))
            return [
                Worksheet(sheet, _not_computed(sheet, formulas[sheet.title], is_stale))
                for sheet in results.worksheets
            ]
    except AquaticaError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        cause = _("the workbook is damaged; open it and save it again, or save it as CSV")
        raise CardFileError(source, [Problem(cause)]) from error


def _check_size(archive: zipfile.ZipFile, source: str) -> None:
    """Before openpyxl opens it, and makes an object for every cell of a merged or linked range."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        cause = _("the file is too large: the limit is {limit} bytes")
        raise CardFileError(source, [Problem(cause.format(limit=f"{MAX_UNPACKED_BYTES:,}"))])
    cells = 0
    for part in archive.infolist():
        for name in _MERGED_OR_LINKED.findall(archive.read(part)):
            size = _openpyxl().worksheet.cell_range.CellRange(name.decode()).size
            cells += size["rows"] * size["columns"]
            if cells > MAX_MERGED_CELLS:
                cause = _("more than {limit} cells are merged or linked; split {cells}")
                cause = cause.format(limit=f"{MAX_MERGED_CELLS:,}", cells=name.decode())
                raise CardFileError(source, [Problem(cause)])


def _not_computed(results: Any, formulas: Any, is_stale: bool) -> list[Coordinate]:
    """A formula whose result is empty text has a type, which one with no result lacks."""
    saved = cells_of(results)
    return [
        place
        for place, cell in cells_of(formulas).items()
        if cell.data_type == "f"
        and (is_stale or (saved[place].value is None and saved[place].data_type == "n"))
    ]


def _openpyxl() -> ModuleType:
    return require("openpyxl", extra="excel", purpose="An Excel workbook")

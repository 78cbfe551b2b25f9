"""Excel workbooks (.xlsx), as tables of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from itertools import islice
from types import ModuleType
from typing import Any

from aquatica.cards.problems import CardFileError, Problem
from aquatica.cards.sheet import MAX_LINES, Grid
from aquatica.errors import AquaticaError
from aquatica.extras import require
from aquatica.text.i18n import _

MAX_UNPACKED_BYTES = 20_000_000
_MAX_COLUMNS = 100


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook" in data


def read_workbook(data: bytes, source: str) -> dict[str, Grid]:
    """Every sheet, by its name. A formula gives the value that was saved with it."""
    openpyxl = _openpyxl()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                cause = _("the file is too large: the limit is {limit} bytes")
                raise CardFileError(
                    source, [Problem(cause.format(limit=f"{MAX_UNPACKED_BYTES:,}"))]
                )
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved)
                for saved in (True, False)
            )
            return {
                sheet.title: list(_rows(sheet, formulas[sheet.title], source))
                for sheet in values.worksheets
            }
    except AquaticaError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        cause = _("the workbook is damaged; open it and save it again, or save it as CSV")
        raise CardFileError(source, [Problem(cause)]) from error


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


def _rows(values: Any, formulas: Any, source: str) -> Iterator[list[str]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs write wrong ones, which would cut rows off
    both = zip(values.iter_rows(), formulas.iter_rows(), strict=True)
    for number, (cells, written) in enumerate(islice(both, MAX_LINES + 1), 1):
        cells = cells[:_MAX_COLUMNS]
        for cell, formula in zip(cells, written, strict=False):
            if cell.value is None and formula.data_type == "f" and cell.data_type == "n":
                cause = _("a formula has no saved value; open the workbook and save it again")
                raise CardFileError(source, [Problem(cause, number)])
        yield ["" if cell.value is None else str(cell.value) for cell in cells]


def _openpyxl() -> ModuleType:
    return require("openpyxl", extra="excel", purpose="An Excel workbook")

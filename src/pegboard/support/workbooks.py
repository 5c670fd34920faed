"""Reads the worksheets of an .xlsx workbook as rows of text, for tables.py.

A cell becomes the text that a person typed. Where the spreadsheet has lost that, as when `3/4`
becomes a date, the cell says so, and tables.py refuses it if it is in a column that matters.
"""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from .errors import PegboardError

_LARGEST_UNPACKED_BYTES = 50_000_000
_MOST_MERGED_ROWS = 1000
_LITERAL_IN_A_FORMAT = re.compile(r'"[^"]*"|\\.')


class UnreadableCell(str):
    """Stands for a cell whose text is lost. It holds the cause and the next step."""


def read_worksheets(path: Path) -> dict[str, list[list[str]]]:
    """Return the rows of each visible worksheet, by its title. Empty rows are left out."""
    values, formulas = _open(path, data_only=True), _open(path, data_only=False)
    worksheets = {}
    for worksheet in values.worksheets:
        if worksheet.sheet_state == "visible":
            worksheets[worksheet.title] = _rows(worksheet, formulas[worksheet.title])
    return worksheets


def _open(path: Path, data_only: bool) -> Any:
    """Load a workbook, with the results of its formulas or with the formulas themselves."""
    import openpyxl  # slow to import, and most runs read no workbook

    content = io.BytesIO(path.read_bytes())  # so that the file's suffix does not matter
    try:
        with zipfile.ZipFile(content) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= _LARGEST_UNPACKED_BYTES:
            with warnings.catch_warnings(action="ignore"):  # about styles and drop-down lists
                return openpyxl.load_workbook(content, data_only=data_only)
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise PegboardError(
            f"{path} is not an .xlsx workbook, or is damaged. Save it again as .xlsx or CSV UTF-8."
        ) from None
    raise PegboardError(f"{path} unpacks to more than 50 MB. Save only its table, as CSV UTF-8.")


def _rows(worksheet: Any, with_formulas: Any) -> list[list[str]]:
    """Return a worksheet's rows, all of the same length."""
    texts: dict[int, dict[int, str]] = defaultdict(dict)  # by row, then by column
    # Not `iter_rows`, which makes a million rows of a sheet with one formatted cell at the bottom.
    for (row, column), cell in worksheet._cells.items():
        text = _text(cell, has_formula=with_formulas.cell(row, column).data_type == "f")
        if text.strip():
            texts[row][column] = text

    for merged in worksheet.merged_cells.ranges:  # such as a group's name beside all its members
        text = texts.get(merged.min_row, {}).get(merged.min_col, "")
        if text and merged.max_row - merged.min_row < _MOST_MERGED_ROWS:
            for row in range(merged.min_row, merged.max_row + 1):
                texts[row][merged.min_col] = text

    columns = sorted(set().union(*texts.values()))
    rows = []
    for row in sorted(texts):
        rows.append([texts[row].get(column, "") for column in columns])
    return rows


def _text(cell: Any, has_formula: bool) -> str:
    """Return what a cell holds, as text."""
    value = cell.value
    if value is None:
        if has_formula and cell.data_type not in ("s", "str"):  # those gave an empty text
            return UnreadableCell(
                f"has a formula with no result in cell {cell.coordinate}. Open the file in a"
                " spreadsheet, and save it again."
            )
        return ""
    if cell.is_date and not isinstance(value, str):
        return UnreadableCell(
            f"has a date or a time in cell {cell.coordinate}, where the spreadsheet may have"
            " changed what was typed. Format the cell as text, and type it again."
        )
    if isinstance(value, (str, bool)):
        return str(value).replace("_x000D_", "")  # Excel's spelling of a carriage return
    return _number_text(value, cell.number_format)


def _number_text(value: float, number_format: str) -> str:
    """Write a number with the 15 digits that a spreadsheet keeps, and any % or zeros in front."""
    if "%" in _LITERAL_IN_A_FORMAT.sub("", number_format):
        return f"{100 * value:.15g}%"
    text = f"{value:.15g}"
    if text.isdigit() and set(number_format) == {"0"}:
        return text.zfill(len(number_format))
    return text

"""Reads and writes CSV files, in any of the ways that a spreadsheet or an LMS saves them.

`read_sheet` is for an LMS's export, and `read_columns` for a file that a person has filled in,
which may also be an .xlsx workbook. `as_csv` writes a new file.
"""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .errors import PegboardError, not_found
from .harmless import harmless
from .text import text_and_encoding
from .workbooks import UnreadableCell, read_worksheets

_LARGEST_BYTES = 50_000_000
_MOST_TITLE_ROWS, _SNIFFED = 20, 500
# What the wrong encoding makes of a name: only accented letters, or Latin and Cyrillic ones mixed.
_MISREAD = re.compile(r"\b[\xc0-\xff]{2,}\b|[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]")
_WINDOWS_ENCODINGS = ("cp1250", "cp1251", "cp1252")
# Where a cell can begin: a spreadsheet that splits at semicolons or tabs ignores our quoting.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r"(?=[\s\"]*[=+\-@])"
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin
Row = list[str]


@dataclass
class Sheet:
    """A CSV file's header and rows, and how it was saved, so that it can be written back alike."""

    path: Path
    header: Row
    rows: list[Row]
    delimiter: str
    line_end: str
    byte_order_mark: bool
    encoding: str

    def fault(self, text: str) -> PegboardError:
        """Return an error whose message is the file's path, followed by `text`."""
        return PegboardError(f"{self.path} {text}")

    def column(self, name: str) -> int | None:
        """Return the index of the first column of this name, whatever its capitals, or None."""
        for index, heading in enumerate(self.header):
            if plain(heading) == plain(name):
                return index
        return None

    def columns(self, *names: str) -> list[int]:
        """Return the indexes of those of the columns that the sheet has."""
        return [index for index in map(self.column, names) if index is not None]

    def maximum(self, text: str) -> float | None:
        """Parse an assignment's maximum points. Refuse `1,000`, which may mean 1 or 1000."""
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text.strip()):
            raise self.fault(
                f"gives the maximum as {text.strip()}, which can be read in two ways. Write it"
                " there as a plain number, such as 1000 or 1."
            )
        return number(text)

    def to_bytes(self, rows: Sequence[Row], columns: Sequence[int], delimiter: str) -> bytes:
        """Return a CSV file of the header and `rows`, with only the given columns."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, lineterminator=self.line_end)
        for row in (self.header, *rows):
            writer.writerow([row[index] for index in columns])
        return text.getvalue().encode("utf-8-sig" if self.byte_order_mark else "utf-8")


def plain(text: str) -> str:
    """Reduce text to lowercase words, for comparing: `Full_Name:` becomes `full name`."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def number(text: str) -> float | None:
    """Parse `100`, `100.00`, `100,00`, `1E+02` or `1,000.00`. Return None for anything else."""
    text = re.sub(r"\s|^'", "", text)
    if re.fullmatch(r"\d{1,3}([.,])\d{3}(?!\1)[.,]\d+", text):
        text = re.sub("[.,]", "", text, count=1)  # the separator of thousands
    if not re.fullmatch(r"\+?\d+([.,]\d*)?([eE][+-]?\d\d?)?", text):
        return None
    return float(text.replace(",", "."))


def as_text(cell: str) -> str:
    """Put an apostrophe before all that a spreadsheet could read as a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", cell)


def as_typed(cell: str) -> str:
    """Take off the apostrophes that keep a spreadsheet from reading text as a formula."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell.strip())


def read_columns(path: Path, *names: str, optional: Sequence[str] = ()) -> list[Row]:
    """Return the cells of these columns, from a CSV file or a workbook that people have filled in.

    The `optional` columns come last, and are empty if the file does not have them.
    """
    kind = f"a CSV file with the columns {', '.join(names)}"
    advice = "Check its first line, and that each quotation mark has its partner."

    def is_header(row: Row, _below: Row) -> bool:
        return set(names) <= {plain(cell) for cell in row}

    if _first_bytes(path) == _OLD_WORKBOOK:
        raise PegboardError(
            f"{path} is an .xls workbook, or has a password. Save it as plain .xlsx or CSV UTF-8."
        )
    if _first_bytes(path) == _ZIP:
        sheet = _read_workbook(path, names, is_header)
    else:
        sheet = read_sheet(path, kind, is_header, advice)
        _refuse_if_ambiguous(sheet)
    headings = [plain(heading) for heading in sheet.header]
    for name in names:
        if headings.count(name) > 1:
            raise sheet.fault(f"has several columns named {name}. Keep one.")
    for row in sheet.rows:
        if any(map(str.strip, row[len(headings) :])):
            raise sheet.fault(
                f"has more cells than columns in the line {sheet.delimiter.join(row)[:80]!r}."
                f" Put quotation marks around a cell that holds {sheet.delimiter!r}."
            )
    columns = [sheet.column(name) for name in (*names, *optional)]
    rows = []
    for row in sheet.rows:
        cells = ["" if index is None else row[index] for index in columns]
        for cell in cells:
            if isinstance(cell, UnreadableCell):
                raise sheet.fault(cell)
        cells = [as_typed(cell) for cell in cells]
        is_repeated_header = tuple(plain(cell) for cell in cells[: len(names)]) == names
        ends_a_code_block = "".join(cells) == "```"  # as around a table pasted from a chat
        if any(cells) and not (is_repeated_header or ends_a_code_block):
            rows.append(cells)
    return rows


def _first_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise not_found(path)
    with path.open("rb") as file:
        return file.read(len(_ZIP))


def _read_workbook(
    path: Path, names: Sequence[str], is_header: Callable[[Row, Row], bool]
) -> Sheet:
    """Return the one worksheet that has these columns. Rows above their headings are left out."""
    sheets = {}
    for title, rows in read_worksheets(path).items():
        for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
            if is_header(row, []):
                sheets[title] = Sheet(path, row, rows[index + 1 :], ",", "\n", False, "utf-8")
                break
    if not sheets:
        raise PegboardError(
            f"{path} has no worksheet with the columns {', '.join(names)}. Put those headings in"
            " its first row."
        )
    filled = [title for title, sheet in sheets.items() if sheet.rows] or list(sheets)[:1]
    if len(filled) > 1:
        raise PegboardError(
            f"{path} has such a table in several worksheets: {', '.join(filled)}. Put the lines"
            " that count into one, and delete or hide the others."
        )
    return sheets[filled[0]]


def _refuse_if_ambiguous(sheet: Sheet) -> None:
    """Refuse a file that is not Unicode, if its text depends on the country where it was saved."""
    if sheet.encoding.startswith("utf"):
        return
    for word in sheet.path.read_bytes().replace(sheet.delimiter.encode(), b" ").split():
        readings = [word.decode(encoding, errors="replace") for encoding in _WINDOWS_ENCODINGS]
        if len(set(readings)) > 1:
            choices = " or ".join(repr(reading[:40]) for reading in dict.fromkeys(readings))
            raise sheet.fault(f"is not Unicode, so it could say {choices}. Save it as CSV UTF-8.")


def read_sheet(
    path: Path, kind: str, is_header: Callable[[Row, Row], bool], advice: str = "Download it again."
) -> Sheet:
    """Read a CSV file, finding its encoding, its delimiter and its header.

    `is_header` is given a row and the one below it. Rows above the header are left out. `kind` and
    `advice` word the error for a file that has no such header.
    """
    if not path.is_file():
        raise not_found(path)
    if path.stat().st_size > _LARGEST_BYTES:
        raise PegboardError(f"{path} is larger than the limit of 50 MB. Is it {kind}?")
    data = path.read_bytes()
    if data.startswith((_ZIP, _OLD_WORKBOOK)):
        raise PegboardError(f"{path} is a workbook or a zip, not CSV. Save it as CSV UTF-8.")
    text, encoding = text_and_encoding(data)
    if not encoding.startswith("utf") and (word := _MISREAD.search(text)):
        raise PegboardError(
            f"{path} is not Unicode, and has {word[0]!r} if read as {encoding}."
            " Save it as CSV UTF-8."
        )
    text = text.strip("\ufeff\x1a\0")
    csv.field_size_limit(_LARGEST_BYTES)
    # Line by line, since the sniffer is misled by a title above the header and by decimal commas.
    for line in text.split("\n")[:_MOST_TITLE_ROWS]:
        with suppress(csv.Error):
            delimiter = csv.Sniffer().sniff(line[:_SNIFFED], ",;\t|").delimiter
            table = csv.reader(
                io.StringIO(text[text.index(line) :]), delimiter=delimiter, strict=True
            )
            rows = [row for row in table if any(cell.strip() for cell in row)]
            header = rows.pop(0) if rows else []
            if len(header) > 1 and is_header(header, rows[0] if rows else []):
                rows = [row + [""] * (len(header) - len(row)) for row in rows]
                line_end = "\r\n" if b"\r" in data[: data.find(b"\n") + 1] else "\n"
                has_mark = data.startswith(codecs.BOM_UTF8)
                return Sheet(path, header, rows, delimiter, line_end, has_mark, encoding)
    raise PegboardError(f"{path} is not {kind}, or is cut off. {advice}")


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, str]]) -> bytes:
    """Return a CSV file in which no cell can act as a formula in a spreadsheet."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    for row in rows:
        writer.writerow({column: as_text(harmless(value)) for column, value in row.items()})
    content = text.getvalue()
    # Excel needs the byte-order mark for names beyond ASCII; other programs are best without.
    return content.encode("ascii" if content.isascii() else "utf-8-sig")

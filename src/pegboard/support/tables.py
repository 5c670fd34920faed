"""Reads a CSV file, however a spreadsheet saved it, and writes the part that goes back."""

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

_LARGEST_BYTES = 50_000_000
_MOST_TITLE_ROWS, _SNIFFED = 20, 500
# What the wrong encoding makes of a name: only accented letters, or Latin and Cyrillic ones mixed.
_MISREAD = re.compile(r"\b[\xc0-\xff]{2,}\b|[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]")
_WINDOWS_ENCODINGS = ("cp1250", "cp1251", "cp1252")
# Where a cell can begin: a spreadsheet that splits at semicolons or tabs ignores our quoting.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r"(?=[\s\"]*[=+\-@])"
Row = list[str]


@dataclass
class Sheet:
    path: Path
    header: Row
    rows: list[Row]
    delimiter: str
    line_end: str
    byte_order_mark: bool
    encoding: str

    def fault(self, text: str) -> PegboardError:
        return PegboardError(f"{self.path} {text}")

    def column(self, name: str) -> int | None:
        return next((i for i, each in enumerate(self.header) if plain(each) == plain(name)), None)

    def columns(self, *names: str) -> list[int]:
        """Return the indexes of those of the columns that the sheet has."""
        return [index for index in map(self.column, names) if index is not None]

    def maximum(self, text: str) -> float | None:
        """Read the points of an assignment, by which every mark is scaled."""
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text.strip()):
            raise self.fault(
                f"gives the maximum as {text.strip()}, which can be read in two ways. Write it"
                " there as a plain number, such as 1000 or 1."
            )
        return number(text)

    def to_bytes(self, rows: Sequence[Row], columns: Sequence[int], delimiter: str) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, lineterminator=self.line_end)
        writer.writerows([row[index] for index in columns] for row in (self.header, *rows))
        return text.getvalue().encode("utf-8-sig" if self.byte_order_mark else "utf-8")


def plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def number(text: str) -> float | None:
    """Read `100`, `100.00`, `100,00`, `1E+02` or `1,000.00`."""
    text = re.sub(r"\s|^'", "", text)
    if re.fullmatch(r"\d{1,3}([.,])\d{3}(?!\1)[.,]\d+", text):
        text = re.sub("[.,]", "", text, count=1)
    return (
        float(text.replace(",", "."))
        if re.fullmatch(r"\+?\d+([.,]\d*)?([eE][+-]?\d\d?)?", text)
        else None
    )


def as_text(cell: str) -> str:
    """Put an apostrophe before all that a spreadsheet could read as a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", cell)


def as_typed(cell: str) -> str:
    """Take off the apostrophes that keep a spreadsheet from reading text as a formula."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell.strip())


def read_columns(path: Path, *names: str) -> list[Row]:
    """Return the cells of these columns, from a file that people have filled in."""
    kind = f"a CSV file with the columns {', '.join(names)}"
    advice = "Check its first line, and that each quotation mark has its partner."
    sheet = read_sheet(path, kind, lambda row, _: {*names} <= {*map(plain, row)}, advice)
    _refuse_if_ambiguous(sheet)
    headings = [*map(plain, sheet.header)]
    for name in names:
        if headings.count(name) > 1:
            raise sheet.fault(f"has several columns named {name}. Keep one.")
    for row in sheet.rows:
        if any(map(str.strip, row[len(headings) :])):
            raise sheet.fault(
                f"has more cells than columns in the line {sheet.delimiter.join(row)[:80]!r}."
                f" Put quotation marks around a cell that holds {sheet.delimiter!r}."
            )
    columns = sheet.columns(*names)
    rows = ([as_typed(row[index]) for index in columns] for row in sheet.rows)
    return [row for row in rows if any(row) and tuple(map(plain, row)) != names]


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
    """`is_header` is given a row and the one below it. Rows above the header are left out."""
    if not path.is_file():
        raise not_found(path)
    if path.stat().st_size > _LARGEST_BYTES:
        raise PegboardError(f"{path} is larger than the limit of 50 MB. Is it {kind}?")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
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
            header, *rows = [row for row in table if any(cell.strip() for cell in row)] or [[]]
            if len(header) > 1 and is_header(header, rows[0] if rows else []):
                rows = [row + [""] * (len(header) - len(row)) for row in rows]
                line_end = "\r\n" if b"\r" in data[: data.find(b"\n") + 1] else "\n"
                marked = data.startswith(codecs.BOM_UTF8)
                return Sheet(path, header, rows, delimiter, line_end, marked, encoding)
    raise PegboardError(f"{path} is not {kind}, or is cut off. {advice}")


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, str]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    for row in rows:
        writer.writerow({column: as_text(harmless(value)) for column, value in row.items()})
    content = text.getvalue()
    # Excel needs the byte-order mark for names beyond ASCII; other programs are best without.
    return content.encode("ascii" if content.isascii() else "utf-8-sig")

"""An LMS's CSV file, read however a spreadsheet has saved it, and written back cell for cell."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..errors import PegboardError, not_found
from ..intake.reading import decode

_LARGEST_BYTES = 50_000_000
Row = list[str]


@dataclass
class Sheet:
    path: Path
    header: Row
    rows: list[Row]
    delimiter: str
    line_end: str
    byte_order_mark: bool

    def fault(self, text: str) -> PegboardError:
        return PegboardError(f"{self.path} {text}")

    def column(self, name: str) -> int | None:
        return next((i for i, each in enumerate(self.header) if plain(each) == plain(name)), None)

    def to_bytes(self, delimiter: str) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, lineterminator=self.line_end)
        writer.writerows([self.header, *self.rows])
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


def read_sheet(path: Path, kind: str, is_header: Callable[[Row, Row], bool]) -> Sheet:
    """`is_header` is given a row and the one below it. Rows above the header are left out."""
    if not path.is_file():
        raise not_found(path)
    if path.stat().st_size > _LARGEST_BYTES:
        raise PegboardError(f"{path} is larger than the limit of 50 MB. Is it {kind}?")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise PegboardError(f"{path} is a workbook or a zip, not CSV. Save it as CSV UTF-8.")
    text = decode(data).strip("\ufeff\x1a\0")
    csv.field_size_limit(_LARGEST_BYTES)
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True))
        except csv.Error:
            continue
        rows = [row for row in rows if any(cell.strip() for cell in row)]
        for index, row in enumerate(rows[:20]):
            if len(row) > 2 and is_header(row, next(iter(rows[index + 1 : index + 2]), [])):
                body = [each + [""] * (len(row) - len(each)) for each in rows[index + 1 :]]
                line_end = "\r\n" if b"\r" in data[: data.find(b"\n") + 1] else "\n"
                marked = data.startswith(codecs.BOM_UTF8)
                return Sheet(path, row, body, delimiter, line_end, marked)
    raise PegboardError(f"{path} is not {kind}, or is cut off. Download it again.")

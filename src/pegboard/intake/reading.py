"""Reads an uploaded file, as people really save it, into a list of cells."""

from __future__ import annotations

import codecs
import json
import re
from typing import Any

from ..cells import Cell, new_cell
from .scripts import cells_of_script

MAX_NOTEBOOK_BYTES = 50_000_000
MAX_CELLS, MAX_CODE = 2_000, 1_000_000
TOO_LARGE = "is larger than the limit of 50 MB. Ask for it again with its outputs cleared."
_ASK = "Ask for the .ipynb file again."
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a Word file or an archive",
    b"\x89PNG": "a picture",
}
_LINK = re.compile(r"\Ahttps?://\S+\Z|\A\[InternetShortcut\]|http-equiv=.?refresh", re.IGNORECASE)
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Unreadable(Exception):
    """A file holds no work that can be graded. The message completes "FILE ..."."""


def decode(data: bytes) -> str:
    """Decode text from any editor, with plain line ends."""
    marked = (name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark))
    encoding = next(marked, "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    return _plain_lines(text)


def _plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_cells(data: bytes) -> list[Cell]:
    """Tell a file by its content, since its name may be anything."""
    if len(data) > MAX_NOTEBOOK_BYTES:
        raise Unreadable(TOO_LARGE)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Unreadable(f"is {kind}, not a notebook. {_ASK}")
    text = decode(data).strip("\ufeff\0\x1a \t\n")
    if not text:
        raise Unreadable(f"is empty. {_ASK}")
    if text.startswith("{"):
        try:
            return cells_of(json.loads(text, strict=False))
        except (ValueError, RecursionError):
            raise Unreadable(f"is cut off or damaged: it is not valid JSON. {_ASK}") from None
    if _LINK.search(text[:5000]):
        raise Unreadable(f"is only a link, not a notebook. {_ASK}")
    if text.startswith("<"):
        raise Unreadable(f"is an HTML page, not a notebook. {_ASK}")
    if not re.search(r"^[ \t]*def \w+|^\w+ *= *lambda\b", text, re.MULTILINE):
        raise Unreadable(f"is neither a notebook nor Python code with a function in it. {_ASK}")
    return _within_limit(
        cells_of_script(_writable(text)) if len(text) <= MAX_CODE else [new_cell("code", text, "")]
    )


def cells_of(notebook: dict[str, Any]) -> list[Cell]:
    """Keep each cell's kind, text and ids. Outputs and other metadata are never used."""
    cells = notebook.get("cells")
    if not isinstance(cells, list):
        raise Unreadable(f"is JSON, but not a notebook of format 4. {_ASK}")
    return _within_limit([_cell(cell) for cell in cells[: MAX_CELLS + 1] if isinstance(cell, dict)])


def _within_limit(cells: list[Cell]) -> list[Cell]:
    code = sum(len(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    if len(cells) > MAX_CELLS or code > MAX_CODE:
        raise Unreadable(
            f"is past the limit of {MAX_CELLS:,} cells or {MAX_CODE:,} characters of code."
            " Ask for a shorter notebook."
        )
    return cells


def _writable(text: str) -> str:
    """Half an emoji, which JSON can hold, could not be written to a file again."""
    return (
        text if text.isascii() and "\0" not in text else re.sub("[\ud800-\udfff\0]", "\ufffd", text)
    )


def _cell(cell: dict[str, Any]) -> Cell:
    source = cell.get("source") or ""
    source = "".join(map(str, source)) if isinstance(source, list) else str(source)
    source = _writable(_plain_lines(source)).removeprefix("\ufeff")
    metadata = cell["metadata"] if isinstance(cell.get("metadata"), dict) else {}
    cell_id = str(cell.get("id") or metadata.get("id") or "")  # Colab keeps it in the metadata
    kind = cell.get("cell_type") if cell.get("cell_type") in ("markdown", "raw") else "code"
    return new_cell(str(kind), source, cell_id, {"nbgrader": metadata.get("nbgrader")})

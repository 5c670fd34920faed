"""Reads an uploaded file, as people really save it, into a list of cells."""

from __future__ import annotations

import codecs
import json
import re
from typing import Any

from ..cells import Cell, new_cell

MAX_NOTEBOOK_BYTES = 50_000_000
_ASK = "Ask for the .ipynb file again."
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
    text = decode(data).strip("\ufeff\0\x1a \t\n")
    if not text:
        raise Unreadable(f"is empty. {_ASK}")
    if not text.startswith("{"):
        raise Unreadable(f"is not a notebook. {_ASK}")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise Unreadable(f"is cut off or damaged: it is not valid JSON. {_ASK}") from None
    return cells_of(notebook)


def cells_of(notebook: dict[str, Any]) -> list[Cell]:
    """Keep each cell's kind, text and ids. Outputs and other metadata are never used."""
    cells = notebook.get("cells")
    if not isinstance(cells, list):
        raise Unreadable(f"is JSON, but not a notebook. {_ASK}")
    return [_cell(cell) for cell in cells if isinstance(cell, dict)]


def _cell(cell: dict[str, Any]) -> Cell:
    source = cell.get("source") or ""
    source = "".join(map(str, source)) if isinstance(source, list) else str(source)
    # Half an emoji, which JSON can hold, could not be written to a file again.
    source = re.sub("[\ud800-\udfff\0]", "\ufffd", _plain_lines(source))
    metadata = cell["metadata"] if isinstance(cell.get("metadata"), dict) else {}
    cell_id = str(cell.get("id") or metadata.get("id") or "")  # Colab keeps it in the metadata
    kind = cell.get("cell_type") if cell.get("cell_type") in ("markdown", "raw") else "code"
    return new_cell(str(kind), source, cell_id, {"nbgrader": metadata.get("nbgrader")})

"""Reads an uploaded file into a list of cells, whether it is a notebook or a script.

`read_cells` raises `Unreadable`, with advice for the instructor, for anything else.
"""

from __future__ import annotations

import html
import json
import re
from typing import Any

from ..course.cells import Cell, new_cell
from ..gradebook.notes import Note
from ..support.text import decode, plain_lines
from .scripts import cells_of_script

MAX_NOTEBOOK_BYTES = 50_000_000
MAX_CELLS, MAX_CODE = 2_000, 1_000_000
TOO_LARGE = "is larger than the limit of 50 MB.", "Ask for it again with its outputs cleared."
_ASK = "Ask for the .ipynb file again."
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a Word file or an archive",
    b"\x89PNG": "a picture",
}
_LINK = re.compile(r"\Ahttps?://\S+\Z|\A\[InternetShortcut\]|http-equiv=.?refresh", re.IGNORECASE)
_PYTHON = re.compile(r"^[ \t]*def \w+|^\w+ *= *\S|^import \w|\b(print|input)\(", re.MULTILINE)


class Unreadable(Exception):
    """Says that a file holds no work that can be graded. `cause` completes "FILE ..."."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(cause, advice)
        self.cause, self.advice = cause, advice

    def about(self, filename: str) -> Note:
        """Return the note that says this of a particular file."""
        return Note(f"{filename} {self.cause}", self.advice)


def read_cells(data: bytes) -> list[Cell]:
    """Return a file's cells. Its kind is told by its content, since its name may be anything."""
    if len(data) > MAX_NOTEBOOK_BYTES:
        raise Unreadable(*TOO_LARGE)
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Unreadable(f"is {kind}, not a notebook.", _ASK)
    text = decode(data).strip("\ufeff\0\x1a \t\n")
    if not text:
        raise Unreadable("is empty.", _ASK)
    if text.startswith("{"):
        try:
            return cells_of(json.loads(text, strict=False))
        except (ValueError, RecursionError):
            raise Unreadable("is cut off or damaged: it is not valid JSON.", _ASK) from None
    if link := _LINK.search(text[:5000]):
        address = re.search(r"https?://[^\s\"'<>]{1,300}", text[link.start() : 5000])
        target = f" to {html.unescape(address[0])} and" if address else ","
        raise Unreadable(f"is only a link{target} not a notebook.", _ASK)
    if text.startswith("<"):
        raise Unreadable("is an HTML page, not a notebook.", _ASK)
    if not _PYTHON.search(text):
        raise Unreadable("is neither a notebook nor Python code.", _ASK)
    text = _writable(text)
    # A script that is too long is refused below, so it is not worth parsing.
    cells = cells_of_script(text) if len(text) <= MAX_CODE else [new_cell("code", text, "")]
    # Cleaned again, since a magic that Jupyter exported as a string can hold any escape.
    return _within_limit([{**cell, "source": _writable(cell["source"])} for cell in cells])


def cells_of(notebook: dict[str, Any]) -> list[Cell]:
    """Return a notebook's cells with only their kind, text, ids and tags."""
    cells = notebook.get("cells")
    if not isinstance(cells, list):
        raise Unreadable("is JSON, but not a notebook of format 4.", _ASK)
    return _within_limit([_cell(cell) for cell in cells[: MAX_CELLS + 1] if isinstance(cell, dict)])


def _within_limit(cells: list[Cell]) -> list[Cell]:
    """Return the cells, or raise `Unreadable` if there are too many or they are too long."""
    code = sum(len(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    if len(cells) > MAX_CELLS or code > MAX_CODE:
        raise Unreadable(
            f"is past the limit of {MAX_CELLS:,} cells or {MAX_CODE:,} characters of code.",
            "Ask for a shorter notebook.",
        )
    return cells


def _writable(text: str) -> str:
    """Replace what JSON can hold but a file cannot, such as half an emoji."""
    return re.sub("[\ud800-\udfff\0]", "\ufffd", text)


def _cell(cell: dict[str, Any]) -> Cell:
    """Make a valid cell of an uploaded one, in which any field may be missing or mistyped."""
    source = cell.get("source") or ""
    source = "".join(map(str, source)) if isinstance(source, list) else str(source)
    source = _writable(plain_lines(source)).removeprefix("\ufeff")
    metadata = cell["metadata"] if isinstance(cell.get("metadata"), dict) else {}
    cell_id = str(cell.get("id") or metadata.get("id") or "")  # Colab keeps it in the metadata
    kind = cell.get("cell_type") if cell.get("cell_type") in ("markdown", "raw") else "code"
    tags = metadata["tags"] if isinstance(metadata.get("tags"), list) else []
    kept = {"nbgrader": metadata.get("nbgrader"), "tags": tags}
    return new_cell(str(kind), source, cell_id, kept)

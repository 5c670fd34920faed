"""Reads a `.py` file as cells, whether it was typed, or exported by Colab or Jupyter."""

from __future__ import annotations

import re
from itertools import groupby

from ..course.cells import Cell, new_cell
from ..syntax.statements import Statement, statements
from .exported_magics import split_at_magic_cells

# Colab exports text cells as strings, and Jupyter as comments.
_TEXT_CELL = re.compile(r'(?:\s*#.*\n)*\s*"""((?s:.*))"""\s*')
_STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)([\w@]|\"\"\"|''')")
_DEFINITION = re.compile(r"(?:def|class|import|from)\s")
_TRIPLE_QUOTES = re.compile(r"\"\"\"|'''")
_LONGEST_STATEMENT = 30  # in lines that begin at the margin


def is_from_a_script(cells: list[Cell]) -> bool:
    """Tell whether `cells_of_script` made these cells. Those of a notebook have metadata."""
    return not any(cell["id"] or cell["metadata"] for cell in cells)


def cells_of_script(text: str) -> list[Cell]:
    """Cut a script into text cells and code cells."""
    cells = []
    for stretch, is_one_cell in split_at_magic_cells(text):
        cells += [new_cell("code", stretch, "")] if is_one_cell else _cells_of_python(stretch)
    return cells


def _cells_of_python(text: str) -> list[Cell]:
    code = statements(text)
    cells, run = list[Cell](), list[Statement]()

    def close_run() -> None:
        for broken, group in groupby(run, lambda each: each.broken):
            texts = [each.text for each in group]
            cells.extend(new_cell("code", t, "") for t in (texts if broken else ["\n".join(texts)]))
        run.clear()

    for each in salvaged(text) if code[0].broken else code:
        prose = None if each.binds or each.uses else _TEXT_CELL.fullmatch(each.text)
        if prose:
            close_run()
            cells.append(new_cell("markdown", prose[1].strip(), ""))
        else:
            run.append(each)
    close_run()
    return cells


def salvaged(text: str) -> list[Statement]:
    """Split code that does not parse, so that a syntax error costs only its own statement."""
    blocks, found = _blocks(text), list[Statement]()
    while blocks:
        reach = next((i for i, b in enumerate(blocks) if i and _DEFINITION.match(b)), len(blocks))
        tries = ("\n".join(blocks[:end]) for end in range(1, min(reach, _LONGEST_STATEMENT) + 1))
        count = next((n for n, code in enumerate(tries, 1) if not statements(code)[0].broken), 1)
        found += statements("\n".join(blocks[:count]))
        del blocks[:count]
    return found


def _blocks(text: str) -> list[str]:
    """Cut before each line that begins a statement at the margin, outside a long string."""
    blocks: list[list[str]] = [[]]
    open_quotes = ""
    for line in text.split("\n"):
        decorated = bool(blocks[-1]) and blocks[-1][-1].startswith("@")
        if not open_quotes and not decorated and _STATEMENT_START.match(line):
            blocks.append([])
        blocks[-1].append(line)
        for quotes in _TRIPLE_QUOTES.findall(line):
            open_quotes = "" if quotes == open_quotes else open_quotes or quotes
    return ["\n".join(block) for block in blocks if block]

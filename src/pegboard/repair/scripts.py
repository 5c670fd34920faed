"""Reads a `.py` file as cells, whether it was typed, or exported by Colab or Jupyter."""

from __future__ import annotations

import re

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
    for part, is_one_cell in split_at_magic_cells(text):
        if is_one_cell:
            cells.append(new_cell("code", part, ""))
        else:
            cells += _cells_of_python(part)
    return cells


def _cells_of_python(text: str) -> list[Cell]:
    """Cut plain Python into cells. A string that stands by itself was a text cell in Colab."""
    code = list(statements(text))
    if code[0].broken:
        code = salvaged(text)
    cells: list[Cell] = []
    can_extend = False  # whether the last cell is code that parses
    for statement in code:
        prose = None if statement.binds or statement.uses else _TEXT_CELL.fullmatch(statement.text)
        if prose:
            cells.append(new_cell("markdown", prose[1].strip(), ""))
        elif can_extend and not statement.broken:
            cells[-1]["source"] += "\n" + statement.text
        else:
            cells.append(new_cell("code", statement.text, ""))
        can_extend = not prose and not statement.broken
    return cells


def salvaged(text: str) -> list[Statement]:
    """Split code that does not parse, so that a syntax error costs only its own statement."""
    blocks = _blocks(text)
    code: list[Statement] = []
    while blocks:
        count = _blocks_in_first_statement(blocks)
        code += statements("\n".join(blocks[:count]))
        del blocks[:count]
    return code


def _blocks_in_first_statement(blocks: list[str]) -> int:
    """Return the fewest blocks that parse together, or 1 if none do before the next definition."""
    for count, block in enumerate(blocks[:_LONGEST_STATEMENT], start=1):
        if count > 1 and _DEFINITION.match(block):
            break
        if not statements("\n".join(blocks[:count]))[0].broken:
            return count
    return 1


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
            if not open_quotes:
                open_quotes = quotes
            elif quotes == open_quotes:
                open_quotes = ""
    return ["\n".join(block) for block in blocks if block]

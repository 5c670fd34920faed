"""Restores the code inside magics such as `%%time` in a notebook exported as a script.

Colab turns such code into comments, and Jupyter into a string, so it would not be graded.
"""

from __future__ import annotations

import ast
import re

_COLAB_NOTICE = "# Commented out IPython magic to ensure Python compatibility."
_TEXT = r"""(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
_MAGIC_CELL = re.compile(
    rf"^{re.escape(_COLAB_NOTICE)}\n(?P<comments># %%.*(?:\n#.*)*)"
    rf"|^get_ipython\(\)\.run_cell_magic(?P<arguments>\({_TEXT}, {_TEXT}, {_TEXT}\))$",
    re.MULTILINE,
)
# Only `%time x = ...` sets a name that an answer can need.
_COLAB_LINE = re.compile(r"^# ( *)%time +(?=[\w, ]+=)", re.MULTILINE)
_JUPYTER_LINE = re.compile(rf"get_ipython\(\)\.run_line_magic\('time', ({_TEXT})\)$", re.MULTILINE)


def split_at_magic_cells(script: str) -> list[tuple[str, bool]]:
    """Cut a script into parts. Return each part, and whether it was one magic cell."""
    parts = []
    start = 0
    for magic in _MAGIC_CELL.finditer(script):
        if cell := _as_it_was_typed(magic):
            parts.append((_with_timed_lines(script[start : magic.start()]), False))
            parts.append((cell, True))
            start = magic.end()
    parts.append((_with_timed_lines(script[start:]), False))
    return parts


def _as_it_was_typed(magic: re.Match[str]) -> str:
    """Return an exported magic cell as the student typed it, or "" if it cannot be read."""
    if magic["comments"]:
        return re.sub(r"(?m)^# ?", "", magic["comments"])
    try:
        name, options, body = ast.literal_eval(magic["arguments"])
    except (SyntaxError, ValueError):
        return ""
    return f"%%{name} {options}\n{body}"


def _with_timed_lines(code: str) -> str:
    """Replace each exported `%time STATEMENT` by the statement itself."""

    def timed_statement(call: re.Match[str]) -> str:
        try:
            return str(ast.literal_eval(call[1]))
        except (SyntaxError, ValueError):
            return call[0]

    above, notice, below = code.partition(_COLAB_NOTICE)
    code = above + notice + _COLAB_LINE.sub(r"\1", below)
    return _JUPYTER_LINE.sub(timed_statement, code)

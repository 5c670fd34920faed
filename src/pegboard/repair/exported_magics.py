"""Brings back the code that Colab and Jupyter disguise when they export a magic to a script."""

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
    """Return the script's stretches in order, and for each whether it was one magic cell."""
    stretches = []
    start = 0
    for magic in _MAGIC_CELL.finditer(script):
        if cell := _as_it_was_typed(magic):
            stretches.append((_with_timed_lines(script[start : magic.start()]), False))
            stretches.append((cell, True))
            start = magic.end()
    stretches.append((_with_timed_lines(script[start:]), False))
    return stretches


def _as_it_was_typed(magic: re.Match[str]) -> str:
    if magic["comments"]:
        return re.sub(r"(?m)^# ?", "", magic["comments"])
    try:
        name, options, body = ast.literal_eval(magic["arguments"])
    except (SyntaxError, ValueError):
        return ""
    return f"%%{name} {options}\n{body}"


def _with_timed_lines(code: str) -> str:
    def timed_statement(call: re.Match[str]) -> str:
        try:
            return str(ast.literal_eval(call[1]))
        except (SyntaxError, ValueError):
            return call[0]

    above, notice, below = code.partition(_COLAB_NOTICE)
    code = above + notice + _COLAB_LINE.sub(r"\1", below)
    return _JUPYTER_LINE.sub(timed_statement, code)

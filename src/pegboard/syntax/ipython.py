"""Turns IPython's own syntax, such as `%time` and `!ls`, into Python.

Every line keeps its number, so that an error can be shown in the student's own text.
"""

from __future__ import annotations

import re

from IPython.core.inputtransformer2 import TransformerManager, leading_empty_lines

# These magics wrap the student's code. They are removed, or IPython would make a string of it.
_WRAPPER = re.compile(
    r"\A\s*?%%(?:time|timeit|capture|prun)\b.*|(?<![^\n\t ])%(?:time|timeit) +(?:-\w *\d* +)*"
)
_WITHOUT_PERCENT_SIGN = re.compile(r"^(?=(?:pip|conda|ls|cd) +[\w./-])", re.MULTILINE)


class _LineForLine(TransformerManager):
    """IPython's transformer, which here adds a blank line for each line that it joins."""

    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        changed, new = super().do_one_token_transform(lines)  # type: ignore[no-untyped-call]
        joined = len(lines) - len(new)
        if joined:  # a command was continued with a backslash
            changed_line = next(index for index, line in enumerate(new) if line != lines[index])
            new = new[: changed_line + 1] + ["\n"] * joined + new[changed_line + 1 :]
        return changed, new


def readings(source: str) -> list[str]:
    """Return two translations of a cell into Python: Colab's IPython's, and today's."""
    source = _WRAPPER.sub(lambda magic: "\n" * magic[0].count("\n"), source)
    lines = _WITHOUT_PERCENT_SIGN.sub("%", source).splitlines(keepends=True)
    code = leading_empty_lines(lines)
    blank = "\n" * (len(lines) - len(code))
    # Colab's takes the first line's indentation off every line that has it.
    indentation = re.match(r"[ \t]*", "".join(code[:1]))
    unindented = [line.removeprefix(indentation[0] if indentation else "") for line in code]
    return [blank + _transformed("".join(unindented)), blank + _transformed("".join(code))]


def _transformed(cell: str) -> str:
    try:
        return str(_LineForLine().transform_cell(cell))  # type: ignore[no-untyped-call]
    except Exception:  # it gives up on some broken code, which Python then explains
        return cell

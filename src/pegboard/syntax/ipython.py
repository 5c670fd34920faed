"""Turns IPython's own syntax into Python, with IPython's own transformer, line for line."""

from __future__ import annotations

import re

from IPython.core.inputtransformer2 import TransformerManager, leading_empty_lines

# What these magics wrap is the student's code, so it must stay in sight.
_WRAPPER = re.compile(
    r"\A\s*?%%(?:time|timeit|capture|prun)\b.*|(?<![^\n\t ])%(?:time|timeit) +(?:-\w *\d* +)*"
)
_WITHOUT_PERCENT_SIGN = re.compile(r"^(?=(?:pip|conda|ls|cd) +[\w./-])", re.MULTILINE)


class _LineForLine(TransformerManager):
    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        changed, new = super().do_one_token_transform(lines)  # type: ignore[no-untyped-call]
        if joined := len(lines) - len(new):  # a command that was continued with a backslash
            at = next(index for index, line in enumerate(new) if line != lines[index]) + 1
            new = [*new[:at], *["\n"] * joined, *new[at:]]
        return changed, new


def readings(source: str) -> list[str]:
    """Return the cell as Colab's IPython reads it, and as today's does."""
    source = _WRAPPER.sub(lambda found: "\n" * found[0].count("\n"), source)
    lines = _WITHOUT_PERCENT_SIGN.sub("%", source).splitlines(keepends=True)
    code = leading_empty_lines(lines)
    blank = "\n" * (len(lines) - len(code))
    # Colab's takes the first line's indentation off every line that has it.
    indentation = re.match(r"[ \t]*", "".join(code[:1]))
    unindented = [line.removeprefix(indentation[0] if indentation else "") for line in code]
    return [blank + _transformed("".join(each)) for each in (unindented, code)]


def _transformed(cell: str) -> str:
    try:
        return str(_LineForLine().transform_cell(cell))  # type: ignore[no-untyped-call]
    except Exception:  # it gives up on some broken code, which Python then explains
        return cell

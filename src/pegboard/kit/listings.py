"""Shows the student's own code in a card, with its line numbers and some lines marked."""

from __future__ import annotations

import linecache
from collections.abc import Mapping, Sequence
from html import escape
from types import CodeType
from typing import NamedTuple

from . import markup

_MOST_LINES = 18  # of longer code, only the lines near a mark are shown
_NEAR = 5
_NARROWEST = "min-width:60ch"


class Listing(NamedTuple):
    """Some lines of one cell."""

    cell: Sequence[str]  # all its lines
    numbers: range  # of those to show, from 1
    marks: Mapping[int, str]  # the note, which may be '', for each marked line

    def as_text(self) -> str:
        return "\n".join(self._line(number) for number in self._shown())

    def as_html(self) -> str:
        lines = ""
        for number in self._shown():
            # A long line wraps under its own indentation.
            text = self._line(number)
            source = self.cell[number - 1] if number else ""
            hang = 8 + min(len(source) - len(source.lstrip()), 12)
            style = f"display:block;padding-left:{hang}ch;text-indent:-{hang}ch"
            if number in self.marks:
                style += ";background:#f5a62340;color:inherit;border-radius:3px"
                lines += f'<mark style="{style}">{escape(text)}\n</mark>'
            else:
                lines += f'<span style="{style}">{escape(text)}\n</span>'
        # On a phone, code that is wrapped to the screen cannot be read, so it scrolls.
        return f'<div style="overflow-x:auto" tabindex="0">{markup.code(lines, _NARROWEST)}</div>'

    def _shown(self) -> list[int]:
        """Return the numbers of the lines to show. 0 stands for lines that are left out."""
        if len(self.numbers) <= _MOST_LINES:
            return list(self.numbers)
        centers = list(self.marks) or [self.numbers[2 * _NEAR]]
        reach = _NEAR if self.marks else 2 * _NEAR
        shown = [self.numbers[0]]
        for number in self.numbers[1:]:
            if any(abs(number - center) <= reach for center in centers):
                shown.append(number)
            elif shown[-1]:
                shown.append(0)
        return shown

    def _line(self, number: int) -> str:
        if not number:
            return "    ⋮"
        arrow = "▶" if number in self.marks else " "
        note = f"   ◀ {self.marks[number]}" if self.marks.get(number) else ""
        return f"{arrow}{number:3}  {self.cell[number - 1].rstrip()[:300]}{note}"


def line_numbers(code: CodeType) -> range:
    """Return the numbers of a function's lines in its cell."""
    last = max(line or 0 for _start, _end, line in code.co_lines())
    return range(code.co_firstlineno, max(last, code.co_firstlineno) + 1)


def listing_of(code: CodeType, marks: Mapping[int, str]) -> Listing | None:
    """List a function as it was when its cell ran. Return None if Python has not kept its text."""
    cell = linecache.getlines(code.co_filename)
    numbers = line_numbers(code)
    if len(cell) < numbers[-1]:
        return None
    return Listing(cell, numbers, marks)

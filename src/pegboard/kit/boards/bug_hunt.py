"""Find the bug: the student makes up tests, and learns which faulty programs each one catches.

No program is here, right or faulty. Release works out what each returns for the given choices.
"""

from __future__ import annotations

import zlib
from collections.abc import Mapping, Sequence
from html import escape
from itertools import product
from typing import Any

from ..display import Card
from ..explanations import call_text
from ..failures import Status
from ..session import current
from .board import Board

Choices = Mapping[str, Sequence[Any]]
AS_THE_RIGHT_ONE = "."


def puzzle_key(name: str, choices: Choices) -> str:
    """Name a puzzle so that edited choices find no table, rather than an untrue one."""
    return f"{name} {zlib.crc32(repr(choices).encode())}"


def letter(index: int) -> str:
    """In a row of a table, each test has one letter: the place of its result in `results`."""
    return chr(ord("a") + index)


class BugHunt(Board):
    title = "Find the bug"
    style = """
.pegboard:has(.pb-bugs) { max-width: 900px; }
.pb-bugs { font-size: 13px; }
.pb-bugs div { padding: 2px 8px; margin-bottom: 2px; border-radius: 6px; background: #0b1220; }
.pb-bugs b { color: #fbbf24; }
"""

    def __init__(self, name: str, choices: Choices, table: Mapping[str, Any]) -> None:
        self._name, self._choices, self._right = name, choices, table["right"]
        self._results = {letter(index): text for index, text in enumerate(table["results"])}
        sentences = list(current().wrong_results[name])
        self._bugs = {sentences[index]: row for index, row in table["faulty"].items()}
        self._tests = list(product(*(range(len(each)) for each in choices.values())))

    def controls(self) -> Sequence[Sequence[Any]]:
        self._picks = [
            self.dropdown(label, [(_label(each), index) for index, each in enumerate(options)])
            for label, options in self._choices.items()
        ]
        results = [(text, key) for key, text in self._results.items() if key in self._right]
        self._expected = self.dropdown("should return", results)
        buttons = self.button("Run my test", self._run, "main"), self.button("Reset", self.begin)
        return [self._picks, [self._expected, *buttons]]

    def begin(self) -> None:
        self._caught: list[str] = []
        self._ran: tuple[int, str] | None = None

    def _chosen(self) -> tuple[int, str]:
        return self._tests.index(tuple(pick.value for pick in self._picks)), self._expected.value

    def _run(self) -> None:
        test, expected = self._ran = self._chosen()
        if expected != self._right[test]:
            self._verdict = "Even a right function would fail this test. Work its result out again."
            return
        failing = [say for say, row in self._bugs.items() if row[test] != AS_THE_RIGHT_ONE]
        new = [say for say in failing if say not in self._caught]
        self._caught += new
        self._verdict = f"Your test is right. It catches {len(failing)} ({len(new)} new)."

    def draw(self) -> tuple[str, str]:
        test, expected = self._chosen()
        has_run = self._ran == (test, expected)
        rows = []
        for number, (say, row) in enumerate(self._bugs.items(), start=1):
            text = (
                f"✅ {number}. {escape(say)}" if say in self._caught else f"🐞 {number}. Not caught"
            )
            if has_run and expected == self._right[test] and row[test] != AS_THE_RIGHT_ONE:
                text += f" <b>It gives {escape(self._results[row[test]])}.</b>"
            rows.append(f"<div>{text}</div>")
        news = f"{len(self._caught)} of {len(rows)} caught."
        if len(self._caught) == len(rows):
            news = f"🎉 You caught all {len(rows)}!"
        options = self._choices.values()
        arguments = tuple(each[at] for each, at in zip(options, self._tests[test], strict=True))
        call = f"{call_text(self._name, arguments)}\nshould return {self._results[expected]}"
        # The list has room to grow, so that the controls stay under the mouse.
        return (
            f'<div class="pb-bugs" style="min-height:{len(rows) * 29}px">{"".join(rows)}</div>'
            + self.news(f"{self._verdict} {news}" if has_run else news)
            + f'<div class="pb-caption">Your test</div><pre>{escape(call)}</pre>'
        ), ""


def _label(value: Any) -> str:
    return ", ".join(map(str, value)) if value and type(value) is list else repr(value)


def find_the_bug(name: str, /, **choices: Sequence[Any]) -> None:
    """Show the puzzle for the function `name`, with a dropdown of choices for each parameter."""
    table = current().bug_tables.get(puzzle_key(name, choices))
    if table:
        BugHunt(name, choices, table).show()
    else:
        text = "It works in the released notebook, with the choices that it was given there."
        current().show(Card(Status.HINT, "Find the bug has no table for these choices", text))

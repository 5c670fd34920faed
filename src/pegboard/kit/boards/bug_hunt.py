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
    """Return the key of a puzzle's table. Edited choices find no table, and so no untrue one."""
    return f"{name} {zlib.crc32(repr(choices).encode())}"


def letter(index: int) -> str:
    """Return the letter that stands in a table's rows for the result at this index."""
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
        self._name = name
        self._choices = choices
        self._results = {letter(index): text for index, text in enumerate(table["results"])}
        self._right = table["right"]  # the letter of the right result, for each test
        sentences = list(current().wrong_results[name])
        self._bugs = {sentences[index]: row for index, row in table["faulty"].items()}
        # A test is known by which choice it takes for each parameter.
        self._tests = list(product(*[range(len(options)) for options in choices.values()]))

    def controls(self) -> Sequence[Sequence[Any]]:
        self._picks = []
        for parameter, options in self._choices.items():
            labelled = [(_label(option), index) for index, option in enumerate(options)]
            self._picks.append(self.dropdown(parameter, labelled))
        results = [(text, key) for key, text in self._results.items() if key in self._right]
        self._expected = self.dropdown("should return", results)
        run = self.button("Run my test", self._run, "main")
        return [self._picks, [self._expected, run, self.button("Reset", self.begin)]]

    def begin(self) -> None:
        self._caught: list[str] = []
        self._last_run: tuple[int, str] | None = None

    def _chosen(self) -> tuple[int, str]:
        """Return the index of the test in the dropdowns, and the letter of its expected result."""
        picks = tuple(dropdown.value for dropdown in self._picks)
        return self._tests.index(picks), self._expected.value

    def _run(self) -> None:
        self._last_run = self._chosen()
        test, expected = self._last_run
        if expected != self._right[test]:
            self._verdict = "Even a right function would fail this test. Work its result out again."
            return
        failing = [bug for bug, row in self._bugs.items() if row[test] != AS_THE_RIGHT_ONE]
        new = [bug for bug in failing if bug not in self._caught]
        self._caught += new
        self._verdict = f"Your test is right. It catches {len(failing)} ({len(new)} new)."

    def draw(self) -> tuple[str, str]:
        test, expected = self._chosen()
        has_run = self._last_run == (test, expected)
        bugs = self._draw_bugs(test, with_results=has_run and expected == self._right[test])
        if len(self._caught) == len(self._bugs):
            news = f"🎉 You caught all {len(self._bugs)}!"
        else:
            news = f"{len(self._caught)} of {len(self._bugs)} caught."
        if has_run:
            news = f"{self._verdict} {news}"
        picked = zip(self._choices.values(), self._tests[test], strict=True)
        arguments = tuple(options[index] for options, index in picked)
        call = f"{call_text(self._name, arguments)}\nshould return {self._results[expected]}"
        your_test = f'<div class="pb-caption">Your test</div><pre>{escape(call)}</pre>'
        return bugs + self.news(news) + your_test, ""

    def _draw_bugs(self, test: int, with_results: bool) -> str:
        """List the bugs. A bug's sentence is shown once it has been caught."""
        rows = ""
        for number, (bug, row) in enumerate(self._bugs.items(), start=1):
            if bug in self._caught:
                text = f"✅ {number}. {escape(bug)}"
            else:
                text = f"🐞 {number}. Not caught"
            if with_results and row[test] != AS_THE_RIGHT_ONE:
                text += f" <b>It gives {escape(self._results[row[test]])}.</b>"
            rows += f"<div>{text}</div>"
        # The list has room to grow, so that the controls stay under the mouse.
        return f'<div class="pb-bugs" style="min-height:{len(self._bugs) * 29}px">{rows}</div>'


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

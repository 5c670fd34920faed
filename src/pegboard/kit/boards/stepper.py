"""Shows a recorded call on a board that steps forwards and back."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import Any

from ..listings import line_numbers
from ..steps import Recording, Step
from .board import Board

_FEWEST_LINES = 8
_MOST_LINES = 16


class Stepper(Board):
    """The code on the left, the variables on the right, and a slider for the step."""

    # The panes keep one height, so that the buttons stay under the mouse.
    style = """
.pegboard:has(.pb-watch) { max-width: 900px; }
.pb-watch { display: flex; gap: 8px; font: 13px/20px monospace; }
.pb-watch > div { flex: 2; overflow: auto; padding: 8px; border-radius: 10px; background: #0b1220; }
.pb-watch > .pb-code { flex: 3; white-space: pre; }
.pb-code div { min-width: max-content; }
.pb-values { white-space: pre-wrap; overflow-wrap: anywhere; }
.pb-now { background: #fbbf24; color: #1e293b; }
.pb-changed { color: #fbbf24; font-weight: 700; }
.pb-watch + .pb-news { white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
"""

    def __init__(self, name: str, call: str, recording: Recording, ending: str) -> None:
        self.title = f"Watch {name}"
        self._call = call
        self._recording = recording
        self._ending = ending
        longest_function = max(len(line_numbers(step.code)) for step in recording.steps)
        self._height = min(_MOST_LINES, max(_FEWEST_LINES, longest_function))

    def controls(self) -> Sequence[Sequence[Any]]:
        end = len(self._recording.steps) + 1  # one more, for how the call ended
        slider = self._widgets.IntSlider(1, 1, end, description="Step", readout=False)
        slider.observe(lambda _change: self.act(self.begin), "value")
        self._slider = slider
        buttons = [
            self.button("Start", lambda: self._move(-end)),
            self.button("Back", lambda: self._move(-1)),
            self.button("Next", lambda: self._move(1), "main"),
            self.button("End", lambda: self._move(end)),
        ]
        return [[*buttons, slider]]

    def _move(self, steps: int) -> None:
        self._slider.value += steps  # the slider keeps itself within its range

    def draw(self) -> tuple[str, str]:
        steps, outcome, is_cut = self._recording
        number = self._slider.value
        if number > len(steps):
            code = self._draw_code(steps[-1], with_arrow=False)
            picture = self._panes(code, escape(self._ending)) + self.news("The end")
            return picture, outcome.transcript
        step = steps[number - 1]
        variables = ""
        for name, value in step.variables.items():
            variables += _line(f"{name} = {value}", "pb-changed", "*", name in step.changed)
        news = f"Step {number} of {len(steps)}{' kept' if is_cut else ''}: "
        news += step.event or f"line {step.line} runs next"
        picture = self._panes(self._draw_code(step, with_arrow=True), variables) + self.news(news)
        return picture, outcome.transcript[: step.printed]

    def _draw_code(self, step: Step, with_arrow: bool) -> str:
        """Draw as much of the function as fits, with the step's line near the middle."""
        numbers = line_numbers(step.code)
        centered = step.line - numbers[0] - self._height // 2
        first = max(0, min(centered, len(numbers) - self._height))
        code = ""
        for number in numbers[first : first + self._height]:
            is_next = with_arrow and number == step.line
            code += _line(f"{number:3} {step.source(number)}", "pb-now", "▶", is_next)
        return code

    def _panes(self, left: str, right: str) -> str:
        return (
            f'<div class="pb-caption">{escape(self._call)}<br>A * marks a variable that is new or'
            " has just changed. After you change your code, run this cell again.</div>"
            f'<div class="pb-watch" style="height:{self._height * 20 + 32}px">'
            f'<div class="pb-code">{left}</div><div class="pb-values">{right}</div></div>'
        )


def _line(text: str, css_class: str, sign: str, is_marked: bool) -> str:
    if is_marked:
        return f'<div class="{css_class}">{sign} {escape(text)}</div>'
    return f"<div>  {escape(text)}</div>"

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
_USUAL_WIDTH = 50  # characters of code in a row, on a laptop


class Stepper(Board):
    """The code on the left, the variables on the right, and a slider for the step."""

    # The panes keep one height, so that the buttons stay under the mouse. Long lines wrap. The code
    # above and below the marked line gives way to it, so there is nothing to scroll.
    style = """
.pegboard:has(.pb-watch) { max-width: 900px; }
.pb-watch { display: flex; flex-wrap: wrap; gap: 8px; font: 13px/20px monospace; }
.pb-watch > div { flex: 2 1 200px; height: var(--height); box-sizing: border-box;
  min-width: 0; overflow: auto;
  padding: 8px; border-radius: 10px; background: #0b1220; white-space: pre-wrap;
  overflow-wrap: anywhere; }
.pb-watch > .pb-code { flex: 3 1 300px; display: flex; flex-direction: column; }
.pb-code > div { display: flex; flex-direction: column; min-height: 0; overflow: hidden; }
.pb-code > .pb-above { justify-content: flex-end; }
.pb-code > .pb-here, .pb-code > div > div { flex: none; }
.pb-code > div > div { padding-left: 8ch; text-indent: -8ch; }
.pb-now { background: #fbbf24; color: #1e293b; }
.pb-changed { color: #fbbf24; font-weight: 700; }
.pb-watch + .pb-news { height: 2.8em; overflow: auto; overflow-wrap: anywhere; }
"""

    def __init__(self, name: str, call: str, recording: Recording, ending: str) -> None:
        self.title = f"Watch {name}"
        self._call = call
        self._recording = recording
        self._ending = ending
        one_in_each_function = {step.code: step for step in recording.steps}.values()
        tallest = max(_rows_for(step) for step in one_in_each_function)
        self._height = min(_MOST_LINES, max(_FEWEST_LINES, tallest))

    def controls(self) -> Sequence[Sequence[Any]]:
        end = len(self._recording.steps) + 1  # one more, for how the call ended
        slider = self._widgets.IntSlider(1, 1, end, description="Step", readout=False)
        slider.observe(lambda _change: self.act(self.begin), "value")
        self._slider = slider
        buttons = [
            self.button("Start", lambda: self._move(-end)),
            self.button("Back", lambda: self._move(-1)),
            self.button("Next", lambda: self._move(1), "main", once=False),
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
        """Draw the function in three parts: above the step's line, that line, and below it."""
        above, here, below = "", "", ""
        for number in line_numbers(step.code):
            line = f"{number:3} {step.source(number)}"
            if number < step.line:
                above += _line(line, "", "", False)
            elif number == step.line:
                here = _line(line, "pb-now", "▶", with_arrow)
            else:
                below += _line(line, "", "", False)
        return (
            f'<div class="pb-above">{above}</div><div class="pb-here">{here}</div>'
            f"<div>{below}</div>"
        )

    def _panes(self, left: str, right: str) -> str:
        return (
            f'<div class="pb-caption">{escape(self._call)}<br>A * marks a variable that is new or'
            " has just changed. After you change your code, run this cell again.</div>"
            f'<div class="pb-watch" style="--height:{self._height * 20 + 16}px">'
            f'<div class="pb-code">{left}</div><div class="pb-values">{right}</div></div>'
        )


def _rows_for(step: Step) -> int:
    """Estimate how many rows a step's function takes, once its long lines have wrapped."""
    return sum(1 + len(step.source(number)) // _USUAL_WIDTH for number in line_numbers(step.code))


def _line(text: str, css_class: str, sign: str, is_marked: bool) -> str:
    if is_marked:
        return f'<div class="{css_class}">{sign} {escape(text)}</div>'
    return f"<div>  {escape(text)}</div>"

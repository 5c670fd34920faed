"""Shows a recorded call: on a board that steps forwards and back, or as a table."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import Any

from ..display import Card
from ..failures import Status
from ..steps import Recording, Step
from .board import Board

_MOST_LINES = 16
_MOST_ROWS = 100


class Stepper(Board):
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
        self._call, self._recording, self._ending = call, recording, ending
        self._height = min(_MOST_LINES, max(8, *(len(_lines(each)) for each in recording.steps)))

    def controls(self) -> Sequence[Sequence[Any]]:
        end = len(self._recording.steps) + 1  # one more, for how the call ended
        slider = self._widgets.IntSlider(1, 1, end, description="Step", readout=False)
        slider.observe(lambda _change: self.act(self.begin), "value")
        self._slider = slider

        def mover(label: str, by: int, look: str = "") -> Any:
            return self.button(label, lambda: setattr(slider, "value", slider.value + by), look)

        buttons = mover("Start", -end), mover("Back", -1), mover("Next", 1, "main")
        return [[*buttons, mover("End", end), slider]]

    def draw(self) -> tuple[str, str]:
        (steps, outcome, is_cut), number = self._recording, self._slider.value
        step, is_end = steps[min(number, len(steps)) - 1], number > len(steps)
        lines = _lines(step)
        first = max(0, min(step.line - lines[0] - self._height // 2, len(lines) - self._height))
        code = "".join(
            _line(f"{line:3} {step.source(line)}", "pb-now", "▶", line == step.line and not is_end)
            for line in lines[first : first + self._height]
        )
        values = "".join(
            _line(f"{name} = {value}", "pb-changed", "*", name in step.changed)
            for name, value in step.variables.items()
        )
        news = f"Step {number} of {len(steps)}{' kept' if is_cut else ''}: "
        news += step.event or f"line {step.line} runs next"
        picture = (
            f'<div class="pb-caption">{escape(self._call)}<br>A * marks a variable that is new or'
            " has just changed. After you change your code, run this cell again.</div>"
            f'<div class="pb-watch" style="height:{self._height * 20 + 32}px">'
            f'<div class="pb-code">{code}</div>'
            f'<div class="pb-values">{escape(self._ending) if is_end else values}</div></div>'
        )
        transcript = outcome.transcript[: None if is_end else step.printed]
        return picture + self.news("The end" if is_end else news), transcript


def _lines(step: Step) -> range:
    last = max(line or 0 for *_, line in step.code.co_lines())
    return range(step.code.co_firstlineno, last + 1)


def _line(text: str, look: str, sign: str, is_marked: bool) -> str:
    if is_marked:
        return f'<div class="{look}">{sign} {escape(text)}</div>'
    return f"<div>  {escape(text)}</div>"


def as_table(call: str, recording: Recording, ending: str) -> Card:
    """List each step, with what has changed and what was printed or typed on the way to it."""
    steps, printed = recording.steps, 0
    rows = [("Step", "Changed before it", "Printed or «typed» before it", "Line")]
    for number, step in enumerate(steps[:_MOST_ROWS], start=1):
        changed = ", ".join(f"{name} = {step.variables[name]}" for name in step.changed)
        said = recording.outcome.transcript[printed : step.printed].strip().replace("\n", " ⏎ ")
        line = f"({step.event})" if step.event else step.source(step.line).strip()
        rows.append((str(number), changed, said, line))
        printed = step.printed
    if len(steps) > _MOST_ROWS:
        ending = f"The table stops after {_MOST_ROWS} steps.\n{ending}"
    cell = '<td style="text-align:left"><code>{}</code></td>'
    table = "".join(f"<tr>{''.join(cell.format(escape(x)) for x in row)}</tr>" for row in rows)
    text = "\n".join([*map(" | ".join, rows), ending])
    picture = f"<table>{table}</table><pre>{escape(ending)}</pre>"
    return Card(Status.SUMMARY, call, text, picture=picture)

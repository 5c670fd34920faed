"""Lists a recorded call as a table, which needs no widgets."""

from __future__ import annotations

from html import escape

from . import markup
from .steps import Recording

MOST_ROWS = 100
_HEADINGS = ("Step", "Line", "What it did")
_CELL = "padding:3px 8px 3px 0;border:0;border-top:1px solid #8884;text-align:left"


def step_table(recording: Recording, first: int = 0) -> tuple[str, str]:
    """Return the steps from the index `first` on, as plain text and as HTML."""
    text = " | ".join(_HEADINGS) + "\n"
    headings = "".join(f'<th style="{_CELL}">{heading}</th>' for heading in _HEADINGS)
    html = f'<tr style="background:none">{headings}</tr>'
    style = f"{_CELL};{markup.MONOSPACE};vertical-align:top;white-space:pre-wrap;max-width:none"
    for index in range(first, min(len(recording.steps), first + MOST_ROWS)):
        step = recording.steps[index]
        line = f"({step.event})" if step.event else step.source(step.line).strip()
        effects = _effects(recording, index)
        text += f"{index + 1} | {line} | {'; '.join(effects)}".rstrip() + "\n"
        cells = [str(index + 1), line, "\n".join(effects)]
        row = "".join(f'<td style="{style}">{escape(cell)}</td>' for cell in cells)
        html += f'<tr style="background:none">{row}</tr>'
    return text, markup.table(html, "width:100%")


def _effects(recording: Recording, index: int) -> list[str]:
    """Say what was shown, and which variables changed, between a step and the next."""
    steps, outcome, is_cut = recording
    step = steps[index]
    following = steps[index + 1] if index + 1 < len(steps) else None
    if following is None and is_cut:
        return []
    shown = outcome.transcript[step.printed : following.printed if following else None]
    effects = [f"shows {line[:300]}" for line in shown.split("\n") if line.strip()]
    if following:
        effects += [f"{name} = {following.variables[name]}" for name in following.changed]
    return effects

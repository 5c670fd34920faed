"""An exercise's hints: folded into a failed check, or shown one more at each `pegboard.hint`."""

from __future__ import annotations

from . import markup
from .display import Card, Panel
from .failures import Status
from .session import current


def _hints_for(name: str) -> list[Panel]:
    """Return the author's hints, and then the one that points at a faulty line, if there is one."""
    session = current()
    hints = [Panel(text, markup.as_html(text)) for text in session.hints.get(name, ())]
    if last := session.last_hints.get(name):
        hints.append(last)
    return hints


def hint(name: str) -> None:
    """Show the next hint for the exercise `name`, below those already shown."""
    session = current()
    name = getattr(name, "__name__", name)  # beginners leave the quotes out
    hints = _hints_for(name)
    if not hints:
        known = ", ".join(session.hints) or "none, until this notebook is released"
        session.show(Card(Status.HINT, f"There are no hints for {name!r}", f"With hints: {known}."))
        return
    shown = min(session.hints_shown.get(name, 0) + 1, len(hints))
    session.hints_shown[name] = shown
    panels = []
    for number, (text, html, _) in enumerate(hints[:shown], start=1):
        panels.append(Panel(f"{number}. {text}", markup.caption(f"Hint {number}") + html))
    if shown < len(hints):
        more = "Run this cell again for the next hint."
        panels.append(Panel(more, markup.caption(more)))
    session.show(Card(Status.HINT, f"{name}: hint {shown} of {len(hints)}", panels=panels))


def folded_hints(name: str) -> list[Panel]:
    """Return a panel in which each hint opens the way to the next, or none if there is no hint."""
    hints = _hints_for(name)
    if not hints:
        return []
    points_at_a_line = bool(current().last_hints.get(name))
    html = ""
    for number in range(len(hints), 0, -1):
        summary = f"Hint {number} of {len(hints)}"
        if points_at_a_line and number == len(hints):
            summary += ": which line to look at"
        html = markup.folded(summary, hints[number - 1].html + html)
    text = f"Stuck? Run pegboard.hint('{name}') in a new cell."
    if points_at_a_line:
        text += " Its last hint points at a line of your code."
    return [Panel(text, html)]

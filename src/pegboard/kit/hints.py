"""`pegboard.hint`: shows one more of an exercise's hints at each call."""

from __future__ import annotations

from .display import Card
from .failures import Status
from .session import current


def hint(name: str) -> None:
    """Show the next hint for the exercise `name`, below those already shown."""
    session = current()
    name = getattr(name, "__name__", name)  # beginners leave the quotes out
    hints = list(session.hints.get(name, ()))
    if session.last_hints.get(name):
        hints.append(session.last_hints[name])
    if not hints:
        known = ", ".join(session.hints) or "none, until this notebook is released"
        session.show(Card(Status.HINT, f"There are no hints for {name!r}", f"With hints: {known}."))
        return
    shown = min(session.hints_shown.get(name, 0) + 1, len(hints))
    session.hints_shown[name] = shown
    lines = [f"{number}. {text}" for number, text in enumerate(hints[:shown], start=1)]
    if shown < len(hints):
        lines.append("Run this cell again for the next hint.")
    session.show(Card(Status.HINT, f"{name}: hint {shown} of {len(hints)}", "\n".join(lines)))

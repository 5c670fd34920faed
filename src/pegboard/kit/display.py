"""Shows a result in the notebook, as plain text and as HTML.

Everything that the kit says is a `Card`, which it hands to the session's `show`.
"""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from . import markup
from .failures import Failure, Status

# The emoji and the color of each status.
_LOOKS = {
    Status.PASSED: ("✅", "#2e9e5b"),
    Status.NOT_ATTEMPTED: ("⏳", "#8a8f98"),
    Status.WRONG: ("❌", "#e08a00"),
    Status.CRASHED: ("💥", "#d9534f"),
    Status.ENDLESS: ("🔁", "#d9534f"),
    Status.HINT: ("💡", "#3b82f6"),
    Status.SUMMARY: ("📋", "#3b82f6"),
}


class Figure(NamedTuple):
    """A number that a hidden test keeps for the leaderboard."""

    name: str
    value: float
    highest_wins: bool


class Panel(NamedTuple):
    """A part of a card that has HTML of its own, such as a chart or the student's code."""

    text: str
    html: str
    in_place_of: str = ""  # lines of the body that the HTML makes needless


class Card(NamedTuple):
    """One message. The notebook, the feedback and `--json` are all drawn from it."""

    status: Status
    headline: str
    body: str = ""
    failures: Sequence[Failure] = ()  # those that the body tells of
    panels: Sequence[Panel] = ()  # below the body. A grader keeps none
    figures: Sequence[Figure] = ()
    review: str = ""  # why a person should look at this mark

    def as_text(self) -> str:
        parts = [self.body, *(panel.text for panel in self.panels)]
        text = "\n\n".join(part for part in parts if part)
        return f"{self.line()}\n{textwrap.indent(text, '  ')}".rstrip()

    def line(self) -> str:
        """Return the headline with its emoji."""
        return f"{_LOOKS[self.status][0]} {self.headline}"

    def as_html(self) -> str:
        drawings = {}
        for failure in self.failures:
            if failure.contrast:
                drawings[failure.contrast.text] = markup.side_by_side(failure.contrast)
            if failure.mistake:
                drawings[failure.mistake] = markup.advice(failure.mistake)
        for panel in self.panels:
            if panel.in_place_of:
                drawings[panel.in_place_of] = ""
        below = "".join(panel.html for panel in self.panels)
        color = _LOOKS[self.status][1]
        # The classes keep a notebook from reading the $ signs in a student's text as mathematics.
        return (
            '<div class="pegboard-card tex2jax_ignore mathjax_ignore" style="max-width:820px;'
            f"margin:4px 0;padding:8px 12px;border-left:4px solid {color};border-radius:6px;"
            f'background:{color}14;line-height:1.45;overflow-wrap:anywhere">'
            f"<strong>{escape(self.line())}</strong>"
            f"{markup.as_html(self.body, drawings)}{below}</div>"
        )

    def as_output(self) -> dict[str, Any]:
        """Return the `data` and `metadata` of a notebook output."""
        return {
            "data": {"text/plain": self.as_text(), "text/html": self.as_html()},
            "metadata": {"pegboard": {"status": self.status.value}},
        }


def show_in_notebook(card: Card) -> None:
    # Imported late: the grader shows cards elsewhere, and starts faster without IPython.
    from IPython.display import display

    output = card.as_output()
    display(output["data"], metadata=output["metadata"], raw=True)

"""Shows a result in the notebook, as plain text and as HTML.

Everything that the kit says is a `Card`, which it hands to the session's `show`.
"""

from __future__ import annotations

import html
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from .failures import Failure, Highlight, Status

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


class Card(NamedTuple):
    """One message. The notebook, the feedback and `--json` are all drawn from it."""

    status: Status
    headline: str
    body: str = ""
    failures: Sequence[Failure] = ()
    picture: str = ""  # HTML that shows the body better
    figures: Sequence[Figure] = ()
    review: str = ""  # why a person should look at this mark

    @property
    def highlights(self) -> list[Highlight]:
        return [highlight for failure in self.failures for highlight in failure.highlights]

    def as_text(self) -> str:
        return f"{self.line()}\n{textwrap.indent(self.body, '  ')}".rstrip()

    def line(self) -> str:
        """Return the headline with its emoji."""
        return f"{_LOOKS[self.status][0]} {self.headline}"

    def as_html(self) -> str:
        color = _LOOKS[self.status][1]
        body = (
            '<pre style="margin:4px 0 0;padding:0;background:none;border:none;color:inherit;'
            f'white-space:pre-wrap;word-break:normal">{marked(self.body, self.highlights)}</pre>'
        )
        body = self.picture or (body if self.body else "")
        return (
            f'<div style="border-left:4px solid {color};background:{color}14;padding:8px 12px">'
            f"<strong>{html.escape(self.line())}</strong>{body}</div>"
        )

    def as_output(self) -> dict[str, Any]:
        """Return the `data` and `metadata` of a notebook output."""
        return {
            "data": {"text/plain": self.as_text(), "text/html": self.as_html()},
            "metadata": {"pegboard": {"status": self.status.value}},
        }


def marked(text: str, highlights: Sequence[Highlight]) -> str:
    """Return text as HTML, in which highlighted words take the place of the carets below them."""
    spans_of = {highlight.line: highlight.spans for highlight in highlights}
    shown = []
    lines = iter(text.split("\n"))
    for line in lines:
        content = line.lstrip(" ")
        if content in spans_of:
            next(lines, None)  # the carets
            indentation = line.removesuffix(content)
            shown.append(indentation + _with_marks(content, spans_of[content]))
        else:
            shown.append(html.escape(line))
    return "\n".join(shown)


def _with_marks(line: str, spans: Sequence[tuple[int, int]]) -> str:
    """Return a line as HTML, with a <mark> element around each span."""
    parts = []
    done = 0
    for start, end in spans:
        parts += [html.escape(line[done:start]), f"<mark>{html.escape(line[start:end])}</mark>"]
        done = end
    return "".join(parts) + html.escape(line[done:])


def show_in_notebook(card: Card) -> None:
    # Imported late: the grader shows cards elsewhere, and starts faster without IPython.
    from IPython.display import display

    output = card.as_output()
    display(output["data"], metadata=output["metadata"], raw=True)

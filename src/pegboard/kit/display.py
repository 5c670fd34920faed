"""Shows a result in the notebook, as plain text and as HTML."""

from __future__ import annotations

import html
import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .failures import Failure, Status

_LOOKS = {
    Status.PASSED: ("✅", "#2e9e5b"),
    Status.NOT_ATTEMPTED: ("⏳", "#8a8f98"),
    Status.WRONG: ("❌", "#e08a00"),
    Status.CRASHED: ("💥", "#d9534f"),
    Status.ENDLESS: ("🔁", "#d9534f"),
    Status.HINT: ("💡", "#3b82f6"),
    Status.SUMMARY: ("📋", "#3b82f6"),
}


class Card(NamedTuple):
    """One message. The notebook, the feedback and `--json` are all drawn from it."""

    status: Status
    headline: str
    body: str = ""
    failures: Sequence[Failure] = ()
    picture: str = ""  # HTML that shows the body better
    kept: Mapping[str, Any] | None = None  # further facts to keep with the grade

    def line(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.headline}"

    def as_html(self) -> str:
        color = _LOOKS[self.status][1]
        body = (
            '<pre style="margin:4px 0 0;padding:0;background:none;border:none;color:inherit;'
            f'white-space:pre-wrap;word-break:normal">{marked(self.body)}</pre>'
        )
        body = self.picture or (body if self.body else "")
        return (
            f'<div style="border-left:4px solid {color};background:{color}14;padding:8px 12px">'
            f"<strong>{html.escape(self.line())}</strong>{body}</div>"
        )

    def as_output(self) -> dict[str, Any]:
        """Return the `data` and `metadata` of a notebook output."""
        text = f"{self.line()}\n{textwrap.indent(self.body, '  ')}".rstrip()
        facts = {
            "status": self.status.value,
            "mistakes": list(dict.fromkeys(each.mistake for each in self.failures if each.mistake)),
            "errors": list(dict.fromkeys(each.error for each in self.failures if each.error)),
            **(self.kept or {}),
        }
        return {
            "data": {"text/plain": text, "text/html": self.as_html()},
            "metadata": {"pegboard": facts},
        }


def marked(text: str) -> str:
    """Return text as HTML. Where a line of carets points at words, they are highlighted instead."""
    shown, lines = [], text.split("\n")
    while lines:
        line, cuts = lines.pop(0), []
        if lines and re.match(" *(should now|but it)", line) and re.fullmatch("[ ^]+", lines[0]):
            cuts = [at for run in re.finditer(r"\^+", lines.pop(0)) for at in run.span()]
        parts = [html.escape(line[a:b]) for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
        parts[1::2] = [f"<mark>{part}</mark>" for part in parts[1::2]]
        shown.append("".join(parts))
    return "\n".join(shown)


def show_in_notebook(card: Card) -> None:
    # Imported late: the grader shows cards elsewhere, and starts faster without IPython.
    from IPython.display import display

    output = card.as_output()
    display(output["data"], metadata=output["metadata"], raw=True)

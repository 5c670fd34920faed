"""Keeps a worked example's output out of sight until the student has guessed it."""

from __future__ import annotations

import html
import sys
from io import StringIO
from typing import Any


def fold_output() -> None:
    """Fold away what the rest of this cell prints."""
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    shell: Any = get_ipython()
    screen = sys.stdout
    kept = StringIO()

    def show(*_result: object) -> None:
        shell.events.unregister("post_run_cell", show)
        sys.stdout = screen
        text = kept.getvalue()
        summary = '<summary style="cursor:pointer">Made your guess? See what it printed.</summary>'
        folded = f"<details>{summary}<pre>{html.escape(text)}</pre></details>"
        display({"text/plain": text, "text/html": folded}, raw=True)

    if shell:
        shell.events.register("post_run_cell", show)
        sys.stdout = kept

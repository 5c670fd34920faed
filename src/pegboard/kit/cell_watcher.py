"""Looks at how each cell of a student's notebook ends, through IPython's `post_run_cell` event."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .display import Card
from .failures import Status
from .notebook import NotebookWorkspace

_EVENT = "post_run_cell"


def watch_cells(workspace: NotebookWorkspace, show: Callable[[Card], None]) -> None:
    """Tell the workspace of each error. Explain one that comes from a cell that has not run."""
    from IPython.core.getipython import get_ipython

    def after_pegboard_cell(result: Any = None) -> None:
        if getattr(result, "execution_count", None) is None:  # as for an empty cell
            return
        error = result.error_in_exec
        workspace.note_ending(error)
        if type(error) is NameError and (advice := workspace.why_missing(error.name or "")):
            show(Card(Status.HINT, "A cell above has not run", advice))

    shell: Any = get_ipython()
    if shell is None:
        return
    for earlier in list(shell.events.callbacks[_EVENT]):  # the set-up cell may have run before
        if getattr(earlier, "__name__", "") == after_pegboard_cell.__name__:
            shell.events.unregister(_EVENT, earlier)
    shell.events.register(_EVENT, after_pegboard_cell)

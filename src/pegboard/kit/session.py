"""What the kit remembers about the notebook that it runs in."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .calls import LocalWorkspace
from .display import Card, show_in_notebook
from .failures import Failure, Slip, Status
from .notebook import NotebookWorkspace
from .trials import Case, Trial
from .values import plain
from .workspace import Workspace

# For each function: the sentence of a known mistake, and the signatures that it gives a check.
WrongResults = Mapping[str, Mapping[str, Sequence[str]]]


@dataclass
class Session:
    workspace: Workspace
    show: Callable[[Card], None] = show_in_notebook
    strict: bool = True  # a failed check raises, so that nbgrader and nbval see it
    grading: bool = False  # set up by a grader, so the set-up cell leaves it alone
    seed: int = 0
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)
    advice: Any = None  # the game's advice.py
    wrong_results: WrongResults = field(default_factory=dict)
    def_lines: Mapping[str, str] = field(default_factory=dict)  # as each function was given
    judge: Callable[[Trial, Case], Failure | None] = lambda trial, case: case(trial)
    lenience: Any = None  # set while hidden tests run, to charge a slip once
    shared: dict[str, Any] = field(default_factory=dict)  # what the hidden tests keep
    hints_shown: dict[str, int] = field(default_factory=dict)
    checks: dict[str, Sequence[Case]] = field(default_factory=dict)  # empty until one has run
    passed: dict[str, bool] = field(default_factory=dict)
    failed: dict[str, Case] = field(default_factory=dict)  # for `watch`, the latest last
    bug_tables: Mapping[str, Any] = field(default_factory=dict)  # for `find_the_bug`


_current: Session | None = None


def current() -> Session:
    if _current is None:
        raise RuntimeError("Run the set-up cell at the top of the notebook first.")
    return _current


def use(session: Session | None) -> None:
    global _current
    _current = session


def start(
    namespace: dict[str, Any],
    *,
    hints: Mapping[str, Sequence[str]] | None = None,
    advice: Any = None,
    wrong_results: WrongResults | None = None,
    def_lines: Mapping[str, str] | None = None,
    checked: Sequence[str] = (),
    bug_tables: Mapping[str, Any] | None = None,
) -> None:
    """Begin checking the functions in `namespace`, a notebook's `globals()`."""
    if _current and _current.grading:
        return
    if sys.platform == "emscripten":  # JupyterLite's own exit() crashes
        namespace.update(exit=_no_exit, quit=_no_exit)
    imported = __name__.startswith("pegboard.")
    strict = imported or "NBGRADER_EXECUTION" in os.environ
    use(
        Session(
            NotebookWorkspace(namespace),
            strict=strict,
            hints=hints or {},
            advice=advice,
            wrong_results=wrong_results or {},
            def_lines=def_lines or {},
            checks=dict.fromkeys(checked, ()),
            bug_tables=bug_tables or {},
        )
    )
    current().show(Card(Status.PASSED, "Pegboard is ready."))


def _no_exit(*_arguments: Any) -> None:
    raise RuntimeError("exit() cannot end Python in a browser. Use return to leave a function.")


def protect(*names: str) -> None:
    """Declare constants: checks use the values they have now, and object if a call changes one."""
    workspace = current().workspace
    if isinstance(workspace, LocalWorkspace):
        workspace.constants.update({name: plain(workspace.namespace[name]) for name in names})


def trial(name: str) -> Trial:
    """Return the student's function `name`, ready to be called."""
    return Trial(current().workspace, name, current().seed)


def report(headline: str, failure: Failure) -> None:
    """Show a failure outside any check."""
    current().show(Card(failure.status, headline, str(failure)))


def lenience() -> Any:
    return _current and _current.lenience


def slip(failure: Failure, kind: Slip = Slip.FORM) -> Failure | None:
    """Report a fault that leaves the logic right. Hidden tests charge it once, and go on."""
    if not lenience():
        return failure
    lenience().slips.setdefault(kind, failure)
    return None

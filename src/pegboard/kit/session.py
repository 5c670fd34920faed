"""What the kit remembers about the notebook that it runs in.

The set-up cell calls `start`, which makes the session. A grader makes its own and calls `use`. All
other code gets it from `current`.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol

from .calls import LocalWorkspace
from .cell_watcher import watch_cells
from .display import Card, Figure, Panel, show_in_notebook
from .failures import Failure, Slip, Status
from .notebook import NotebookWorkspace
from .trials import Case, Trial
from .values import plain
from .workspace import Outcome, Request, Workspace

if TYPE_CHECKING:
    from .examples import Example

# For each function: the sentence of a known mistake, and the signatures of its programs' results.
WrongResults = Mapping[str, Mapping[str, Sequence[str]]]


class LenientJudge(Protocol):
    """Sets slips aside while a hidden test runs, so that each kind is charged only once."""

    slips: dict[Slip, Failure]  # the first of each kind

    def reconsider(
        self, example: Example, name: str, outcome: Outcome, strict: Failure | None
    ) -> Failure | None:
        """Return what is left of the `strict` failure, once wording and form are set aside."""


class Shared(Protocol):
    """What the hidden tests of one notebook share. The kit only carries it for them."""

    figures: dict[str, Figure]  # for the leaderboard, until a card shows them


def _run_case(trial: Trial, case: Case) -> Failure | None:
    return case(trial)


def _never(_name: str) -> bool:
    return False


@dataclass
class Session:
    """The state of one notebook, or of one submission in a grader."""

    workspace: Workspace
    show: Callable[[Card], None] = show_in_notebook
    strict: bool = True  # a failed check raises, so that nbgrader and nbval see it
    seed: int = 0

    # What release has worked out from the source notebook.
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)
    advice: ModuleType | None = None  # the game's advice.py
    wrong_results: WrongResults = field(default_factory=dict)
    more_examples: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    def_lines: Mapping[str, str] = field(default_factory=dict)  # as each function was given
    bug_tables: Mapping[str, Any] = field(default_factory=dict)  # for `find_the_bug`
    given_code: Sequence[str] = ()  # the functions that the notebook came with, for `rules.py`
    # Tells whether a function's solution changes an argument, so that an answer may do so too.
    may_change: Callable[[str], bool] = _never

    # What a grader and the hidden tests set.
    grading: bool = False  # if so, the set-up cell leaves this session alone
    judge: Callable[[Trial, Case], Failure | None] = _run_case  # runs a visible case
    lenience: LenientJudge | None = None
    shared: Shared | None = None

    # What has happened so far, by the name of the function.
    hints_shown: dict[str, int] = field(default_factory=dict)
    last_hints: dict[str, Panel | None] = field(default_factory=dict)  # each points at a line
    checks: dict[str, Sequence[Case]] = field(default_factory=dict)  # empty until one has run
    passed: dict[str, bool] = field(default_factory=dict)
    failed: dict[str, Request] = field(default_factory=dict)  # for `watch`, the latest last


_current: Session | None = None


def current() -> Session:
    if _current is None:
        raise RuntimeError("Run the set-up cell at the top of the notebook first.")
    return _current


def current_or_none() -> Session | None:
    return _current


def use(session: Session | None) -> None:
    """Make this the current session."""
    global _current
    _current = session


def start(
    namespace: dict[str, Any],
    *,
    hints: Mapping[str, Sequence[str]] | None = None,
    advice: ModuleType | None = None,
    wrong_results: WrongResults | None = None,
    more_examples: Mapping[str, Sequence[Any]] | None = None,
    def_lines: Mapping[str, str] | None = None,
    checked: Sequence[str] = (),
    bug_tables: Mapping[str, Any] | None = None,
    given_code: Sequence[str] = (),
    given_names: Sequence[str] = (),
    changing: Sequence[str] = (),
) -> None:
    """Begin checking the functions in `namespace`, a notebook's `globals()`."""
    if _current and _current.grading:
        return
    if sys.platform == "emscripten":  # JupyterLite's own exit() crashes
        namespace.update(exit=_no_exit, quit=_no_exit)
    is_a_source_notebook = __name__.startswith("pegboard.")  # a released one has `_pegboard`
    strict = is_a_source_notebook or "NBGRADER_EXECUTION" in os.environ
    workspace = NotebookWorkspace(namespace, given_names)
    workspace.given_functions = set(given_names).difference(def_lines or ())
    use(
        Session(
            workspace,
            strict=strict,
            hints=hints or {},
            advice=advice,
            wrong_results=wrong_results or {},
            more_examples=more_examples or {},
            def_lines=def_lines or {},
            checks=dict.fromkeys(checked, ()),
            bug_tables=bug_tables or {},
            given_code=given_code,
            may_change=lambda name: is_a_source_notebook or name in changing,
        )
    )
    if not strict:
        watch_cells(workspace, current().show)
    again = "Python forgets everything in a new copy, and at a restart. Run all cells again then."
    current().show(Card(Status.PASSED, "Pegboard is ready.", again))


def _no_exit(*_arguments: Any) -> None:
    raise RuntimeError("exit() cannot end Python in a browser. Use return to leave a function.")


def protect(*names: str) -> None:
    """Declare constants: checks use the values they have now, and object if a call changes one."""
    workspace = current().workspace
    if isinstance(workspace, LocalWorkspace):
        for name in names:
            workspace.constants[name] = plain(workspace.namespace[name])


def trial(name: str) -> Trial:
    """Return the student's function `name`, ready to be called."""
    return Trial(current().workspace, name, current().seed)


def report(headline: str, failure: Failure) -> None:
    """Show a failure outside any check."""
    current().show(Card(failure.status, headline, str(failure), [failure]))


def lenience() -> LenientJudge | None:
    """Return the lenient judge, if a hidden test is running with one."""
    return _current.lenience if _current else None


def is_needless_change(name: str, outcome: Outcome) -> bool:
    """Tell whether a call changed a constant, or an argument where the solution changes none."""
    if _current and outcome.changed.startswith("its argument"):
        return not _current.may_change(name)
    return bool(outcome.changed)


def slip(failure: Failure, kind: Slip = Slip.FORM) -> Failure | None:
    """Report a fault that leaves the logic right.

    A hidden test charges it once and goes on, so None is returned. Elsewhere, the failure is.
    """
    lenient_judge = lenience()
    if lenient_judge is None:
        return failure
    lenient_judge.slips.setdefault(kind, failure)
    return None

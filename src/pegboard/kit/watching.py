"""`pegboard.watch`: chooses a call of the student's function, and shows it step by step.

`steps.py` records the call, and `boards/stepper.py` draws the recording.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple

from .boards.stepper import Stepper, as_table
from .calls import LocalWorkspace
from .display import Card
from .explanations import call_text, stopped
from .failures import Status, Symptom
from .guard import Guard
from .notebook import NotebookWorkspace
from .session import current
from .steps import Recording, record, shown
from .trials import Case, Trial
from .workspace import Outcome, ProblemKind, Request


def watch(name: str = "", *arguments: Any, typed: Sequence[str] = ()) -> None:
    """Step through `name(*arguments)`, or else through the example that last failed."""
    session = current()
    if session.grading or "NBGRADER_EXECUTION" in os.environ:
        return
    if Guard({}).in_call():  # inside a function that is being watched, it would never end
        return
    workspace = session.workspace
    assert isinstance(workspace, NotebookWorkspace)
    name = getattr(name, "__name__", name)  # beginners leave the quotes out
    if name == "" and session.failed:
        name = list(session.failed)[-1]
    if not (isinstance(name, str) and name.isidentifier()):
        advice = 'Give a function\'s name, then its arguments: pegboard.watch("name", 1, 2)'
        session.show(Card(Status.HINT, "Which function do you want to watch?", advice))
        return

    answers = [typed] if isinstance(typed, (str, int)) else typed
    request = Request(name, [arguments], [str(answer) for answer in answers])
    if problem := workspace.syntax_error_in(name):  # or it would show the old version
        _show(request, Recording([], Outcome(problem=problem), is_cut=False), is_example=False)
        return
    case = None if arguments or typed else _case_to_watch(name)
    if case:
        request = _call_in(case, name, workspace) or request
    _show(request, record(workspace, request), is_example=case is not None)


def _case_to_watch(name: str) -> Case | None:
    """Return the function's last failed case, or else the first case of its check."""
    session = current()
    if name in session.failed:
        return session.failed[name]
    cases = session.checks.get(name)
    return cases[0] if cases else None


class _LoggedCall(NamedTuple):
    request: Request
    position: int  # in the request's batch
    outcome: Outcome

    def fits(self, symptom: Symptom) -> bool:
        """Tell whether this is a call that has the symptom."""
        if self.request.arguments[self.position] != symptom.arguments:
            return False
        if symptom.problem and not self.outcome.problem:
            return False
        if symptom.is_wrong_value and self.outcome.value != symptom.returned:
            return False
        lines = [*symptom.before, symptom.showed or ""]
        return all(line in self.outcome.transcript for line in lines)


class _LoggingWorkspace(LocalWorkspace):
    """Keeps the calls that a case makes, with the latest batch first."""

    def __init__(self, notebook: LocalWorkspace) -> None:
        super().__init__(notebook.namespace)
        self.constants = notebook.constants
        self.log: list[_LoggedCall] = []

    def call(self, request: Request) -> list[Outcome]:
        outcomes = super().call(request)
        batch = [_LoggedCall(request, index, outcome) for index, outcome in enumerate(outcomes)]
        self.log = batch + self.log
        return outcomes


def _call_in(case: Case, name: str, notebook: LocalWorkspace) -> Request | None:
    """Run a case, and return a request that ends with the call at which it fails.

    The earlier calls of that batch stay in it, so that the random draws are the same.
    """
    workspace = _LoggingWorkspace(notebook)
    failure = case(Trial(workspace, name))
    if not workspace.log:
        return None
    symptom = failure.symptom if failure else Symptom()
    fitting = [call for call in workspace.log if call.fits(symptom)]
    request, position, outcome = (fitting or workspace.log)[0]
    player = outcome.typed if callable(request.player) else request.player
    return request._replace(arguments=request.arguments[: position + 1], player=player)


def _show(request: Request, recording: Recording, is_example: bool) -> None:
    name, arguments = request.last_call()
    outcome = recording.outcome
    if outcome.is_waiting and not is_example:
        ending = 'It asks for input here. Add what to type to pegboard.watch: typed=["one", "two"]'
    elif outcome.problem:
        ending = str(stopped(name, arguments, outcome))
    else:
        ending = f"The call returned {shown(outcome.value)}."
    is_unfinished = outcome.problem and outcome.problem.kind is ProblemKind.UNFINISHED
    if not recording.steps or (is_unfinished and len(recording.steps) <= 2):  # only the `raise`
        current().show(Card(Status.NOT_ATTEMPTED, "There are no steps to watch", ending))
        return
    if recording.is_cut:
        ending = f"Only the first {len(recording.steps):,} steps were kept.\n{ending}"
    call = call_text(name, arguments)[:300]
    try:
        import_module("ipywidgets")
    except ImportError:
        current().show(as_table(call, recording, ending))
    else:
        Stepper(name, call, recording, ending).show()

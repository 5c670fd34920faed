"""`pegboard.watch`: chooses a call of the student's function, and shows it step by step.

`steps.py` records the call, and `boards/stepper.py` draws the recording.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from . import markup
from .boards.stepper import Stepper
from .call_log import CallLog
from .display import Card, Panel
from .explanations import call_text, stopped
from .failures import Status
from .guard import Guard
from .mistakes import named
from .notebook import NotebookWorkspace
from .session import current
from .step_table import MOST_ROWS, step_table
from .steps import Recording, record, shown
from .trials import Trial
from .workspace import Outcome, Request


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
    if problem := workspace.failed_cell_behind(name):  # or it would show the old version
        _show(request, Recording([], Outcome(problem=problem), is_cut=False), is_example=False)
        return
    example = None if arguments or typed else _example_to_watch(name)
    request = example or request
    _show(request, record(workspace, request), is_example=example is not None)


def _example_to_watch(name: str) -> Request | None:
    """Return the call at which the function's check last failed, or else one of its first case."""
    session = current()
    if name in session.failed:
        return session.failed[name]
    if not session.checks.get(name):
        return None
    log = CallLog(session.workspace)
    return log.request_for(session.checks[name][0](Trial(log, name)))


def _show(request: Request, recording: Recording, is_example: bool) -> None:
    name, arguments = request.last_call()
    outcome = recording.outcome
    is_unwritten = False
    if outcome.is_waiting and not is_example:
        ending = 'It asks for input here. Add what to type to pegboard.watch: typed=["one", "two"]'
    elif outcome.problem:
        failure = named(stopped(name, arguments, outcome), name)
        ending = str(failure)
        is_unwritten = failure.status is Status.NOT_ATTEMPTED and outcome.problem.function == name
    else:
        ending = f"The call returned {shown(outcome.value)}."
    if is_unwritten or not recording.steps:
        current().show(Card(Status.NOT_ATTEMPTED, "There are no steps to watch", ending))
        return
    if recording.is_cut:
        ending = f"Only the first {len(recording.steps):,} steps were kept.\n{ending}"
    call = call_text(name, arguments)[:300]
    try:
        import_module("ipywidgets")
    except ImportError:
        current().show(_as_table(call, recording, ending))
    else:
        Stepper(name, call, recording, ending).show()


def _as_table(call: str, recording: Recording, ending: str) -> Card:
    """Return a card that lists the steps, for a notebook without widgets."""
    if len(recording.steps) > MOST_ROWS:
        ending = f"The table stops after {MOST_ROWS} steps.\n{ending}"
    text, html = step_table(recording)
    panel = Panel(text + ending, html + markup.as_html(ending))
    return Card(Status.SUMMARY, call, panels=[panel])

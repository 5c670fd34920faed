"""`pegboard.watch`: chooses a call of the student's function, and shows it step by step."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any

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
    # Inside a function that is being checked or watched, it would call itself for ever.
    if session.grading or "NBGRADER_EXECUTION" in os.environ or Guard({}).in_call():
        return
    assert isinstance(session.workspace, NotebookWorkspace)
    name = getattr(name, "__name__", name)  # beginners leave the quotes out
    if name == "":
        name = next(reversed(session.failed), "")
    if not (isinstance(name, str) and name.isidentifier()):
        advice = 'Give a function\'s name, then its arguments: pegboard.watch("name", 1, 2)'
        session.show(Card(Status.HINT, "Which function do you want to watch?", advice))
        return
    if problem := session.workspace.unread(name):  # or it would show the old version
        _show(Request(name, [arguments]), Recording([], Outcome(problem=problem), False), False)
        return
    answers = [typed] if isinstance(typed, (str, int)) else typed
    request = Request(name, [arguments], [str(each) for each in answers])
    cases = [session.failed[name]] if name in session.failed else session.checks.get(name)
    is_example = bool(cases and not arguments and not typed)
    if cases and is_example:
        request = _call_in(cases[0], name, _Log(session.workspace)) or request
    _show(request, record(session.workspace, request), is_example)


class _Log(LocalWorkspace):
    """Keeps the calls that a case makes, with the latest batch first."""

    def __init__(self, notebook: LocalWorkspace) -> None:
        super().__init__(notebook.namespace)
        self.constants = notebook.constants
        self.made: list[tuple[Request, int, Outcome]] = []

    def call(self, request: Request) -> list[Outcome]:
        outcomes = super().call(request)
        self.made[:0] = [(request, *each) for each in enumerate(outcomes)]
        return outcomes


def _call_in(case: Case, name: str, log: _Log) -> Request | None:
    """Find the call at which a case fails. Those before it stay, for the same random draws."""
    failure, made = case(Trial(log, name)), log.made
    if not made:
        return None
    symptom = failure.symptom if failure else Symptom()
    fitting = (each for each in made if _fits(symptom, each[0].arguments[each[1]], each[2]))
    request, index, outcome = next(fitting, made[0])
    player = outcome.typed if callable(request.player) else request.player
    return request._replace(arguments=request.arguments[: index + 1], player=player)


def _fits(symptom: Symptom, arguments: tuple[Any, ...], outcome: Outcome) -> bool:
    return (
        arguments == symptom.arguments
        and bool(outcome.problem) >= bool(symptom.problem)
        and all(line in outcome.transcript for line in (*symptom.before, symptom.showed or ""))
        and (not symptom.is_wrong_value or outcome.value == symptom.returned)
    )


def _show(request: Request, recording: Recording, is_example: bool) -> None:
    name, arguments, outcome = request.name, request.arguments[-1], recording.outcome
    if request.methods and len(request.arguments) > 1:
        name = f"it.{request.methods[len(request.arguments) - 2]}"
    ending = f"The call returned {shown(outcome.value)}."
    if outcome.problem:
        ending = str(stopped(name, arguments, outcome))
    if outcome.is_waiting and not is_example:
        ending = 'It asks for input here. Add what to type to pegboard.watch: typed=["one", "two"]'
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

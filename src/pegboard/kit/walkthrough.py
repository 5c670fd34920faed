"""What a failed check shows of the student's code: the function that ran, and its steps."""

from __future__ import annotations

from types import CodeType

from . import markup
from .display import Panel
from .explanations import call_text, where
from .failures import Failure, Symptom
from .listings import line_numbers, listing_of
from .notebook import NotebookWorkspace
from .step_table import MOST_ROWS, step_table
from .steps import Recording, Step, record
from .workspace import Problem, ProblemKind, Request

_WHAT_RAN = "This is the code that ran. After a change, run its cell again, and then this check."


def walkthrough(
    workspace: NotebookWorkspace, name: str, failure: Failure, request: Request | None
) -> tuple[list[Panel], list[Panel]]:
    """Return the panels with the code that ran, and those with the steps of the failed call."""
    recording = record(workspace, request, to_the_end=False) if request else None
    if not (request and recording and recording.steps):
        return _code_panels(workspace.code_of(name), None, failure), []
    fault = _step_at_fault(recording, failure.symptom)
    place = _place_of_problem(workspace, failure.symptom.problem)
    if fault is not None:
        step = recording.steps[fault]
        place = step.code, step.line
    code = _code_panels(workspace.code_of(name), place, failure)
    return code, [_steps_panel(name, request, recording, fault or 0)]


def _step_at_fault(recording: Recording, symptom: Symptom) -> int | None:
    """Return the index of the step that crashed, showed the wrong line, or returned wrongly."""
    steps, outcome, is_cut = recording
    if symptom.showed:
        return _step_that_showed(steps, outcome.transcript, symptom)
    if is_cut:
        return None
    if symptom.problem and outcome.problem and symptom.problem.line == outcome.problem.line:
        for index in reversed(range(len(steps))):
            step = steps[index]
            if step.source(step.line).strip() == symptom.problem.line:
                return index
    has_returned = symptom.is_wrong_value and not outcome.problem
    if has_returned and outcome.value == symptom.returned:
        return len(steps) - 1
    return None


def _step_that_showed(steps: list[Step], transcript: str, symptom: Symptom) -> int | None:
    """Return the index of the step that showed the wrong line, if one step showed all of it."""
    start = end = 0
    for line in [*symptom.before, symptom.showed or ""]:
        start = transcript.find(line, end)
        if start < 0:
            return None
        end = start + len(line)
    for index, step in enumerate(steps[:-1]):
        if step.printed <= start and steps[index + 1].printed >= end:
            # After a helper has returned, it is its caller's line that goes on to print.
            return None if step.event else index
    return None


def _place_of_problem(
    workspace: NotebookWorkspace, problem: Problem | None
) -> tuple[CodeType, int] | None:
    """Find the line at which a call was stopped, by its text, if no other line reads the same."""
    code = workspace.code_of(problem.function) if problem else None
    listing = listing_of(code, {}) if code else None
    if not (problem and code and listing):
        return None
    numbers = [n for n in line_numbers(code) if listing.cell[n - 1].strip() == problem.line]
    return (code, numbers[0]) if len(numbers) == 1 else None


def _note(symptom: Symptom) -> str:
    """Say what happened at the marked line. The mistake itself may be in another."""
    if symptom.showed:
        return "showed that line"
    if symptom.problem:
        return "crashed here" if symptom.problem.kind is ProblemKind.CRASHED else "stopped here"
    return "ended here"


def _code_panels(
    checked: CodeType | None, place: tuple[CodeType, int] | None, failure: Failure
) -> list[Panel]:
    """List the function with the marked line. If that is a helper, fold the checked one away."""
    marked = listing_of(place[0], {place[1]: _note(failure.symptom)}) if place else None
    own = listing_of(checked, {}) if checked else None
    listing = marked or own
    if listing is None:
        return []
    problem = failure.symptom.problem
    html = markup.caption(_WHAT_RAN) + listing.as_html()
    if place and checked and marked and own and place[0] is not checked:
        html += markup.folded(f"The {checked.co_name} that led to it", own.as_html())
    quoted_line = "\n".join(where(problem)) if problem and marked else ""
    return [Panel(f"{_WHAT_RAN}\n{listing.as_text()}", html, in_place_of=quoted_line)]


def _steps_panel(name: str, request: Request, recording: Recording, fault: int) -> Panel:
    """Fold away a table of the steps. Of a long call, it has those that lead up to the fault."""
    first = max(0, fault + 2 - MOST_ROWS)
    _, table = step_table(recording, first)
    html = markup.as_html(call_text(*request.last_call())[:300]) + table
    if first or recording.is_cut or len(recording.steps) > MOST_ROWS:
        html += markup.caption(f"For more steps, run `pegboard.watch('{name}')` in a new cell.")
    text = f"To see your code run line by line, run pegboard.watch('{name}') in a new cell."
    return Panel(text, markup.folded("Watch it run, step by step", html))

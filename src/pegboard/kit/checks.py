"""The visible check of an exercise, and the summary of all of them.

A notebook calls `pegboard.check(name, *cases)` below each answer cell, and `pegboard.progress()`
near its end. Each shows one card.
"""

from __future__ import annotations

from collections.abc import Sequence

from .call_log import CallLog
from .display import Card, Panel
from .failures import Failure, Status
from .hints import folded_hints
from .mistakes import named
from .more_examples import wrong_program_like
from .notebook import RUN_ALL, NotebookWorkspace
from .pictures import pictured
from .search.last_hint import last_hint
from .session import current
from .trials import Case, Trial
from .walkthrough import walkthrough
from .workspace import Request


class CheckFailed(AssertionError):
    """Fails the cell for nbgrader and nbval. The card above it has said why."""

    def _render_traceback_(self) -> list[str]:
        """Have IPython show the message alone, with no traceback."""
        return [str(self)]


def check(name: str, *cases: Case) -> None:
    """Try the function `name` on each case, and show how it went."""
    if not cases:
        raise ValueError(f"The check of {name} needs at least one example.")
    session = current()
    card = _run(name, cases)
    session.checks[name] = cases
    session.last_hints[name] = None
    if card.failures and not (session.grading or session.strict):
        card = card._replace(panels=_help(name, cases, card.failures[0]))
    session.show(card)
    if card.status is not Status.PASSED and session.strict:
        raise CheckFailed(card.headline)


def _help(name: str, cases: Sequence[Case], failure: Failure) -> list[Panel]:
    """Return what a student gets below a failure: the code that ran, the hints, and the steps."""
    session = current()
    workspace = session.workspace
    assert isinstance(workspace, NotebookWorkspace)
    problem = failure.symptom.problem
    if problem and RUN_ALL in problem.advice:  # the student's code is not to blame
        return []
    failed_cell = workspace.failed_cell_behind(name)
    if failed_cell and failed_cell.defines != name:
        return []
    session.last_hints[name] = last_hint(name, cases)
    if failed_cell:
        return folded_hints(name)
    code, steps = walkthrough(workspace, name, failure, session.failed.get(name))
    return [*code, *folded_hints(name), *steps]


def _run(name: str, cases: Sequence[Case]) -> Card:
    """Run all the cases, and return a card that explains one failure."""
    if not cases:
        return Card(Status.NOT_ATTEMPTED, f"{name}: run its check first")
    session = current()
    log = CallLog(session.workspace)
    function = Trial(session.workspace if session.grading else log, name, session.seed)
    failed: list[tuple[Failure, Request | None]] = []
    for case in cases:
        if failure := session.judge(function, case):
            failed.append((failure, log.request_for(failure) if failure.has_a_call else None))
    session.passed[name] = not failed

    total = len(cases)
    if not failed:
        count = f" ({total} of {total} examples)" if total > 1 else ""
        return Card(Status.PASSED, f"{name}: passed{count}")
    failure, request = _most_helpful(name, failed)
    failure = pictured(failure, session.advice)
    if failure.status is Status.NOT_ATTEMPTED:
        return Card(failure.status, f"{name}: not attempted yet", failure.text)
    session.failed.pop(name, None)
    no_code_has_run = failure.status is Status.CRASHED and not failure.symptom.problem
    if request and not no_code_has_run:
        session.failed[name] = request
    count = f" ({total - len(failed)} of {total} examples pass)" if total > 1 else ""
    return Card(failure.status, f"{name}: not yet{count}", str(failure), [failure])


def _most_helpful(
    name: str, failed: list[tuple[Failure, Request | None]]
) -> tuple[Failure, Request | None]:
    """Pick the first failure that names a mistake, or else the first of all."""
    has_a_wrong_value = any(failure.symptom.is_wrong_value for failure, _ in failed)
    known_mistake = wrong_program_like(name) if has_a_wrong_value else ""
    failed = [(named(failure.naming(known_mistake), name), call) for failure, call in failed]
    for failure, call in failed:
        if failure.mistake:
            return failure, call
    return failed[0]


def progress() -> None:
    """Run again every check that has been run, and list the results."""
    session = current()
    cards = [_run(name, cases) for name, cases in session.checks.items()]
    passed = sum(card.status is Status.PASSED for card in cards)
    lines = [card.line() for card in cards] or [f"No check has run yet. {RUN_ALL}"]
    lines += [
        "",
        "Passing these checks is not yet full marks. Hidden tests try other inputs and"
        " carry most of the points, so read each exercise's rules once more.",
    ]
    session.show(Card(Status.SUMMARY, f"{passed} of {len(cards)} checks pass", "\n".join(lines)))
